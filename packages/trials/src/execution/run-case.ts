import type { Case } from "@plumbline/contracts";
import type { ResultOf } from "@plumbline/eval-quality";
import { allFinished } from "@plumbline/helpers";
import { randomSample } from "@plumbline/judge-calibration";
import type { Execution, TrialExecutor } from "./executor.js";
import { type PlannedArm, type PlannedTrial, trialsOn } from "./plan.js";

export type TrialRunner = {
  executor: Pick<TrialExecutor, "run" | "compare">;
  resultOf: ResultOf;
  concurrency: number;
  /** Called once for each planned trial, whether it ran or was not needed. */
  advance(reused: boolean): void;
};

/** Runs one case on these arms, and then holds each further variant's answers against the first's. */
export async function runCase(
  arms: readonly PlannedArm[],
  theCase: Case,
  { executor, advance }: TrialRunner,
  isNeeded: (trial: PlannedTrial) => boolean = () => true,
): Promise<void> {
  const trials = trialsOn(arms, theCase);
  const further = trials.filter(({ variantId }) => variantId !== undefined);
  // In a fixed order, one variant would always meet the cold cache or the one bad server of two.
  const inTurn = further.length > 0 ? randomSample(trials, trials.length, theCase.id) : trials;
  await allFinished(
    inTurn.map(async (trial) =>
      advance(isReused(await executor.run(trial, () => isNeeded(trial)))),
    ),
  );
  if (further.length > 0)
    await allFinished(further.filter(isNeeded).map((trial) => executor.compare(trial)));
}

export function isReused(execution: Execution): boolean {
  return execution.status === "judged" && execution.reused;
}
