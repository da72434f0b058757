import { parseJsonOrNothing } from "@plumbline/io";
import * as z from "zod";
import { tokensOf } from "../../tokens.js";
import { errorIn, readServiceError, type ServiceError } from "../../transports/service-error.js";
import type { AgentReport } from "../report.js";

const detail = z.number().optional().catch(undefined);
const Item = z.object({
  type: z.string(),
  text: z.string().optional(),
  phase: z.string().nullish(),
});
type Item = z.infer<typeof Item>;

const Event = z.object({
  type: z.string(),
  item: Item.optional(),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      cached_input_tokens: detail,
      cache_write_input_tokens: detail,
      reasoning_output_tokens: detail,
    })
    .optional(),
  error: z.object({ message: z.string() }).optional(),
});

const READING_TOOLS = ["command_execution", "mcp_tool_call"];
const ErrorBody = z.looseObject({ status: z.number().catch(400) });

export function readCodexReport(stdout: string): AgentReport | undefined {
  const events = stdout
    .split("\n")
    .flatMap((line) => Event.safeParse(parseJsonOrNothing(line)).data ?? []);
  const end = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  if (!end) return undefined;
  const items = events.flatMap(({ type, item }) => (type === "item.completed" && item) || []);
  const { usage, error } = end;
  return {
    text: answerIn(items),
    toolUsed: items.find(({ type }) => READING_TOOLS.includes(type))?.type,
    tokens:
      usage &&
      tokensOf({
        input: usage.input_tokens,
        output: usage.output_tokens,
        cachedInput: usage.cached_input_tokens,
        cacheWrite: usage.cache_write_input_tokens,
        reasoning: usage.reasoning_output_tokens,
      }),
    error: end.type === "turn.failed" ? errorOf(error?.message ?? "no reason given") : undefined,
  };
}

/** Commentary is no answer. Where a model marks no phases, its last message is. */
function answerIn(items: Item[]): string {
  const messages = items.filter(
    ({ type, phase }) => type === "agent_message" && phase !== "commentary",
  );
  const finals = messages.filter(({ phase }) => phase === "final_answer");
  // A message comes twice when the CLI asks again after a broken stream.
  const texts = new Set((finals.length > 0 ? finals : messages.slice(-1)).map(({ text }) => text));
  return [...texts].join("\n\n");
}

/** The CLI passes on the body of a 400, and puts other errors in its own words. */
function errorOf(message: string): ServiceError {
  const body = ErrorBody.safeParse(parseJsonOrNothing(message)).data;
  if (body) return readServiceError(errorIn(body), body.status, {});
  const status = /\bstatus:? ([45]\d\d)\b/.exec(message)?.[1];
  return { status: status ? Number(status) : undefined, message, codes: [] };
}
