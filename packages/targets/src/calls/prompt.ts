import type { TargetCall } from "@plumbline/contracts";
import type { JudgeClient } from "@plumbline/judge-client";
import { TargetError } from "../errors.js";
import { messagesFor, type PromptFile } from "./messages.js";
import type { Reply } from "./reply.js";

/** A prompt file, and the model that it is sent to. */
export type Prompt = PromptFile & { model: Pick<JudgeClient, "complete"> };

export async function callPrompt(
  prompt: Prompt,
  { inputs }: TargetCall,
  { trial, signal }: { trial: number; signal: AbortSignal },
): Promise<Reply> {
  const { input, variables } = inputs.arguments ?? {};
  const messages = messagesFor(prompt, input, variables);
  const answer = await prompt.model.complete({ messages, trial, signal });
  if (answer.status === "unanswered")
    throw new TargetError(`the model under test gave no answer: ${answer.reason}`);
  return { output: answer.value, stdout: { kind: "text", value: answer.value } };
}
