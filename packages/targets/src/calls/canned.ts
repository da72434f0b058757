import { isDeepStrictEqual } from "node:util";
import {
  type ArmSource,
  boundInputs,
  type CannedAnswer,
  type Case,
  type PlannedStep,
  type TargetCall,
} from "@plumbline/contracts";
import { TargetError } from "../errors.js";
import { textOf } from "../plan/text.js";
import type { Reply } from "./reply.js";

type Answers = Extract<ArmSource, { kind: "canned" }>["answers"];

export function cannedReply(answers: Answers, caseId: string, stepId: string): Reply {
  const answer = own(own(answers, caseId), stepId);
  if (!answer) throw new TargetError(`step ${stepId} of ${caseId} has no canned answer`);
  const { output, stdout } = answer;
  if (output === undefined) return { ...answer, output: outputOf(answer) };
  return { ...answer, stdout: stdout ?? { kind: "text", value: output } };
}

/** For a call that no step made: the step most like it, whose answer stands in. */
export function likestStep({ steps }: Case, call: TargetCall): PlannedStep | undefined {
  const ofInterface = steps.filter((step) => step.interfaceId === call.interfaceId);
  const ofOperation = ofInterface.filter((step) => step.operationId === call.operationId);
  const exact = ofOperation.find((step) =>
    boundInputs(step.bindings).every(
      ({ channel, key, binding }) =>
        !("literal" in binding) || isDeepStrictEqual(binding.literal, call.inputs[channel]?.[key]),
    ),
  );
  return exact ?? ofOperation[0] ?? ofInterface[0];
}

function outputOf({ stdout, responseBody }: CannedAnswer): string {
  return textOf(stdout && "value" in stdout ? stdout.value : (responseBody ?? ""));
}

function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
