import { type Case, type Evaluation, exampleKey, profileOf } from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";

/** The calls that grade every label once. A spot check asks only for some that were stored. */
export function countLabels({ criteria }: Evaluation): number {
  const distinct = criteria.map(
    (criterion) => new Set(criterion.labels.map(({ example }) => exampleKey(criterion, example))),
  );
  return sumBy(distinct, ({ size }) => size);
}

/** The most calls to the target in one trial, and to a model that plays its user. */
export function countTargetCalls({ steps }: Case): number {
  return sumBy(steps, ({ turn }) =>
    turn && "goal" in turn ? 2 * turn.maxTurns - Number(turn.opening !== undefined) : 1,
  );
}

/** The calls that judge one trial: one for all that a program or agent decides, and one for each other rubric. */
export function countJudgeCalls(evaluation: Evaluation, { expectations }: Case): number {
  const { decides } = profileOf(evaluation);
  const rubrics = expectations.flatMap((one) =>
    one.kind === "criterion" && !decides(one) ? one.id : [],
  );
  return Number(expectations.some(decides)) + new Set(rubrics).size;
}
