/** Reads the results of the Vercel AI SDK, which a function may return as they are. */

type Result = Record<string, unknown>;

const PARTS = ["text", "steps", "totalUsage", "finishReason", "reasoningText", "context"];

/** What `streamText` gave, once it has ended. Any other value is itself. */
export async function afterStream(returned: unknown): Promise<unknown> {
  const result = Object(returned);
  if (!("fullStream" in result && "steps" in result)) return returned;
  // The SDK reports an outage only here, and later just says that nothing was generated.
  for await (const part of result.fullStream) if (part.type === "error") throw part.error;
  const parts = PARTS.map(async (name) => [name, await result[name]]);
  return Object.fromEntries(await Promise.all(parts));
}

/** A result's own `toolCalls` and `usage` are those of its last step, which seldom calls anything. */
export function fromAiSdk(result: Result): Result | undefined {
  const { text, steps } = result;
  if (typeof text !== "string" || !Array.isArray(steps) || !steps.every((one) => one?.content))
    return undefined;
  const { totalUsage, finishReason, reasoningText, context } = result;
  const messages = steps.map(({ content }) => ({ role: "assistant", content }));
  return { output: text, messages, totalUsage, finishReason, reasoning: reasoningText, context };
}
