import {
  type Case,
  type Criterion,
  type Evaluation,
  type Example,
  exampleKey,
  isIdentical,
  pairIn,
  profileOf,
} from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";

/** The calls that grade every label once. A spot check asks only for some that were stored. */
export function countLabels({ criteria }: Evaluation): number {
  return sumBy(criteria, (criterion) => {
    const distinct = new Map(
      criterion.labels.map(({ example }) => [exampleKey(criterion, example), example]),
    );
    return sumBy([...distinct.values()], (example) => callsToGrade(criterion, example));
  });
}

/** A pair is asked about in both orders, unless its answers are the same. */
export function callsToGrade({ compares }: Criterion, example: Example): number {
  if (!compares) return 1;
  return isIdentical(pairIn(example)) ? 0 : 2;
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
