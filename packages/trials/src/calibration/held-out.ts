import type { Criterion, Evaluation } from "@plumbline/contracts";

export function isHeldOut(
  { heldOutPlan }: Pick<Evaluation, "heldOutPlan">,
  { key }: Criterion,
): boolean {
  return heldOutPlan?.expectationIds.includes(key) ?? false;
}
