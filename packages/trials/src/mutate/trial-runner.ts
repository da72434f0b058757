import type { TrialResult } from "@plumbline/eval-quality";
import type { TrialExecutor } from "../execution/executor.js";
import type { PlannedTrial } from "../execution/plan.js";

/** A trial gave no outcome, so nothing follows from it. */
export class NoOutcomeError extends Error {}

/** Gives a trial's result, or rejects with a `NoOutcomeError`. */
export type RunTrial = (trial: PlannedTrial) => Promise<TrialResult>;

export function trialRunner(executor: Pick<TrialExecutor, "run">): RunTrial {
  return async (trial) => {
    const execution = await executor.run(trial);
    if (execution.status === "open")
      throw new NoOutcomeError(`${trial.caseId}: ${execution.problem}`);
    if (execution.status === "skipped") throw new Error("every trial of a mutant is needed");
    const { result } = execution;
    if (result.errors.length === 0) return result;
    throw new NoOutcomeError(`${trial.caseId}: ${whyUnscored(result)}`);
  };
}

function whyUnscored({ grades, errors }: TrialResult): string {
  const unscored = Object.values(grades).find((grade) => grade.status === "unscored");
  if (unscored) return `the judge gave no grade: ${unscored.problem}`;
  const [{ of, problem } = { problem: "" }] = errors;
  return `${of?.expectationId ?? "a check"} could not be scored: ${problem}`;
}
