import {
  type Case,
  type Defect,
  type Evaluation,
  furtherVariants,
  profileOf,
  type Trial,
} from "@plumbline/contracts";
import {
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
import { trialKey } from "../format/trial-entries.js";
import type { OpenTrial, StoredTrials } from "../store/trial-log.js";

export type CountedTrials = {
  /** The planned trials, of the first variant where there are several. */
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
  log: Pick<StoredTrials, "result" | "results" | "openTrials">,
  { confirmsCatches }: RunRules = TODAYS_RULES,
): CountedTrials {
  const positions = new Map(evaluation.cases.map(({ id }, position) => [id, position]));
  const positionOf = (caseId = ""): number => positions.get(caseId) ?? Infinity;
  const extentOf = confirmsCatches ? confirmedExtent : majorityExtent;
  const lastPositions = new Map<string, number>();
  const needed = new Set<string>();
  const defects = searchedDefects(evaluation);
  for (const defect of defects) {
    const rules = catchRulesOf(evaluation, defect);
    const { lastCase, confirming } = extentOf(rules, (trial) => log.result(trial));
    const last = Math.max(lastPositions.get(defect.armId) ?? 0, positionOf(lastCase?.id));
    lastPositions.set(defect.armId, last);
    for (const trial of confirming) needed.add(trialKey(trial));
  }

  const confirmingArms = new Set(
    evaluation.arms.flatMap(({ id }) => Object.values(confirmingArmIds(id))),
  );
  const isConfirming = ({ armId }: Trial): boolean => confirmingArms.has(armId);
  const counts = (trial: Trial): boolean =>
    trial.variantId === undefined &&
    (!evaluation.variants || positions.has(trial.caseId)) &&
    (isConfirming(trial)
      ? needed.has(trialKey(trial))
      : positionOf(trial.caseId) <= (lastPositions.get(trial.armId) ?? Infinity));
  const variantCases = new Map(
    furtherVariants(evaluation).map(({ id, cases }) => [id, new Set(cases.map((one) => one.id))]),
  );
  const isAwaited = (trial: Trial): boolean =>
    counts(trial) || !!variantCases.get(trial.variantId ?? "")?.has(trial.caseId);
  const inOrder = (a: Trial, b: Trial): number =>
    compareIds(a.armId, b.armId) ||
    positionOf(a.caseId) - positionOf(b.caseId) ||
    a.index - b.index ||
    compareIds(a.variantId ?? "", b.variantId ?? "");
  const results = log.results().filter(counts).sort(inOrder);
  const confirms = confirmsCatches && defects.length > 0;
  return {
    results: results.filter((result) => !isConfirming(result)),
    ...(confirms && { confirmations: results.filter(isConfirming) }),
    openTrials: log.openTrials().filter(isAwaited).sort(inOrder),
  };
}

/** The defects whose trials stop at a catch. Imported records cannot be asked for again. */
export function searchedDefects(evaluation: Evaluation): Defect[] {
  if (profileOf(evaluation).importsTrials) return [];
  return evaluation.defects.filter(({ controlArmId }) => controlArmId);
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
