import type { Arm, Case, Defect, Evaluation, Trial } from "@plumbline/contracts";
import { type Arms, confirmingArmIds, steadyRounds } from "@plumbline/eval-quality";
import { type Shard, shardOwns } from "@plumbline/io";
import { searchedDefects } from "@plumbline/runs";

/** A trial with the arm and the case that it names. */
export type PlannedTrial = Trial & { arm: Arm; case: Case };

export function trialOf(arm: Arm, theCase: Case, index: number): PlannedTrial {
  return { armId: arm.id, caseId: theCase.id, index, arm, case: theCase };
}

export function trialsOf(arm: Arm, theCase: Case, count: number): PlannedTrial[] {
  return Array.from({ length: count }, (_, at) => trialOf(arm, theCase, at + 1));
}

/** Every trial that a probe needs, control arms first so that a defect can stop at its catch. */
export function planTrials(evaluation: Evaluation, shard?: Shard): PlannedTrial[] {
  const { cases, probes, trials } = evaluation;
  const armIds = new Set([
    ...probes.map((probe) => (probe.expects === "pass" ? probe.armId : probe.controlArmId)),
    ...probes.map((probe) => probe.armId),
  ]);
  const arms = [...armIds].flatMap((id) => evaluation.arms.filter((arm) => arm.id === id));
  const planned = (dealt: readonly Case[]): PlannedTrial[] =>
    arms.flatMap((arm) => dealt.flatMap((theCase) => trialsOf(arm, theCase, trials)));
  // A shard takes whole cases where it can: seeing a catch takes one case on two arms.
  if (cases.length > 1) return planned(cases.filter((_, position) => shardOwns(shard, position)));
  // Of a single case it takes whole defects, since all of a defect's trials decide what to confirm.
  const defects = new Set(confirmedDefects(evaluation).map(({ defect }) => defect.armId));
  let position = -1;
  return planned(cases).filter(({ armId, index }) => {
    if (index === 1 || !defects.has(armId)) position += 1;
    return shardOwns(shard, position);
  });
}

/** Every arm that a trial may be logged under. */
export function armIdsOf({ arms }: Evaluation): string[] {
  return arms.flatMap(({ id }) => [id, ...Object.values(confirmingArmIds(id))]);
}

/** The defects whose catch must be confirmed, each with its two arms. */
export function confirmedDefects(evaluation: Evaluation): { defect: Defect; arms: Arms<Arm> }[] {
  const armOf = (id?: string): Arm | undefined => evaluation.arms.find((arm) => arm.id === id);
  return searchedDefects(evaluation).flatMap((defect) => {
    const [withDefect, without] = [armOf(defect.armId), armOf(defect.controlArmId)];
    return withDefect && without ? { defect, arms: { withDefect, without } } : [];
  });
}

/** The most that confirming one catch of each of the planned defects costs on a steady target. */
export function costOfConfirming(
  evaluation: Evaluation,
  planned: readonly PlannedTrial[],
  costOfTrial: (theCase: Case) => number,
): number {
  const armIds = new Set(planned.map(({ armId }) => armId));
  const { length } = confirmedDefects(evaluation).filter(({ defect }) => armIds.has(defect.armId));
  return length > 0 ? length * costOfOneCatch(evaluation, costOfTrial) : 0;
}

/** What confirming a catch costs on a steady target, in the case where that is most. */
export function costOfOneCatch(
  evaluation: Evaluation,
  costOfTrial: (theCase: Case) => number,
): number {
  return evaluation.cases.reduce(
    (most, one) => Math.max(most, 2 * steadyRounds(evaluation, one) * costOfTrial(one)),
    0,
  );
}
