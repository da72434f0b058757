import type { Case, Evaluation, Probe, Trial, TrialRecord } from "@plumbline/contracts";
import { SuspectedCatch } from "./suspected-catch.js";

/** With so many cases in a row that have stopped passing, the rest would only fail too. */
const OUTAGE_CASES = 3;

export type RecordOf = (trial: Trial) => TrialRecord | undefined;

/** Imported records and canned answers cannot be asked for again, and a control is needed. */
export function canBeConfirmed(
  { evaluator, arms }: Evaluation,
  { expects, armId, controlArmId }: Probe,
): boolean {
  const isCanned = arms.some(
    ({ id, source }) => (id === armId || id === controlArmId) && source.kind === "canned",
  );
  return (
    expects === "fail" && controlArmId !== undefined && evaluator.kind !== "records" && !isCanned
  );
}

/** The suspicion, if any, that a case's planned trials raise. */
export function suspectedIn(
  evaluation: Evaluation,
  probe: Probe,
  theCase: Case,
  recordOf: RecordOf,
): SuspectedCatch | undefined {
  const on = (armId = ""): TrialRecord[] => plannedRecords(evaluation, armId, theCase, recordOf);
  const planned = { withDefect: on(probe.armId), without: on(probe.controlArmId) };
  return SuspectedCatch.find(evaluation, probe, theCase, planned);
}

/** Those of a case's planned trials on an arm that have a record. */
export function plannedRecords(
  { trials }: Evaluation,
  armId: string,
  { id: caseId }: Case,
  recordOf: RecordOf,
): TrialRecord[] {
  return Array.from({ length: trials }, (_, at) =>
    recordOf({ armId, caseId, index: at + 1 }),
  ).filter((record) => record !== undefined);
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
 * A defect's suspected catches as the records leave them, up to the end of the search. Those that
 * failed without the defect too come last: they are seldom a catch, but a control may fail by chance.
 */
export function replaySearch(
  evaluation: Evaluation,
  probe: Probe,
  recordOf: RecordOf,
): SuspectedCatch[] {
  const suspected = evaluation.cases
    .flatMap((theCase) => suspectedIn(evaluation, probe, theCase, recordOf) ?? [])
    .sort((a, b) => Number(b.passedBefore) - Number(a.passedBefore));
  for (const one of suspected) replay(one, recordOf);
  const end = endOfSearch(suspected);
  return end ? suspected.slice(0, suspected.indexOf(end) + 1) : suspected;
}

function replay(suspected: SuspectedCatch, recordOf: RecordOf): void {
  for (let round = suspected.nextRound; round; round = suspected.nextRound) {
    const [withDefect, without] = [recordOf(round.withDefect), recordOf(round.without)];
    if (!withDefect || !without) return;
    suspected.add({ withDefect, without });
  }
}
