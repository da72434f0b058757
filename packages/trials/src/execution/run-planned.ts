import type { Case, Evaluation } from "@plumbline/contracts";
import { catchRulesOf } from "@plumbline/eval-quality";
import { mapConcurrently } from "@plumbline/helpers";
import { trialKey } from "@plumbline/runs";
import { CatchSearch } from "./catch-search.js";
import type { Execution } from "./executor.js";
import {
  CASES_PER_SLOT,
  confirmedDefects,
  costOfPlan,
  type Plan,
  type PlannedArm,
  type PlannedTrial,
} from "./plan.js";
import { isReused, runCase, type TrialRunner } from "./run-case.js";

/** Runs the planned trials, less those past a defect's catch, and the trials that confirm a catch. */
export async function runPlanned(
  evaluation: Evaluation,
  { cases, arms }: Plan,
  runner: TrialRunner,
): Promise<void> {
  const { executor, advance, resultOf, concurrency } = runner;
  const defects = confirmedDefects(evaluation);
  const withDefect = arms.filter(({ arm }) =>
    defects.some(({ defect }) => defect.armId === arm.id),
  );
  const others = arms.filter((one) => !withDefect.includes(one));
  const underWay = new Map<Case, Promise<unknown>>();

  async function runUnchanged(theCase: Case): Promise<void> {
    underWay.set(theCase, runCase(others, theCase, runner));
    await underWay.get(theCase);
    underWay.delete(theCase);
  }

  async function searchArm(planned: PlannedArm): Promise<void> {
    const armId = planned.arm.id;
    const ended = new Set<string>();
    const run = async (trial: PlannedTrial, isNeeded: () => boolean): Promise<Execution> => {
      const execution = await executor.run(trial, isNeeded);
      const key = trialKey(trial);
      if (trial.armId === armId && execution.status !== "skipped" && !ended.has(key)) {
        ended.add(key);
        advance(isReused(execution));
      }
      return execution;
    };
    const controlOf = async (theCase: Case): Promise<unknown> => underWay.get(theCase);
    // The defects of one arm take turns, since they read the same trials.
    for (const { defect, arms } of defects.filter((one) => one.defect.armId === armId)) {
      const rules = catchRulesOf(evaluation, defect);
      const search = new CatchSearch({ rules, arms, resultOf, concurrency, run, controlOf });
      await search.run(cases, planned);
    }
    for (let left = costOfPlan({ cases, arms: [planned] }) - ended.size; left > 0; left--)
      advance(false);
  }

  // A search starts once every case is under way without the defect.
  await mapConcurrently([...cases, ...withDefect], concurrency * CASES_PER_SLOT, (job) =>
    "arm" in job ? searchArm(job) : runUnchanged(job),
  );
}
