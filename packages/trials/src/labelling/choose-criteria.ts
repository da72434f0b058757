import type { Criterion, Evaluation } from "@plumbline/contracts";
import { UsageError } from "@plumbline/runs";
import { isHeldOut } from "../calibration/held-out.js";

/** The criteria of one rubric, or else all. A held-out one is given only to someone who names it. */
export function chooseCriteria(evaluation: Evaluation, name?: string): Criterion[] {
  const { criteria } = evaluation;
  const chosen = criteria.filter((one) =>
    name ? name === one.key || name === one.rubricId : !isHeldOut(evaluation, one),
  );
  if (chosen.length > 0) return chosen;
  const known = criteria.map(({ key }) => key).join(", ");
  const why = name ? "" : "this would show held-out outputs, so it must be asked for: ";
  throw new UsageError(`${why}--rubric takes one of ${known}`);
}
