import { excerpt, formatCount, formatPercent, plural } from "@plumbline/display";
import type {
  CaseScore,
  Failure,
  OutcomeState,
  ProbeScore,
  Verdict,
} from "@plumbline/eval-quality";
import {
  type CalibrationStudy,
  type CriterionRate,
  type ExpectationResult,
  exitCodeOfRun,
  expectationResults,
  isWithheld,
  passRates,
  type Run,
  studyCalibration,
  withoutHeldOut,
} from "@plumbline/runs";
import type { Label } from "../parts/table.js";
import { present } from "../parts/words.js";

/** The scorer's states, in the words that a reader would use. `--json` keeps the states. */
export const STATES: Record<OutcomeState, Label> = {
  "passed-clean-control": { tone: "good", status: "passed" },
  "false-positive": { tone: "bad", status: "failed" },
  caught: { tone: "good", status: "caught" },
  missed: { tone: "warn", status: "missed" },
  confirmed: { tone: "neutral", status: "no effect" },
  "not-applicable": { tone: "neutral", status: "not exercised" },
  abstained: { tone: "warn", status: "undecided" },
  unreached: { tone: "warn", status: "not reached" },
  "oracle-error": { tone: "bad", status: "check error" },
  "judge-error": { tone: "bad", status: "judge error" },
  "infrastructure-error": { tone: "bad", status: "not scored" },
};

/** One thing that a run counts: a case, a contract's clean control, or a planted defect. */
export type Item = Label & {
  id: string;
  /** It passed, or it was caught. */
  passed: boolean;
  /** It could not be decided. */
  isError: boolean;
  heldOut: boolean;
  /** The verdict rests on it. A minimum pass rate may tolerate its failure. */
  decides: boolean;
  /** Empty for a case. */
  about: string;
  /** What only a contract says of it: its class and severity. */
  kind?: { class: string; severity: string };
  reasons: string[];
  /** What should have held and did not. A defect has none: it is meant to fail. */
  failures: (Failure & { trial: number })[];
  /** Where its trials are among the records. */
  source: { armId: string; probeId: string };
  /** The case itself, or each case that was tried. */
  cases: CaseScore[];
};

/** A run worked out once, for the terminal, the page, the summary, JUnit and JSON to draw on. */
export type RunSummary = {
  /** Less what is held out. */
  run: Run;
  exitCode: number;
  verdict: Verdict | undefined;
  /** What the target is held to, and what one of these is called. */
  cases: Item[];
  noun: "case" | "clean control";
  /** The cases meet every minimum pass rate. */
  targetPasses: boolean;
  /** The rate that the evaluation's own minimum covers, where that tolerates failures. */
  minimum: string | undefined;
  defects: Item[];
  expectations: ExpectationResult[];
  rates: CriterionRate[];
  study: CalibrationStudy | undefined;
};

export function summarize(whole: Run): RunSummary {
  const run = withoutHeldOut(whole);
  const probes = run.score?.probes ?? [];
  const controls = probes.filter(({ expects }) => expects === "pass");
  const hasContract = run.evaluation.contract !== undefined;
  const itemOf = (probe: ProbeScore): Item => probeItem(probe, hasContract);
  return {
    run,
    exitCode: exitCodeOfRun(run),
    verdict: run.score?.verdict,
    cases: hasContract ? controls.map(itemOf) : controls.flatMap(caseItems),
    noun: hasContract ? "clean control" : "case",
    targetPasses: controls.every(passes),
    minimum: describeMinimum(controls[0]?.overall),
    defects: probes.filter(({ expects }) => expects === "fail").map(itemOf),
    expectations: expectationResults(run),
    rates: passRates(run),
    study: studyCalibration(run),
  };
}

export function passes({ state }: { state: OutcomeState }): boolean {
  return STATES[state].tone === "good";
}

/** A case that passed some trials and failed others is flaky. */
export function labelOfCase({ state, passed, failed }: CaseScore): Label {
  const isFlaky = state === "false-positive" && passed > 0 && failed > 0;
  return isFlaky ? { tone: "bad", status: "flaky" } : STATES[state];
}

export function countPassed(items: readonly Item[]): number {
  return items.filter(({ passed }) => passed).length;
}

/** `28 of 60 cases passed, 1 of 2 planted defects caught`. */
export function describeCounts({ cases, noun, defects }: RunSummary): string {
  const share = (items: Item[], what: string, verb: string): string | false =>
    items.length > 0 &&
    `${formatCount(countPassed(items))} of ${plural(items.length, what)} ${verb}`;
  const shares = present(share(cases, noun, "passed"), share(defects, "planted defect", "caught"));
  return shares.join(", ");
}

export function describeFailure(failure: Failure, length = 120): string {
  if (isWithheld(failure)) return "a held-out check did not hold";
  return `expected ${excerpt(failure.expected, length)}; got ${excerpt(failure.actual, length)}`;
}

function caseItems(probe: ProbeScore): Item[] {
  return probe.cases.map((one) => ({
    ...outcomeOf(probe, one.state),
    ...labelOfCase(one),
    id: one.caseId,
    about: "",
    reasons: [],
    failures: failuresOf(one),
    cases: [one],
  }));
}

function probeItem(probe: ProbeScore, hasContract: boolean): Item {
  const { probeId, state, description, reasons, expects, severity, cases } = probe;
  return {
    ...outcomeOf(probe, state),
    id: probeId,
    about: description,
    kind: hasContract ? { class: probe.class, severity } : undefined,
    reasons,
    failures: expects === "pass" ? cases.flatMap(failuresOf) : [],
    cases,
  };
}

function outcomeOf(
  { armId, probeId, heldOut, verdict }: ProbeScore,
  state: OutcomeState,
): Omit<Item, "id" | "about" | "reasons" | "failures" | "cases"> {
  return {
    ...STATES[state],
    passed: passes({ state }),
    isError: state.endsWith("-error"),
    heldOut,
    decides: verdict !== "PASS",
    source: { armId, probeId },
  };
}

function failuresOf({ trials }: CaseScore): Item["failures"] {
  return trials.flatMap(({ index, failures }) => failures.map((one) => ({ ...one, trial: index })));
}

function describeMinimum(overall: ProbeScore["overall"]): string | undefined {
  const { rate = null, correctedRate, minimum = 1 } = overall ?? {};
  if (minimum === 1) return undefined;
  const kind = correctedRate === undefined ? "pass rate" : "corrected pass rate";
  return `${kind} ${formatPercent(correctedRate ?? rate)}, minimum ${formatPercent(minimum)}`;
}
