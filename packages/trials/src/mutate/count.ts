import { type Case, type Evaluation, profileOf } from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { countJudgeCalls, countLabels, countTargetCalls } from "../calibration/count.js";
import { costOfOneCatch } from "../execution/plan.js";
import type { CallCount } from "../run/dry-run.js";
import type { MutationPlan } from "./plan.js";

export type MutationCalls = CallCount & { generated: number; mutants: number; cases: number };

/** The most that a plan needs where nothing fails without a mutant: each mutant is killed by its last case. */
export function countPlanned(
  evaluation: Evaluation,
  { groups, generated }: MutationPlan,
): MutationCalls {
  const { cases, trials } = evaluation;
  const { length: mutants } = groups.flatMap((group) => group.mutants);
  const total = (callsOf: (theCase: Case) => number): number =>
    sumBy(cases, (one) => callsOf(one)) * trials * (mutants + 1) +
    mutants * costOfOneCatch(evaluation, callsOf);
  const agentCalls = profileOf(evaluation).exploration?.maxToolCalls ?? 0;
  return {
    generated,
    mutants,
    cases: cases.length,
    trials: total(() => 1),
    targetCalls: total((one) => countTargetCalls(one) + agentCalls),
    calibrationCalls: countLabels(evaluation),
    judgeCalls: total((theCase) => countJudgeCalls(evaluation, theCase)),
  };
}
