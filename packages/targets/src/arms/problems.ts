import type { Address, Evaluation } from "@plumbline/contracts";
import type { Problem } from "@plumbline/io";
import { authorize } from "../authorize.js";
import { Denial } from "../errors.js";
import { credentialKeys, exposedJudgeKeys } from "../secrets.js";

type Planned = { interfaceId: string; address: Address; environmentKeys: string[] };
type Declared = { evaluation: Evaluation; file: string };

type Place = Pick<Problem, "place" | "entryId">;

export function placeOfStep({ id }: { id: string }): Place {
  return { place: `step ${id}`, entryId: id };
}

export function denialProblem(file: string, denial: Denial, place?: Place): Problem {
  return { file, rule: "forbidden-target", ...place, message: denial.message };
}

/** The steps that would be denied on any arm. Steps that fail alike are named once. */
export function stepProblems(where: Declared): Problem[] {
  const problems = where.evaluation.cases
    .flatMap(({ steps }) => steps)
    .flatMap((step) => {
      const environmentKeys = Object.keys(step.bindings.environment ?? {});
      return denials(where, { ...step, environmentKeys }, placeOfStep(step));
    });
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}

/** What is wrong with the variables that a live target would be given. */
export function environmentProblems(
  { evaluation, file }: Declared,
  env: NodeJS.ProcessEnv,
): Problem[] {
  const unset = credentialKeys(evaluation).filter((key) => !env[key]?.trim());
  const messages = [
    ...unset.map((key) => `${key} is not set, and requests to the target carry its value`),
    ...exposedJudgeKeys(evaluation, env).map(
      (key) =>
        `${key} holds the judge's key, which no target may have; give the target a key of its own`,
    ),
  ];
  return [...new Set(messages)].map((message) => ({ file, rule: "environment", message }));
}

export function denials({ evaluation, file }: Declared, call: Planned, place: Place): Problem[] {
  // Recorded outputs come with no target.
  if (evaluation.targets.length === 0) return [];
  try {
    authorize(evaluation.targets, call);
    return [];
  } catch (error) {
    if (error instanceof Denial) return [denialProblem(file, error, place)];
    throw error;
  }
}
