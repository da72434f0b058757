import type { Address, Arm, Evaluation, Operation, PlannedStep } from "@plumbline/contracts";
import type { Problem } from "@plumbline/io";
import { authorize } from "../authorize.js";
import { Denial } from "../errors.js";
import { credentialKeys, exposedJudgeKeys } from "../secrets.js";

type Planned = { interfaceId: string; address: Address; environmentKeys: string[] };

export function operationOf(
  { operations }: Evaluation,
  step: Pick<PlannedStep, "interfaceId" | "operationId">,
): Operation | undefined {
  return operations.find(
    ({ interfaceId, operationId }) =>
      interfaceId === step.interfaceId && operationId === step.operationId,
  );
}

export function denialProblem(evaluation: Evaluation, denial: Denial, place?: string): Problem {
  return { file: manifestOf(evaluation), rule: "forbidden-target", place, message: denial.message };
}

/** The steps that would be denied on any arm. Steps that fail alike are named once. */
export function stepProblems(evaluation: Evaluation): Problem[] {
  const problems = evaluation.cases
    .flatMap(({ steps }) => steps)
    .flatMap((step) => {
      const { address } = operationOf(evaluation, step) ?? {};
      if (!address) return [];
      const environmentKeys = Object.keys(step.bindings.environment ?? {});
      return denials(evaluation, { ...step, address, environmentKeys }, `step ${step.id}`);
    });
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}

export function legProblems(evaluation: Evaluation, arm: Arm): Problem[] {
  return evaluation.preflight.legs
    .filter(({ armId }) => armId === arm.id)
    .flatMap(({ id, call }) => {
      const environmentKeys = Object.keys(call.inputs.environment ?? {});
      return denials(evaluation, { ...call, environmentKeys }, `leg ${id}`);
    });
}

/** What is wrong with the variables that a live target would be given. */
export function environmentProblems(evaluation: Evaluation, env: NodeJS.ProcessEnv): Problem[] {
  const unset = credentialKeys(evaluation).filter((key) => !env[key]?.trim());
  const messages = [
    ...unset.map((key) => `${key} is not set, and requests to the target carry its value`),
    ...exposedJudgeKeys(evaluation, env).map(
      (key) =>
        `${key} holds the judge's key, which no target may have; give the target a key of its own`,
    ),
  ];
  const file = manifestOf(evaluation);
  return [...new Set(messages)].map((message) => ({ file, rule: "environment", message }));
}

function denials(evaluation: Evaluation, call: Planned, place: string): Problem[] {
  // Recorded outputs come with no target.
  if (evaluation.targets.length === 0) return [];
  try {
    authorize(evaluation.targets, call);
    return [];
  } catch (error) {
    if (error instanceof Denial) return [denialProblem(evaluation, error, place)];
    throw error;
  }
}

function manifestOf({ form, name = "evaluation" }: Evaluation): string {
  return form === "short" ? `${name}.yaml` : "evaluation.json";
}
