import { type Case, type Evaluation, exampleKey } from "@plumbline/contracts";

/** The calls that grade every label once. A spot check asks only for some that were stored. */
export function countLabels({ criteria }: Evaluation): number {
  const distinct = criteria.map(
    (criterion) => new Set(criterion.labels.map(({ example }) => exampleKey(criterion, example))),
  );
  return distinct.reduce((sum, { size }) => sum + size, 0);
}

/** The calls that judge one trial: a rubric judge takes one for each criterion. */
export function countJudgeCalls({ evaluator }: Evaluation, { expectations }: Case): number {
  if (evaluator.kind !== "deterministic") return 1;
  return new Set(expectations.flatMap((one) => (one.kind === "criterion" ? one.criterionKey : [])))
    .size;
}
