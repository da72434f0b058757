import type { Evaluation } from "@plumbline/contracts";
import type { CalibrationStudy, CriterionStudy } from "@plumbline/runs";
import type { Headline } from "../parts/outline.js";
import type { CommandOf } from "../parts/words.js";
import { failedCriteria } from "./summary.js";

/** `align` helps the built-in judge of a short form's rubric, which gave levels to learn from. */
export function canAlign(
  { contract, evaluator, heldOutPlan }: Evaluation,
  { compares, items }: CriterionStudy,
): boolean {
  if (contract || heldOutPlan || evaluator.kind !== "deterministic" || compares) return false;
  return items.some(({ actual, expected }) => actual !== null && actual !== expected);
}

/** What to do about a judge that fails its gate, where `align` can help. */
export function alignStep(
  evaluation: Evaluation,
  { judges }: CalibrationStudy,
  command: CommandOf,
): Pick<Headline, "items" | "next"> | undefined {
  if (!judges.flatMap(failedCriteria).some((one) => canAlign(evaluation, one))) return undefined;
  const items = [`To look at the disagreements, and correct a wrong label: ${command("view")}`];
  return { items, next: command("align") };
}
