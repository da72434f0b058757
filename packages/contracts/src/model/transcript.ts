import * as z from "zod";
import { Json } from "./json.js";
import { Observation } from "./observation.js";

/** A tool that the target called while it answered. */
export const ToolCall = z.object({ name: z.string(), arguments: Json, result: Json.optional() });
export type ToolCall = z.infer<typeof ToolCall>;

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
  /** What a person would see as the answer. */
  output: Observation.shape.output,
  finish: Observation.shape.finish,
  toolCalls: z.array(ToolCall).optional(),
  /** The text that the target retrieved in order to answer. */
  context: z.array(z.string()).optional(),
  reasoning: z.string().optional(),
  /** Left out of an answer that was recorded elsewhere. */
  durationMs: z.number().optional(),
  usage: Usage.optional(),
  /** The raw exchange. */
  observation: Observation,
});
export type Step = z.infer<typeof Step>;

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
