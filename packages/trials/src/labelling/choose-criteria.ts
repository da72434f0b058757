import type { Criterion, Evaluation } from "@plumbline/contracts";
import { UsageError } from "@plumbline/runs";

/** The criteria of one rubric, or else all. A held-out one is given only to someone who names it. */
export function chooseCriteria({ criteria, heldOutPlan }: Evaluation, name?: string): Criterion[] {
  const chosen = criteria.filter(({ key, rubricId }) =>
    name ? name === key || name === rubricId : !heldOutPlan?.expectationIds.includes(key),
  );
  if (chosen.length > 0) return chosen;
  const known = criteria.map(({ key }) => key).join(", ");
  const why = name ? "" : "labelling would show held-out outputs, so it must be asked for: ";
  throw new UsageError(`${why}--rubric takes one of ${known}`);
}
