import type { Case, Trial } from "@plumbline/contracts";
import type { TrialResult } from "../trial/result.js";
import type { CatchRules } from "./rules.js";
import { SuspectedCatch } from "./suspected-catch.js";

/** With so many cases in a row that have stopped passing, the rest would only fail too. */
const OUTAGE_CASES = 3;

export type ResultOf = (trial: Trial) => TrialResult | undefined;

/** The suspicion, if any, that a case's planned trials raise. */
export function suspectedIn(
  rules: CatchRules,
  theCase: Case,
  resultOf: ResultOf,
): SuspectedCatch | undefined {
  const on = (armId = ""): TrialResult[] => plannedResults(rules, armId, theCase, resultOf);
  const planned = { withDefect: on(rules.defect.armId), without: on(rules.defect.controlArmId) };
  return SuspectedCatch.find(rules, theCase, planned);
}

/** Those of a case's planned trials on an arm that have a result. */
export function plannedResults(
  { trials }: CatchRules,
  armId: string,
  { id: caseId }: Case,
  resultOf: ResultOf,
): TrialResult[] {
  return Array.from({ length: trials }, (_, at) =>
    resultOf({ armId, caseId, index: at + 1 }),
  ).filter((result) => result !== undefined);
}

/** Of suspected catches in order, the one after which no other matters: a catch, or an outage. */
export function endOfSearch(suspected: readonly SuspectedCatch[]): SuspectedCatch | undefined {
  let outages = 0;
  return suspected.find(({ isConfirmed, isOutage }) => {
    outages = isOutage ? outages + 1 : 0;
    return isConfirmed || outages === OUTAGE_CASES;
  });
}

/** The case that shows the target to be down, where no later one shows that it is up. */
export function outageIn(suspected: readonly SuspectedCatch[]): SuspectedCatch | undefined {
  const last = suspected.findLast(({ passedBefore }) => passedBefore);
  return last?.isOutage ? last : undefined;
}

/**
 * A defect's suspected catches as the results leave them, up to the end of the search. Those that
 * failed without the defect too come last: they are seldom a catch, but a control may fail by chance.
 */
export function replaySearch(rules: CatchRules, resultOf: ResultOf): SuspectedCatch[] {
  const suspected = rules.cases
    .flatMap((theCase) => suspectedIn(rules, theCase, resultOf) ?? [])
    .sort((a, b) => Number(b.passedBefore) - Number(a.passedBefore));
  for (const one of suspected) replay(one, resultOf);
  const end = endOfSearch(suspected);
  return end ? suspected.slice(0, suspected.indexOf(end) + 1) : suspected;
}

function replay(suspected: SuspectedCatch, resultOf: ResultOf): void {
  for (let round = suspected.nextRound; round; round = suspected.nextRound) {
    const [withDefect, without] = [resultOf(round.withDefect), resultOf(round.without)];
    if (!withDefect || !without) return;
    suspected.add({ withDefect, without });
  }
}
