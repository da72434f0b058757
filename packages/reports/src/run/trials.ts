import { type Body, type Case, countsFor, type Step, type TrialRecord } from "@plumbline/contracts";
import {
  badge,
  type Content,
  callout,
  disclosure,
  excerpt,
  facts,
  type Html,
  html,
  sideBySide,
  textBlock,
  trialMarks,
} from "@plumbline/display";
import type { CaseScore, Failure, TrialScore } from "@plumbline/eval-quality";
import { groupBy, sumBy } from "@plumbline/helpers";
import type { Run } from "@plumbline/runs";
import { type Quote, quoter } from "../parts/quote.js";
import { titleOfExpectation } from "../parts/words.js";
import { type Item, STATES } from "./summary.js";

type Source = Item["source"];
type Entry = readonly [label: string, value: Content];

/** Why it could not be told whether an expectation held. */
const DOUBTS: Record<Exclude<Failure["status"], "violated">, string> = {
  "insufficient-evidence": "nothing to check",
  "not-attempted": "not judged",
  unreached: STATES.unreached.status,
  "check-error": STATES["check-error"].status,
  "judge-error": STATES["judge-error"].status,
  "infrastructure-error": STATES["infrastructure-error"].status,
};

export function marksOf({ trials }: CaseScore): Html {
  return trialMarks(
    trials.map(({ index, state }) => ({
      tone: STATES[state].tone,
      label: `Trial ${index}: ${STATES[state].status}`,
    })),
  );
}

/** What went in and came out of a run's trials, and what the checks and the judge made of it. */
export class TrialDetails {
  readonly #cases: Map<string, Case>;
  readonly #results: Map<string, Run["results"]>;
  readonly #quote: Quote;

  /** `share` is how much of the run will be shown. */
  constructor(
    private readonly run: Run,
    share: number,
  ) {
    const { evaluation, results, score } = run;
    this.#cases = new Map(evaluation.cases.map((one) => [one.id, one]));
    this.#results = groupBy(results, ({ caseId }) => caseId);
    // Each result of the unchanged target shows the same calls again.
    const showings = score?.unchanged.length || 1;
    const calls = sumBy(results, ({ caseId }) => this.#cases.get(caseId)?.steps.length || 1);
    this.#quote = quoter(2 * calls * showings * share, "trials.jsonl");
  }

  /** The first output of a case, on one line. */
  preview(source: Source, { caseId, trials }: CaseScore): string {
    const output = this.#recordOf(source, caseId, trials[0]?.index)?.transcript.steps[0]?.output;
    return excerpt(output?.slice(0, 400) ?? "", 140);
  }

  /** Trials that came out alike are shown once. */
  of(source: Source, { caseId, trials }: CaseScore): Content {
    const { input, reference } = this.#cases.get(caseId) ?? {};
    const given: Entry[] = [
      ["Input", input !== undefined && this.#quote(input)],
      ["Reference", reference !== undefined && this.#quote(reference)],
    ];
    const bodyOf = (trial: TrialScore, lead: Entry[] = []): Html =>
      this.#trial(trial, this.#recordOf(source, caseId, trial.index), lead);
    if (trials.length === 1) return trials.map((trial) => bodyOf(trial, given));

    const groups = new Map<string, { body: Html; trial: TrialScore; indexes: number[] }>();
    for (const trial of trials) {
      const body = bodyOf(trial);
      const key = `${trial.state}${body}`;
      groups.set(key, { body, trial, indexes: [...(groups.get(key)?.indexes ?? []), trial.index] });
    }
    const parts = [...groups.values()].map(({ body, trial: { state, failures }, indexes }) => {
      const title = `${indexes.length > 1 ? "Trials" : "Trial"} ${indexes.join(", ")} `;
      const open = groups.size === 1 || failures.length > 0;
      return disclosure([title, badge(STATES[state].tone, STATES[state].status)], body, { open });
    });
    return [given.some(([, value]) => value) && facts(given), parts];
  }

  #recordOf(source: Source, caseId: string, index = 1): TrialRecord | undefined {
    const result = this.#results
      .get(caseId)
      ?.find((one) => one.index === index && countsFor(one, source));
    return result && this.run.recordOf(result);
  }

  #trial({ failures }: TrialScore, record: TrialRecord | undefined, lead: Entry[]): Html {
    const calls = record?.transcript.steps.flatMap((one) => callEntries(one, this.#quote)) ?? [];
    const notes = record ? judgeEntries(record, this.#quote) : [];
    return html`${failures.map(failurePart)}${facts([...lead, ...calls, ...notes])}`;
  }
}

function failurePart(failure: Failure): Html {
  const { expected, actual, status } = failure;
  const doubt = status !== "violated" && ` (${DOUBTS[status]})`;
  return callout(status === "violated" ? "bad" : "warn", [
    html`<p><b>${titleOfExpectation(failure, 400)}</b>${doubt}</p>`,
    failure.isSentence
      ? textBlock(actual)
      : sideBySide([
          ["Expected", textBlock(excerpt(expected, 1000))],
          ["Actual", textBlock(excerpt(actual, 1000))],
        ]),
  ]);
}

function contentOf(body: Body): unknown {
  return body.kind === "absent" || body.value === "" ? undefined : body.value;
}

function callEntries({ id, observation: call }: Step, quote: Quote): Entry[] {
  const { output, exitCode, responseStatus, responseBody, stdout, stderr, artifacts } = call;
  const shown = (label: string, value: unknown): Entry[] =>
    value === undefined || value === null ? [] : [[label, quote(value)]];
  const ending: Entry[] = [
    ...shown("stderr", contentOf(stderr)),
    ["Exit code", exitCode || undefined],
    ["Status", responseStatus],
  ];
  if (output !== undefined) return [["Output", quote(output)], ...ending];

  // Headers and the environment may hold credentials, and a report gets passed around.
  const { header, environment, bodyEncoding, ...sent } = call.callInputs;
  const inputs = Object.entries(sent).filter(([, value]) => value !== null);
  const exchange = sideBySide([
    [`Input to ${call.operationId}`, quote(Object.fromEntries(inputs))],
    ["Output", quote(contentOf(stdout) ?? responseBody ?? "")],
    ...Object.entries(artifacts).flatMap(([name, body]) => shown(name, contentOf(body))),
    ...ending,
  ]);
  return [[id, exchange]];
}

function judgeEntries({ judgment: { grades, findings } }: TrialRecord, quote: Quote): Entry[] {
  return [
    ...Object.entries(grades).map(
      ([key, grade]): Entry => [
        `Judge on ${key}`,
        quote(grade.status === "graded" ? `Level ${grade.level}. ${grade.note}` : grade.problem),
      ],
    ),
    ...findings
      .filter(({ expectationId }) => expectationId === null)
      .map(({ summary }): Entry => ["Other finding", quote(summary)]),
  ];
}
