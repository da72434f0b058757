import type { Case, Evaluation, Probe, Trial, TrialRecord } from "@plumbline/contracts";
import {
  canBeConfirmed,
  confirmingArmIds,
  endOfSearch,
  plannedRecords,
  type RecordOf,
  replaySearch,
  tallyCase,
} from "@plumbline/eval-quality";
import { type RunRules, TODAYS_RULES } from "../format/format.js";
import { type OpenTrial, type TrialLog, trialKey } from "../store/trial-log.js";

export type CountedTrials = {
  /** The planned trials. */
  records: TrialRecord[];
  /** The trials that tested a suspected catch. Absent where the run confirms none. */
  confirmations?: TrialRecord[];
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
  { confirmsCatches }: RunRules = TODAYS_RULES,
): CountedTrials {
  const positions = new Map(evaluation.cases.map(({ id }, position) => [id, position]));
  const positionOf = (caseId = ""): number => positions.get(caseId) ?? Infinity;
  const extentOf = confirmsCatches ? confirmedExtent : majorityExtent;
  const lastPositions = new Map<string, number>();
  const needed = new Set<string>();
  for (const probe of evaluation.probes) {
    const { lastCase, confirming }: Extent = canBeConfirmed(evaluation, probe)
      ? extentOf(evaluation, probe, (trial) => log.record(trial))
      : { confirming: [] };
    const last = Math.max(lastPositions.get(probe.armId) ?? 0, positionOf(lastCase?.id));
    lastPositions.set(probe.armId, last);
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
  return {
    records: records.filter((record) => !isConfirming(record)),
    ...(confirmsCatches && { confirmations: records.filter(isConfirming) }),
    openTrials: log.openTrials().filter(counts).sort(inOrder),
  };
}

function confirmedExtent(evaluation: Evaluation, probe: Probe, recordOf: RecordOf): Extent {
  const suspected = replaySearch(evaluation, probe, recordOf);
  const end = endOfSearch(suspected);
  const confirming = suspected.flatMap(({ trials, nextRound }) => [
    ...trials.map(({ record }) => record),
    ...Object.values(nextRound ?? {}),
  ]);
  return { lastCase: end?.passedBefore ? end.theCase : undefined, confirming };
}

/** Without confirming trials, a search ends at the first case that turned from pass to fail. */
function majorityExtent(evaluation: Evaluation, probe: Probe, recordOf: RecordOf): Extent {
  const outcomeOn = (theCase: Case, armId = ""): string => {
    const records = plannedRecords(evaluation, armId, theCase, recordOf);
    return tallyCase(evaluation, theCase, records, probe.expectationIds).outcome;
  };
  const lastCase = evaluation.cases.find(
    (one) =>
      outcomeOn(one, probe.armId) === "fail" && outcomeOn(one, probe.controlArmId) === "pass",
  );
  return { lastCase, confirming: [] };
}

function compareIds(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
