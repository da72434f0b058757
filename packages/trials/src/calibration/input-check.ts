import type { Criterion, Evaluation, Example } from "@plumbline/contracts";
import type { Evaluator } from "@plumbline/evaluators";
import { casesGradedOn } from "../rates/outputs.js";
import { allFinished } from "../trials/attempts.js";
import { judgesOf } from "./judges.js";
import type { JudgeMeasurement } from "./measurements.js";

const SIZE = 4;

/**
 * In trials the judge sees a case's input. Where no failing label has one, a few of them are given
 * the inputs of cases. Passing labels are not, since beside another input they may be wrong.
 */
function withInputs(
  evaluation: Evaluation,
  criterion: Criterion,
): { example: Example; index: number }[] {
  const failing = criterion.labels.flatMap(({ example, expectedLevel }, index) =>
    expectedLevel < criterion.passLevel ? { example, index } : [],
  );
  if (failing.some(({ example }) => example.input !== undefined)) return [];
  const cases = casesGradedOn(evaluation, criterion).filter(({ input }) => input !== undefined);
  if (cases.length === 0 || !evaluation.calibration.everyLevel) return [];
  return failing.slice(0, SIZE).map(({ example, index }, turn) => ({
    example: { ...example, input: cases[turn % cases.length]?.input },
    index,
  }));
}

/** The most calls that `findLeniency` makes. */
export function countInputChecks(evaluation: Evaluation): number {
  return evaluation.criteria.flatMap((criterion) => withInputs(evaluation, criterion)).length;
}

/** Says so if the judge fails labels only while it sees no input. */
export async function findLeniency(
  evaluation: Evaluation,
  evaluator: Evaluator,
  { criteria: measured }: JudgeMeasurement,
  concurrency: number,
): Promise<string | undefined> {
  const judges = judgesOf(evaluator, concurrency);
  for (const [position, criterion] of evaluation.criteria.entries()) {
    const { key, passLevel } = criterion;
    const judge = judges(criterion);
    const grades = await allFinished(
      withInputs(evaluation, criterion)
        .filter(({ index }) => (measured[position]?.items[index]?.actual ?? passLevel) < passLevel)
        .map(async (question) => judge(question, { repeat: 1 })),
    );
    const { length } = grades.filter((one) => one.status === "graded" && one.level >= passLevel);
    if (length > grades.length / 2) {
      return `on ${key}, the judge passes ${length} of ${grades.length} failing labels once it sees a case's input, as it does in trials. Give the labels an input, and calibrate again`;
    }
  }
  return undefined;
}
