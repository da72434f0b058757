import type { Evaluation, Grade, Label } from "@plumbline/contracts";
import { isAnotherJudge, testsJudge } from "@plumbline/judge-calibration";
import type { JudgeMeasurement } from "@plumbline/runs";

/** The stored grades that a fresh calibration replaced, and the models that gave them. */
export type Replaced = Map<Label, { grade: Grade; models: readonly string[] }>;

/** Whether the grades that were replaced are those of another judge. */
export function replacesAnotherJudge(
  { criteria, calibration: gate }: Evaluation,
  fresh: Pick<JudgeMeasurement, "criteria"> & { models: readonly string[] },
  replaced: Replaced,
): boolean {
  if (replaced.size === 0) return false;
  const models = new Set([...replaced.values()].flatMap((earlier) => earlier.models));
  if (models.size > 0 && fresh.models.some((model) => !models.has(model))) return true;

  const calibrationWith = (grades: Replaced): Parameters<typeof isAnotherJudge>[0] =>
    criteria.map(({ levels, passLevel, compares, labels }, position) => ({
      levels: levels.map(({ level }) => level),
      passLevel,
      compares,
      items: labels.flatMap((label, index) => {
        const { actual = null, orders } = fresh.criteria[position]?.items[index] ?? {};
        if (!testsJudge({ compares }, { actual, orders })) return [];
        const { grade } = grades.get(label) ?? {};
        const level = grade?.status === "graded" ? grade.level : actual;
        return { expected: label.expectedLevel, actual: level };
      }),
    }));
  return isAnotherJudge(calibrationWith(replaced), calibrationWith(new Map()), gate);
}
