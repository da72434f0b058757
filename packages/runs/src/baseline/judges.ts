import {
  type Criterion,
  digestJson,
  type Evaluation,
  type Expectation,
  profileOf,
} from "@plumbline/contracts";
import type { Run } from "../run/stored-run.js";
import { judgeChangedAt } from "../store/measurements.js";

/** Whether the same judge or evaluator graded both runs, as far as they show. */
export function haveSameJudge(a: Run, b: Run): boolean {
  const [servedA, servedB] = [servedAsJudge(a), servedAsJudge(b)];
  const isOtherModel = servedA.length > 0 && servedB.some((model) => !servedA.includes(model));
  const changedAfter = (one: Run, other: Run): boolean =>
    judgeChangedAt(one) !== judgeChangedAt(other) &&
    (judgeChangedAt(one) ?? "") > other.manifest.startedAt;
  return (
    digestJson(a.manifest.evaluator) === digestJson(b.manifest.evaluator) &&
    !isOtherModel &&
    !changedAfter(a, b) &&
    !changedAfter(b, a)
  );
}

/** All that a judge is told of a criterion. Its name, labels and pass level are applied later. */
export function wordingOf(criterion: Criterion): string {
  const { question, levels, penalties, evidence, show, guidance, examples } = criterion;
  return JSON.stringify([question, levels, penalties, evidence, show, guidance, examples]);
}

/** Whether a function, a program, an agent or a harness of the user's decides it, by all that it observed. */
export function isDelegated(evaluation: Evaluation, expectation: Expectation): boolean {
  return expectation.kind === "function" || profileOf(evaluation).decides(expectation);
}

/** One model may serve as both target and judge. */
function servedAsJudge({ manifest: { servedModels, target } }: Run): string[] {
  const others = servedModels.filter((model) => !target?.servedModels.includes(model));
  return others.length > 0 ? others : servedModels;
}
