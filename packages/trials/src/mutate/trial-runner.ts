import type { Evaluation, TrialRecord } from "@plumbline/contracts";
import { tallyCase } from "@plumbline/eval-quality";
import type { TrialExecutor } from "../execution/executor.js";
import type { PlannedTrial } from "../execution/plan.js";

/** A trial gave no outcome, so nothing follows from it. */
export class NoOutcomeError extends Error {}

/** Gives a trial's record, or rejects with a `NoOutcomeError`. */
export type RunTrial = (trial: PlannedTrial) => Promise<TrialRecord>;

export function trialRunner(
  evaluation: Evaluation,
  executor: Pick<TrialExecutor, "run">,
): RunTrial {
  return async (trial) => {
    const execution = await executor.run(trial);
    if (execution.status === "open")
      throw new NoOutcomeError(`${trial.caseId}: ${execution.problem}`);
    if (execution.status === "skipped") throw new Error("every trial of a mutant is needed");
    const { record } = execution;
    // With no expectation to count, only a trial that could not be scored does not pass.
    if (tallyCase(evaluation, trial.case, [record], []).passed > 0) return record;
    throw new NoOutcomeError(`${trial.caseId}: ${whyUnscored(record)}`);
  };
}

function whyUnscored({ judgment }: TrialRecord): string {
  const unscored = Object.values(judgment.grades).find((grade) => grade.status === "unscored");
  return unscored ? `the judge gave no grade: ${unscored.problem}` : "a check could not be scored";
}
