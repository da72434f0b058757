import {
  CLEAN_ARM_ID,
  type Defect,
  type Evaluation,
  hasMadeUpId,
  type Trial,
} from "@plumbline/contracts";
import { excerpt, formatCount, plural } from "@plumbline/display";
import {
  type ArmScore,
  type CaseScore,
  confirmingArmIds,
  decidingRate,
  describeRate,
  describeReason,
  type Failure,
  isError,
  type OutcomeState,
  type TargetScore,
  type Verdict,
} from "@plumbline/eval-quality";
import {
  type CalibrationStudy,
  type CaseRates,
  type CriterionRate,
  caseRates,
  type ExpectationResult,
  exitCodeOfRun,
  expectationResults,
  isWithheld,
  passRates,
  type Run,
  studyCalibration,
  type VariantResults,
  variantResults,
  withoutHeldOut,
} from "@plumbline/runs";
import type { Label } from "../parts/table.js";
import { present, titleOfExpectation } from "../parts/words.js";

/** The scorer's states, in the words that a reader would use. */
export const STATES: Record<OutcomeState, Label> = {
  passed: { tone: "good", status: "passed" },
  failed: { tone: "bad", status: "failed" },
  caught: { tone: "good", status: "caught" },
  missed: { tone: "warn", status: "missed" },
  "no-effect": { tone: "neutral", status: "no effect" },
  "not-applicable": { tone: "neutral", status: "not exercised" },
  abstained: { tone: "warn", status: "undecided" },
  unreached: { tone: "warn", status: "not reached" },
  "check-error": { tone: "bad", status: "check error" },
  "judge-error": { tone: "bad", status: "not scored" },
  "infrastructure-error": { tone: "bad", status: "not scored" },
};

/** What an evaluation's author calls its parts. */
const TERMS = {
  one: "case",
  title: "Cases",
  suite: "cases",
  listed: "Planted defect",
  check: "a case or an expectation",
};

const CONTRACT_TERMS: typeof TERMS = {
  one: "clean control",
  title: "Clean controls",
  suite: "controls",
  listed: "Probe",
  check: "an oracle",
};

/** One thing that a run counts: a case, a contract's clean control, or a planted defect. */
export type Item = Label & {
  id: string;
  /** It is one case, which `--case` can choose, and not a result over cases. */
  isCase: boolean;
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
  source: { id: string; armId: string };
  /** The case itself, or each case that was tried. */
  cases: CaseScore[];
};

/** A run worked out once, for the terminal, the page, the summary, JUnit and JSON to draw on. */
export type RunSummary = {
  /** Less what is held out. */
  run: Run;
  exitCode: number;
  verdict: Verdict | undefined;
  /** What the target is held to. */
  cases: Item[];
  terms: typeof TERMS;
  /** The cases meet every minimum pass rate. */
  targetPasses: boolean;
  /** The rate that the evaluation's own minimum covers, where that tolerates failures. */
  minimum: string | undefined;
  defects: Item[];
  caseRates: CaseRates | undefined;
  expectations: ExpectationResult[];
  rates: CriterionRate[];
  study: CalibrationStudy | undefined;
  comparison: VariantResults;
};

export function summarize(whole: Run): RunSummary {
  const run = withoutHeldOut(whole);
  const { unchanged = [], contract } = run.score ?? {};
  return {
    run,
    exitCode: exitCodeOfRun(run),
    verdict: run.score?.verdict,
    ...itemsOf(run),
    terms: contract ? CONTRACT_TERMS : TERMS,
    targetPasses: unchanged.every(passes),
    minimum: describeMinimum(unchanged[0]?.overall),
    caseRates: caseRates(run),
    expectations: expectationResults(run),
    rates: passRates(run),
    study: studyCalibration(run),
    comparison: variantResults(whole),
  };
}

/** Give it the run less what is held out. */
export function itemsOf({ score }: Run): Pick<RunSummary, "cases" | "defects"> {
  const { unchanged = [], defects = [], contract } = score ?? {};
  const itemOf = (result: ArmScore): Item => ({
    ...outcomeOf(result, result.state),
    id: result.id,
    isCase: false,
    about: result.description,
    kind: contract?.probes[result.id],
    reasons: result.reasons.map(describeReason),
    failures: [],
    cases: result.cases,
  });
  const controlItem = (control: ArmScore): Item => ({
    ...itemOf(control),
    failures: control.cases.flatMap(failuresOf),
  });
  return {
    cases: contract ? unchanged.map(controlItem) : unchanged.flatMap(caseItems),
    defects: defects.map(itemOf),
  };
}

