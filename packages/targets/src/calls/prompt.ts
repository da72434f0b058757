import type { TargetCall } from "@plumbline/contracts";
import { withoutReasoning } from "@plumbline/io";
import type { JudgeClient } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import { messagesFor, type PromptFile } from "./messages.js";
import { filteredEnding, type Reply } from "./reply.js";

/** A prompt file, and the model that it is sent to. */
export type Prompt = PromptFile & { model: Pick<JudgeClient, "respond"> };

export async function callPrompt(
  prompt: Prompt,
  { inputs }: TargetCall,
  { signal }: { signal: AbortSignal },
): Promise<Reply> {
  const { input, variables } = inputs.arguments ?? {};
  const messages = messagesFor(prompt, input, variables);
  const answer = await prompt.model.respond({ messages, signal });
  if (answer.status === "unanswered") {
    // The client has made the retries that could help.
    throw new TargetError(`the model under test gave no answer: ${answer.reason}`, NO_RETRY);
  }
  const { text, cutByFilter, ...stated } = answer.value;
  const output = withoutReasoning(text);
  const ending = cutByFilter ? filteredEnding(output) : stated;
  return { output, stdout: { kind: "text", value: text }, ...ending };
}
