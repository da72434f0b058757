import * as z from "zod";
import { ChatMessage, ToolCall } from "./chat.js";
import { Observation } from "./observation.js";

/** What a target says that it spent. */
export const Usage = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Part of `inputTokens`. */
  cachedInputTokens: z.number().optional(),
  /** Part of `inputTokens`. */
  cacheWriteTokens: z.number().optional(),
  /** Part of `outputTokens`. */
  reasoningTokens: z.number().optional(),
  costUsd: z.number().optional(),
  /** In a sum of reports, how many gave no cost and so are missing from `costUsd`. */
  unpricedReplies: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

/** One call to the target. A field is left out where nothing is known, which differs from empty. */
export const Step = z.object({
  /** The planned step's ID. A call that no plan made has its observation's. */
  id: z.string(),
  /** What the user said, at a turn of a conversation. */
  input: z.string().optional(),
  /** What a person would see as the answer. */
  output: Observation.shape.output,
  finish: Observation.shape.finish,
  toolCalls: z.array(ToolCall).optional(),
  /** The text that the target retrieved in order to answer. */
  context: z.array(z.string()).optional(),
  /** The chat as it was recorded, or the part of a target's own that follows this step's input. */
  messages: z.array(ChatMessage).optional(),
  reasoning: z.string().optional(),
  durationMs: z.number().optional(),
  usage: Usage.optional(),
  /** The raw exchange. */
  observation: Observation,
});
export type Step = z.infer<typeof Step>;

/** What may be known of a call beside its answer. Each is also a column of a recorded case. */
export const DETAILS = ["toolCalls", "context", "messages", "usage", "durationMs"] as const;
export type Detail = (typeof DETAILS)[number];

/** All that happened in one trial, in order. The case's answer is the last step's output. */
export const Transcript = z.object({ steps: z.array(Step) });
export type Transcript = z.infer<typeof Transcript>;

/** The planned step that an observation's ID names, as in `trial-2-<step>`. */
export function stepNamedBy(observationId: string): string | undefined {
  return /^(?:trial|attempt)-\d+-(.+)$/s.exec(observationId)?.[1];
}

/** A step of which only the raw exchange is known. */
export function stepOf(observation: Observation): Step {
  const { observationId, output, finish } = observation;
  return { id: stepNamedBy(observationId) ?? observationId, output, finish, observation };
}

export function transcriptOf(observations: readonly Observation[]): Transcript {
  return { steps: observations.map(stepOf) };
}

export function observationsOf({ steps }: Transcript): Observation[] {
  return steps.map(({ observation }) => observation);
}
