import type { Case, Defect, Evaluation, Trial, TrialRecord } from "@plumbline/contracts";
import {
  assessTrial,
  type CatchRules,
  catchRulesOf,
  confirmingArmIds,
  endOfSearch,
  plannedResults,
  type ResultOf,
  replaySearch,
  type TrialResult,
  tallyCase,
} from "@plumbline/eval-quality";
import { type RunRules, TODAYS_RULES } from "../format/format.js";
import { type OpenTrial, type TrialLog, trialKey } from "../store/trial-log.js";

export type CountedTrials = {
  /** The planned trials. */
  results: TrialResult[];
  /** The trials that tested a suspected catch. Absent where the run confirms none. */
  confirmations?: TrialResult[];
  openTrials: OpenTrial[];
};

/** How far a defect's search went: the last case that it needed, if not all, and its further trials. */
type Extent = { lastCase?: Case; confirming: Trial[] };

/**
 * The trials that count, in a fixed order. Those past a defect's first catch are left out even if
 * they ran, so that the result depends on neither timing, interruptions nor shards.
 */
export function countedTrials(
  evaluation: Evaluation,
  log: Pick<TrialLog, "record" | "records" | "openTrials">,
  { confirmsCatches, labelsDecide }: RunRules = TODAYS_RULES,
): CountedTrials {
  const assess = assessorOf(labelsDecide ? evaluation : withoutLabels(evaluation));
  const resultsOf = (some: TrialRecord[]): TrialResult[] =>
    some.flatMap((one) => assess(one) ?? []);
  const positions = new Map(evaluation.cases.map(({ id }, position) => [id, position]));
  const positionOf = (caseId = ""): number => positions.get(caseId) ?? Infinity;
  const extentOf = confirmsCatches ? confirmedExtent : majorityExtent;
  const lastPositions = new Map<string, number>();
  const needed = new Set<string>();
  const defects = searchedDefects(evaluation);
  for (const defect of defects) {
    const rules = catchRulesOf(evaluation, defect);
    const { lastCase, confirming } = extentOf(rules, (trial) => assess(log.record(trial)));
    const last = Math.max(lastPositions.get(defect.armId) ?? 0, positionOf(lastCase?.id));
    lastPositions.set(defect.armId, last);
    for (const trial of confirming) needed.add(trialKey(trial));
  }

  const confirmingArms = new Set(
    evaluation.arms.flatMap(({ id }) => Object.values(confirmingArmIds(id))),
  );
  const isConfirming = ({ armId }: Trial): boolean => confirmingArms.has(armId);
  const counts = (trial: Trial): boolean =>
    isConfirming(trial)
      ? needed.has(trialKey(trial))
      : positionOf(trial.caseId) <= (lastPositions.get(trial.armId) ?? Infinity);
  const inOrder = (a: Trial, b: Trial): number =>
    compareIds(a.armId, b.armId) ||
    positionOf(a.caseId) - positionOf(b.caseId) ||
    a.index - b.index;
  const records = log.records().filter(counts).sort(inOrder);
  const planned = records.filter((record) => !isConfirming(record));
  const confirms = confirmsCatches && defects.length > 0;
  return {
    results: resultsOf(planned),
    ...(confirms && { confirmations: resultsOf(records.filter(isConfirming)) }),
    openTrials: log.openTrials().filter(counts).sort(inOrder),
  };
}

/** The defects whose trials stop at a catch. Imported records cannot be asked for again. */
export function searchedDefects({ evaluator, defects }: Evaluation): Defect[] {
  return evaluator.kind === "records" ? [] : defects.filter(({ controlArmId }) => controlArmId);
}

/** Gives a record's result, and assesses each record only once. */
export function assessorOf(
  evaluation: Evaluation,
): (record: TrialRecord | undefined) => TrialResult | undefined {
  const cases = new Map(evaluation.cases.map((one) => [one.id, one]));
  const known = new WeakMap<TrialRecord, TrialResult>();
  return (record) => {
    const theCase = record && cases.get(record.caseId);
    if (!theCase) return undefined;
    if (!known.has(record)) known.set(record, assessTrial(evaluation, theCase, record));
    return known.get(record);
  };
}

function withoutLabels(evaluation: Evaluation): Evaluation {
  return { ...evaluation, criteria: evaluation.criteria.map((one) => ({ ...one, labels: [] })) };
}

function confirmedExtent(rules: CatchRules, resultOf: ResultOf): Extent {
  const suspected = replaySearch(rules, resultOf);
  const end = endOfSearch(suspected);
  const confirming = suspected.flatMap(({ trials, nextRound }) => [
    ...trials,
    ...Object.values(nextRound ?? {}),
  ]);
  return { lastCase: end?.passedBefore ? end.theCase : undefined, confirming };
}

/** Without confirming trials, a search ends at the first case that turned from pass to fail. */
function majorityExtent(rules: CatchRules, resultOf: ResultOf): Extent {
  const { defect } = rules;
  const outcomeOn = (theCase: Case, armId = ""): string => {
    const results = plannedResults(rules, armId, theCase, resultOf);
    return tallyCase(rules, results, defect.expectationIds).outcome;
  };
  const lastCase = rules.cases.find(
    (one) =>
      outcomeOn(one, defect.armId) === "fail" && outcomeOn(one, defect.controlArmId) === "pass",
  );
  return { lastCase, confirming: [] };
}

function compareIds(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
