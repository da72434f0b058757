import type { Evaluation } from "@plumbline/contracts";
import type { CalibrationStudy } from "@plumbline/runs";
import type { Headline } from "../parts/outline.js";
import type { CommandOf } from "../parts/words.js";
import { failedCriteria } from "./summary.js";

/**
 * What to do about a judge that fails its gate, where `align` can help: the built-in judge of a
 * short form's rubric, which gave levels to learn from.
 */
export function alignStep(
  { contract, evaluator, heldOutPlan }: Evaluation,
  { judges }: CalibrationStudy,
  command: CommandOf,
): Pick<Headline, "items" | "next"> | undefined {
  const failed = judges.flatMap(failedCriteria);
  const canLearn = failed.some(
    ({ compares, items }) =>
      !compares && items.some(({ actual, expected }) => actual !== null && actual !== expected),
  );
  if (contract || heldOutPlan || evaluator.kind !== "deterministic" || !canLearn) return undefined;
  const items = [`To look at the disagreements, and correct a wrong label: ${command("view")}`];
  return { items, next: command("align") };
}
