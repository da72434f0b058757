import { type PlannedStep, prerequisitesOf } from "@plumbline/contracts";

/** The steps as written, except that each waits for the one it follows and those it captures from. */
export function inIssueOrder(steps: readonly PlannedStep[]): readonly PlannedStep[] {
  if (steps.length < 2) return steps;
  const waiting = new Map(steps.map((step) => [step.id, { step, needs: prerequisitesOf(step) }]));
  const ordered: PlannedStep[] = [];
  for (;;) {
    const remaining = [...waiting.values()];
    // In a cycle no step is free; the first is then skipped for want of the others.
    const next =
      remaining.find(({ needs }) => !needs.some((id) => waiting.has(id))) ?? remaining[0];
    if (!next) return ordered;
    waiting.delete(next.step.id);
    ordered.push(next.step);
  }
}