/** The corrected rates that were held against a minimum: the overall one, and those that turned their own. */
export function correctedRates({ score }: Run): string[] {
  const { overall, expectations = [] } = score?.unchanged[0] ?? {};
  const turned = expectations.filter(
    ({ rate, correctedRate, minimum = 1, meetsMinimum }) =>
      correctedRate !== undefined && meetsMinimum !== (rate ?? 0) >= minimum,
  );
  return present(
    overall?.correctedRate !== undefined && describeRate(decidingRate(overall)),
    ...turned.map((one) => `${titleOfExpectation(one)}: ${describeRate(decidingRate(one))}`),
  );
}

export function passes({ state }: { state: OutcomeState }): boolean {
  return STATES[state].tone === "good";
}

/** A case that passed some trials and failed others is flaky. */
export function labelOfCase({ state, passed, failed }: CaseScore): Label {
  const isFlaky = state === "failed" && passed > 0 && failed > 0;
  return isFlaky ? { tone: "bad", status: "flaky" } : STATES[state];
}

export function countPassed(items: readonly Item[]): number {
  return items.filter(({ passed }) => passed).length;
}

/** `28 of 60 cases passed, 1 of 2 planted defects caught`. */
export function describeCounts({ cases, terms, defects }: RunSummary): string {
  const share = (items: Item[], what: string, verb: string): string | false => {
    const { length } = items.filter(({ isError }) => isError);
    const unscored = length > 0 ? ` (${formatCount(length)} not scored)` : "";
    const counts = `${formatCount(countPassed(items))} of ${plural(items.length, what)}`;
    return items.length > 0 && `${counts} ${verb}${unscored}`;
  };
  // Pass rates count trials, so with a flaky case they are higher than this share.
  const passed = cases.some(({ status }) => status === "flaky") ? "passed every trial" : "passed";
  return present(share(cases, terms.one, passed), share(defects, "planted defect", "caught")).join(
    ", ",
  );
}

export function describeFailure(failure: Failure, length = 120): string {
  if (isWithheld(failure)) return "a held-out check did not hold";
  if (failure.isSentence) return excerpt(failure.actual, 2 * length);
  return `expected ${excerpt(failure.expected, length)}; got ${excerpt(failure.actual, length)}`;
}

/** A failure after its place, and after its expectation's name if its author gave it one. */
export function describeFailureAt(place: string, failure: Failure, length?: number): string {
  const id = failure.expectationId;
  const name = hasMadeUpId({ id }) || isWithheld(failure) ? "" : `, ${id}`;
  return `${place}${name}: ${describeFailure(failure, length)}`;
}

/** `trial 2`, or `trial 2 with lower-limit` where a defect was planted. */
export function nameOfTrial(
  { armId, index, variantId }: Omit<Trial, "caseId">,
  { defects }: Evaluation,
): string {
  if (variantId !== undefined) return `trial ${index} under ${variantId}`;
  const armsOf = ({ armId }: Defect): string[] => [armId, confirmingArmIds(armId).withDefect];
  const defect = defects.find((one) => armsOf(one).includes(armId));
  if (defect) return `trial ${index} with ${defect.id}`;
  const unchanged = [CLEAN_ARM_ID, ...defects.map((one) => confirmingArmIds(one.armId).without)];
  return unchanged.includes(armId) ? `trial ${index}` : `trial ${index} on ${armId}`;
}

function caseItems(target: ArmScore): Item[] {
  return target.cases.map((one) => ({
    ...outcomeOf(target, one.state),
    ...labelOfCase(one),
    id: one.caseId,
    isCase: true,
    about: "",
    reasons: [],
    failures: failuresOf(one),
    cases: [one],
  }));
}

function outcomeOf(
  { id, armId, heldOut, verdict }: ArmScore,
  state: OutcomeState,
): Omit<Item, "id" | "isCase" | "about" | "reasons" | "failures" | "cases"> {
  return {
    ...STATES[state],
    passed: passes({ state }),
    isError: isError(state),
    heldOut,
    decides: verdict !== "PASS",
    source: { id, armId },
  };
}

function failuresOf({ trials }: CaseScore): Item["failures"] {
  return trials.flatMap(({ index, failures }) => failures.map((one) => ({ ...one, trial: index })));
}

function describeMinimum(overall: TargetScore["overall"]): string | undefined {
  return overall && overall.minimum !== 1 ? describeRate(decidingRate(overall)) : undefined;
}
