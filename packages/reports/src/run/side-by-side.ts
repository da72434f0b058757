import {
  asVariant,
  type Case,
  Choice,
  combinedDetails,
  preferencesOf,
  readableText,
  type Trial,
  variantIdsOf,
} from "@plumbline/contracts";
import {
  badge,
  bullets,
  type Content,
  excerpt,
  facts,
  html,
  type Row,
  rowList,
  type Section,
  sideBySide,
} from "@plumbline/display";
import type { TrialResult } from "@plumbline/eval-quality";
import { count } from "@plumbline/helpers";
import { answerIn, holdsCasesOut, type Run, trialsUnder } from "@plumbline/runs";
import { type Quote, quoter } from "../parts/quote.js";
import type { Label } from "../parts/table.js";
import { formatShare } from "../parts/words.js";
import { describeFailure, STATES } from "./summary.js";

type Log = NonNullable<Run["variantTrials"]>;

/** One variant's trials of a case. */
type Side = { name: string; results: TrialResult[]; passed: number };

/** Each answer on the page is read from the run's folder. */
const MOST_ANSWERS = 4000;

const KINDS = {
  differ: { tone: "warn", status: "results differ" },
  preferred: { tone: "neutral", status: "one preferred" },
  fail: { tone: "bad", status: "none passes" },
  alike: { tone: "good", status: "same result" },
} satisfies Record<string, Label>;

const OUTCOMES: Record<number, string> = {
  [Choice.tie]: "tie",
  [Choice.first]: "lost",
  [Choice.second]: "won",
};

/** How the variants did on one case. */
export type AnsweredCase = { theCase: Case; sides: Side[]; kind: Label };

/** The cases where the variants differ come first. None, where the cases are held out. */
export function answeredCases(run: Run, variantIds = variantIdsOf(run.evaluation)): AnsweredCase[] {
  const { evaluation, variantTrials: log, score } = run;
  const { variants } = evaluation;
  if (!variants || !log || !score || holdsCasesOut(evaluation)) return [];
  const forms = variantIds.map((id) => ({
    id,
    cases: new Set(asVariant(evaluation, id).cases.map((one) => one.id)),
  }));
  const all = evaluation.cases.map((theCase) => {
    const sides = forms
      .filter(({ cases }) => cases.has(theCase.id))
      .map(({ id }): Side => {
        const results = trialsUnder(evaluation, theCase, id).flatMap(
          (one) => log.result(one) ?? [],
        );
        return { name: id ?? variants.firstId, results, passed: count(results, hasPassed) };
      });
    return { theCase, sides, kind: kindOf(sides, log) };
  });
  return Object.values(KINDS).flatMap((kind) => all.filter((one) => one.kind === kind));
}

/** Rows that open to the answers side by side. */
export function answerRows(run: Run, cases: readonly AnsweredCase[]): Row[] {
  const texts = cases.length * (variantIdsOf(run.evaluation).length + 1);
  const quote = quoter(4 * texts, "trials.jsonl");
  return cases.map(({ theCase, sides, kind }) => ({
    ...kind,
    ...rowOf(theCase, sides, run, quote),
  }));
}

/** Every variant's answer to each case. */
export function answersSection(run: Run): Section | undefined {
  const all = answeredCases(run);
  if (all.length === 0) return undefined;
  const shown = all.slice(0, MOST_ANSWERS / variantIdsOf(run.evaluation).length);
  const rows = answerRows(run, shown);
  const share = formatShare({ k: shown.length, n: all.length });
  return {
    title: "Answers side by side",
    note: "The cases where the variants differ come first.",
    body: [
      shown.length < all.length &&
        html`<p class="muted">${share} cases are shown. The rest are in trials.jsonl.</p>`,
      rowList("answers", rows),
    ],
  };
}

function hasPassed({ failures, errors }: TrialResult): boolean {
  return failures.length + errors.length === 0;
}

function kindOf(sides: Side[], log: Log): Label {
  if (new Set(sides.map(({ passed }) => passed)).size > 1) return KINDS.differ;
  if (sides.some(({ results }) => results.some((one) => isDecided(one, log))))
    return KINDS.preferred;
  return sides[0]?.passed === 0 ? KINDS.fail : KINDS.alike;
}

function isDecided(trial: Trial, log: Log): boolean {
  return [...log.compared(trial).values()].some(
    ({ grade, label }) =>
      (label ?? (grade.status === "graded" ? grade.level : Choice.tie)) !== Choice.tie,
  );
}

function rowOf(
  { id, input, reference }: Case,
  sides: Side[],
  run: Run,
  quote: Quote,
): Omit<Row, keyof Label> {
  const asked = input === undefined ? "" : readableText(input);
  // A trial is held against the first variant's of the same number, so all show the same one.
  const telling = sides[0]?.results.findIndex((first, at) =>
    sides.some(({ results: { [at]: own = first } }) => hasPassed(own) !== hasPassed(first)),
  );
  const at = Math.max(0, telling ?? 0);
  return {
    title: id,
    preview: excerpt(asked.slice(0, 400), 140),
    aside: sides.map((side) => html`${badge(toneOf(side), side.name)} `),
    details: [
      facts([
        ["Input", asked !== "" && quote(asked)],
        ["Reference", reference !== undefined && quote(reference)],
      ]),
      sideBySide(
        sides.map((side) => [headingOf(side, at), answerOf(side.results[at], run, quote)]),
      ),
    ],
  };
}

function toneOf({ passed, results }: Side): Label["tone"] {
  return passed === results.length ? "good" : passed === 0 ? "bad" : "warn";
}

function headingOf({ name, results, passed }: Side, at: number): string {
  const { errors = [], failures = [] } = results[at] ?? {};
  const { status } = STATES[errors[0]?.state ?? (failures.length > 0 ? "failed" : "passed")];
  if (results.length === 1) return `${name}: ${status}`;
  return `${name}: trial ${at + 1} ${status} (${formatShare({ k: passed, n: results.length })} passed)`;
}

function answerOf(result: TrialResult | undefined, run: Run, quote: Quote): Content {
  if (!result) return undefined;
  const { steps } = run.recordOf(result).transcript;
  const calls = combinedDetails(steps).toolCalls?.map(({ name }) => name) ?? [];
  const choices = preferencesOf(run.evaluation).flatMap(({ key }) => {
    const { grade, label } = run.variantTrials?.compared(result).get(key) ?? {};
    if (!grade) return [];
    const judged =
      grade.status === "graded"
        ? `${OUTCOMES[grade.level]}. ${grade.note}`
        : `not scored. ${grade.problem}`;
    return `${key}: ${label === undefined ? "" : `${OUTCOMES[label]} by its label; as judged, `}${excerpt(judged, 1200)}`;
  });
  return [
    quote(answerIn(steps)),
    bullets([
      ...(calls.length > 0 ? [`Called ${excerpt(calls.join(", "), 300)}`] : []),
      ...result.failures.map((one) => describeFailure(one, 200)),
      ...choices,
    ]),
  ];
}
