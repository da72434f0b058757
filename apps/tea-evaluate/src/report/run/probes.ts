import type { Evaluation } from "@plumbline/contracts";
import {
  bullets,
  type Content,
  excerpt,
  facts,
  formatCount,
  html,
  type Row,
  rowList,
  type Section,
  sideBySide,
  textBlock,
} from "@plumbline/display";
import { type CaseScore, describeSuspect, type ProbeScore } from "@plumbline/eval-quality";
import type { Run } from "@plumbline/runs";
import { describeFailure } from "../../views/run-headline.js";
import { probesThatExpect } from "../../views/run-tally.js";
import { labelOfCase, passes, STATES, worstFirst } from "../../views/states.js";
import { marksOf, TrialDetails } from "./trials.js";

/** A missed defect runs every case, and nearly all of them have nothing to show. */
const MOST_CASES_OF_DEFECT = 10;

/** The grids of cases or clean controls, and of planted defects, by trial. */
export function probeSections(run: Run): Section[] {
  const { evaluation } = run;
  const details = new TrialDetails(run);
  const controls = probesThatExpect(run, "pass");
  const rowsOf = (probes: ProbeScore[]): Row[] =>
    probes.map((probe) => probeRow(probe, evaluation, details));
  const section = (title: string, note: string, rows: Row[]): Section[] => {
    const sorted = worstFirst(rows, ({ tone }) => tone);
    return rows.length === 0 ? [] : [{ title, note, body: rowList(title.toLowerCase(), sorted) }];
  };
  const howToRead = "Each square is a trial; open a row for what happened.";
  return [
    ...(evaluation.form === "short"
      ? section(
          "Cases",
          `Failures come first. ${howToRead}`,
          controls.flatMap((probe) => probe.cases.map((one) => caseRow(probe, one, details))),
        )
      : section("Clean controls", `The target must pass these. ${howToRead}`, rowsOf(controls))),
    ...section(
      "Planted defects",
      "Each breaks the target on purpose. One that is missed is a blind spot of the evaluation.",
      rowsOf(probesThatExpect(run, "fail")),
    ),
  ];
}

function caseRow(probe: ProbeScore, score: CaseScore, details: TrialDetails): Row {
  const failure = score.trials.find(({ failures }) => failures.length > 0)?.failures[0];
  // A case that fails without the defect too, or only now and then, does not catch it.
  const uncaught = { ...STATES.confirmed, ...(failure && { status: "no catch" }) };
  return {
    ...(score.state === "missed" ? uncaught : labelOfCase(score)),
    title: score.caseId,
    preview: failure ? describeFailure(failure, 70) : details.preview(probe, score),
    aside: marksOf(score),
    details: [confirmationOf(score), details.of(probe, score)],
  };
}

function probeRow(probe: ProbeScore, evaluation: Evaluation, details: TrialDetails): Row {
  const { probeId, state, description, reasons, cases, heldOut } = probe;
  const head = { ...STATES[state], title: probeId };
  if (heldOut) {
    const note = html`<p class="muted">A held-out probe shows only its ID, class and outcome.</p>`;
    return { ...head, preview: `held out (${probe.class})`, details: note };
  }
  const telling = tellingFirst(cases).slice(0, MOST_CASES_OF_DEFECT);
  const [first] = telling;
  const trials =
    evaluation.form === "long"
      ? cases.map((one) => [confirmationOf(one), details.of(probe, one)])
      : rowList(
          "cases",
          telling.map((one) => caseRow(probe, one, details)),
        );
  return {
    ...head,
    preview: excerpt(description, 200),
    aside: first && marksOf(first),
    details: [
      facts([
        ["About", description.length > 60 && description],
        ["Class", evaluation.form === "long" && `${probe.class}, ${probe.severity}`],
        ["Why", reasons.length > 0 && (reasons.length > 1 ? bullets(reasons) : reasons[0])],
      ]),
      mutationOf(probe, evaluation),
      trials,
      cases.length > telling.length &&
        html`<p class="muted">${telling.length} of ${formatCount(cases.length)} cases are shown. The rest are in trials.jsonl.</p>`,
    ],
  };
}

function confirmationOf({ suspects }: CaseScore): Content {
  return suspects && facts([["Tried again", bullets(suspects.map(describeSuspect))]]);
}

function tellingFirst(cases: CaseScore[]): CaseScore[] {
  const weight = (one: CaseScore): number => 2 * Number(passes(one)) + Number(one.failed > 0);
  return cases.toSorted((a, b) => weight(b) - weight(a));
}

function mutationOf({ armId }: ProbeScore, { arms }: Evaluation): Content {
  const source = arms.find(({ id }) => id === armId)?.source;
  if (source?.kind !== "mutation") return undefined;
  const { file, find, replace } = source.mutation;
  return sideBySide([
    [`In ${file}`, textBlock(find)],
    ["Becomes", textBlock(replace)],
  ]);
}
