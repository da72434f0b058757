import type { Case, Evaluation } from "@plumbline/contracts";
import { catchRulesOf, type ResultOf } from "@plumbline/eval-quality";
import { allFinished, groupBy } from "@plumbline/helpers";
import { CatchSearch } from "./catch-search.js";
import type { Execution, TrialExecutor } from "./executor.js";
import { confirmedDefects, type PlannedTrial } from "./plan.js";

export type TrialRunner = {
  executor: Pick<TrialExecutor, "run">;
  resultOf: ResultOf;
  concurrency: number;
  /** Called once for each planned trial, whether it ran or was not needed. */
  advance(reused: boolean): void;
};

/** Runs the planned trials, less those past a defect's catch, and the trials that confirm a catch. */
export async function runPlanned(
  evaluation: Evaluation,
  planned: readonly PlannedTrial[],
  { executor, advance, ...parts }: TrialRunner,
): Promise<void> {
  const defects = confirmedDefects(evaluation);
  const defectArms = new Set(defects.map(({ defect }) => defect.armId));
  const waiting = new Set(planned);
  const run = async (trial: PlannedTrial, isNeeded?: () => boolean): Promise<Execution> => {
    const execution = await executor.run(trial, isNeeded);
    if (execution.status !== "skipped" && waiting.delete(trial))
      advance(execution.status === "judged" && execution.reused);
    return execution;
  };

  const others = planned.filter(({ armId }) => !defectArms.has(armId));
  const pending = new Map(others.map((trial) => [trial, run(trial)]));
  const controls = byCase(defects.length > 0 ? others : []);
  const controlOf = (theCase: Case): Promise<unknown> =>
    Promise.all((controls.get(theCase) ?? []).map((trial) => pending.get(trial)));
  // The defects of one arm take turns, since they read the same trials.
  const searchArm = async (armId: string): Promise<void> => {
    const trials = byCase(planned.filter((trial) => trial.armId === armId));
    for (const { defect, arms } of defects.filter((one) => one.defect.armId === armId)) {
      const rules = catchRulesOf(evaluation, defect);
      await new CatchSearch({ rules, arms, ...parts, run, controlOf }).run(trials);
    }
  };
  await allFinished<unknown>([...pending.values(), ...[...defectArms].map(searchArm)]);
  for (const _ of waiting) advance(false);
}

function byCase(trials: readonly PlannedTrial[]): Map<Case, PlannedTrial[]> {
  return groupBy(trials, (trial) => trial.case);
}
