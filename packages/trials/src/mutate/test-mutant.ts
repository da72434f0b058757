import type { Arm, Evaluation } from "@plumbline/contracts";
import {
  catchRulesOf,
  describeReason,
  endOfSearch,
  outageIn,
  raisesSuspicion,
  SuspectedCatch,
  type TrialResult,
  tallyCase,
} from "@plumbline/eval-quality";
import type { MutantResult } from "@plumbline/runs";
import { confirmCatch } from "../execution/confirm.js";
import { trialsOf } from "../execution/plan.js";
import { type Control, unmutatedArmOf } from "./control.js";
import { NoOutcomeError, type RunTrial } from "./trial-runner.js";

export type MutantOutcome = Pick<
  MutantResult,
  "status" | "killedBy" | "problem" | "sometimesFailing"
>;

/** Tries the cases in order on a mutant's arm, up to the first that catches it as a defect is caught. */
export async function testMutant(
  evaluation: Evaluation,
  arm: Arm,
  controls: readonly Control[],
  run: RunTrial,
): Promise<MutantOutcome> {
  const sometimesFailing: string[] = [];
  try {
    const killedBy = await findKiller(evaluation, arm, controls, run, sometimesFailing);
    return killedBy === undefined
      ? { status: "survived", sometimesFailing }
      : { status: "killed", killedBy, sometimesFailing };
  } catch (error) {
    if (!(error instanceof NoOutcomeError)) throw error;
    return { status: "not-run", problem: error.message, sometimesFailing };
  }
}

/** Adds to `sometimesFailing` as it goes. */
async function findKiller(
  evaluation: Evaluation,
  arm: Arm,
  controls: readonly Control[],
  run: RunTrial,
  sometimesFailing: string[],
): Promise<string | undefined> {
  const arms = { withDefect: arm, without: unmutatedArmOf(evaluation) };
  const suspected: SuspectedCatch[] = [];
  for (const control of controls) {
    const { theCase, expectationIds, results: without } = control;
    const { results: withDefect, failed } = await runCase(evaluation, arm, control, run);
    const rules = catchRulesOf(evaluation, { id: arm.id, armId: arm.id, expectationIds });
    const found = SuspectedCatch.find(rules, theCase, { withDefect, without });
    if (found) {
      await confirmCatch(found, arms, run);
      suspected.push(found);
    }
    if (found?.isConfirmed) return theCase.id;
    if (found?.isOutage && endOfSearch(suspected)) break;
    if (failed > 0 && !found?.isOutage) sometimesFailing.push(theCase.id);
  }
  const outage = outageIn(suspected);
  if (outage)
    throw new NoOutcomeError(describeReason({ code: "outage", caseId: outage.theCase.id }));
  return undefined;
}

/** The case's trials with the mutant, for as long as enough of them could still fail. */
async function runCase(
  evaluation: Evaluation,
  arm: Arm,
  { theCase, expectationIds }: Control,
  run: RunTrial,
): Promise<{ results: TrialResult[]; failed: number }> {
  const { trials } = evaluation;
  const results: TrialResult[] = [];
  let failed = 0;
  for (const trial of trialsOf(arm, theCase, trials)) {
    if (!raisesSuspicion(evaluation, failed + trials - results.length, trials)) break;
    const result = await run(trial);
    const tally = tallyCase(evaluation, [result], expectationIds);
    if (tally.passed + tally.failed === 0)
      throw new NoOutcomeError(`${theCase.id}: a check had nothing to go on`);
    failed += tally.failed;
    results.push(result);
  }
  return { results, failed };
}
