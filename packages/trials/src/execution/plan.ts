import {
  type Arm,
  type Case,
  CLEAN_ARM_ID,
  type Defect,
  type Evaluation,
  furtherVariants,
  type Trial,
} from "@plumbline/contracts";
import { type Arms, confirmingArmIds, steadyRounds } from "@plumbline/eval-quality";
import { sumBy } from "@plumbline/helpers";
import { type Shard, shardOwns } from "@plumbline/io";
import { searchedDefects } from "@plumbline/runs";

/** Cases under way for each slot, so that none idles while others are judged or back off. */
export const CASES_PER_SLOT = 4;

/** A trial with the arm and the case that it names. */
export type PlannedTrial = Trial & { arm: Arm; case: Case };

/** Each of `cases` runs on each arm, once for each index. A trial is made only when its turn comes. */
export type Plan = { cases: readonly Case[]; arms: readonly PlannedArm[] };

export type PlannedArm = {
  arm: Arm;
  indexes: readonly number[];
  /** Set on a further variant's arm, with its own form of each case by ID. */
  variant?: { id: string; cases: ReadonlyMap<string, Case> };
};

export function plannedTrial(arm: Arm, theCase: Case, index: number): PlannedTrial {
  return { armId: arm.id, caseId: theCase.id, index, arm, case: theCase };
}

export function trialsOf(arm: Arm, theCase: Case, count: number): PlannedTrial[] {
  return Array.from({ length: count }, (_, at) => plannedTrial(arm, theCase, at + 1));
}

/** Every trial, those without a defect first so that a defect can stop at its catch. */
export function planTrials(evaluation: Evaluation, shard?: Shard): Plan {
  const { cases, arms } = planFirstVariant(evaluation, shard);
  // A trial and the one that it is held against belong to one shard.
  const clean = arms.find(({ arm }) => arm.id === CLEAN_ARM_ID);
  const further = furtherVariants(evaluation).flatMap(({ id, arms: [arm], cases: own }) => {
    const variant = { id, cases: new Map(own.map((one) => [one.id, one])) };
    return clean && arm ? { arm, indexes: clean.indexes, variant } : [];
  });
  return { cases, arms: [...arms, ...further] };
}

function planFirstVariant(evaluation: Evaluation, shard: Shard | undefined): Plan {
  const { cases, trials } = evaluation;
  const hasDefect = ({ id }: Arm): number =>
    Number(evaluation.defects.some(({ armId }) => armId === id));
  const arms = evaluation.arms.toSorted((a, b) => hasDefect(a) - hasDefect(b));
  const indexes = Array.from({ length: trials }, (_, at) => at + 1);
  // A shard takes whole cases where it can: seeing a catch takes one case on two arms.
  if (cases.length > 1) {
    const own = cases.filter((_, position) => shardOwns(shard, position));
    return { cases: own, arms: own.length > 0 ? arms.map((arm) => ({ arm, indexes })) : [] };
  }
  // Of a single case it takes whole defects, since all of a defect's trials decide what to confirm.
  const defects = new Set(confirmedDefects(evaluation).map(({ defect }) => defect.armId));
  let position = -1;
  const isOwn = (arm: Arm, index: number): boolean => {
    if (index === 1 || !defects.has(arm.id)) position += 1;
    return shardOwns(shard, position);
  };
  const shares = arms.map((arm) => ({
    arm,
    indexes: indexes.filter((index) => isOwn(arm, index)),
  }));
  return { cases, arms: shares.filter((share) => share.indexes.length > 0) };
}

/** One case's trials on these arms. */
export function trialsOn(arms: readonly PlannedArm[], theCase: Case): PlannedTrial[] {
  return arms.flatMap(({ arm, indexes, variant }) =>
    indexes.map((index) => {
      const trial = plannedTrial(arm, variant?.cases.get(theCase.id) ?? theCase, index);
      return variant ? Object.assign(trial, { variantId: variant.id }) : trial;
    }),
  );
}

/** What a plan's trials cost in all. By default, how many there are. */
export function costOfPlan(
  { cases, arms }: Plan,
  costOfTrial: (theCase: Case) => number = () => 1,
): number {
  return sumBy(cases, costOfTrial) * sumBy(arms, ({ indexes }) => indexes.length);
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
  plan: Plan,
  costOfTrial: (theCase: Case) => number,
): number {
  const armIds = new Set(plan.arms.map(({ arm }) => arm.id));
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
