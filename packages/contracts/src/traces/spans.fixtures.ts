import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { readTraces } from "./read-traces.js";

const EPOCH_MS = 1_800_000_000_000n;

function anyValue(value) {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "number") return { intValue: String(value) };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return { kvlistValue: { values: keyValues(value) } };
}

function keyValues(attributes) {
  return Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: anyValue(value) }));
}

/** `id` is a path such as `a/b`, whose last part is the span and whose last but one is its parent. */
export function span(id, [start, end], attributes = {}, more = {}) {
  const [spanId, parentSpanId] = id.split("/").reverse();
  const nanoseconds = (ms) => String((EPOCH_MS + BigInt(ms)) * 1_000_000n);
  return {
    traceId: "ab",
    spanId,
    parentSpanId,
    name: spanId,
    startTimeUnixNano: nanoseconds(start),
    endTimeUnixNano: nanoseconds(end),
    attributes: keyValues(attributes),
    ...more,
  };
}

export const exportOf = (...spans) => ({
  resourceSpans: [
    {
      resource: { attributes: keyValues({ "service.name": "shop" }) },
      scopeSpans: [{ scope: { name: spans[0]?.scope }, spans }],
    },
  ],
});
export const linesOf = (spans) => spans.map((one) => JSON.stringify(exportOf(one))).join("\n");

export async function casesIn(content) {
  const folder = tempFolder({ t: Array.isArray(content) ? linesOf(content) : content });
  const cases = await readTraces(join(folder, "t"), { name: "t", maxBytes: 2 ** 26 });
  return cases.map(({ columns, ending }) => ({ ...Object.fromEntries(columns), ...ending }));
}

/** A message is `[role, text]`, `["assistant", text, ...calls]` or `["tool", result, id]`. A call is `[id, name, arguments]`. */
const genAiMessage = ([role, content, ...rest]) => ({
  role,
  parts:
    role === "tool"
      ? [{ type: "tool_call_response", id: rest[0], response: content }]
      : [
          ...(content ? [{ type: "text", content }] : []),
          ...rest.map(([id, name, given]) => ({ type: "tool_call", id, name, arguments: given })),
        ],
});

export const GEN_AI = {
  agent: () => ({ "gen_ai.operation.name": "invoke_agent" }),
  model: (history, reply, finish = "stop") => ({
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": "small",
    "gen_ai.input.messages": history && JSON.stringify(history.map(genAiMessage)),
    "gen_ai.output.messages": reply && JSON.stringify([genAiMessage(["assistant", ...reply])]),
    "gen_ai.response.finish_reasons": [finish],
  }),
  tokens: (input, output) => ({
    "gen_ai.usage.input_tokens": input,
    "gen_ai.usage.output_tokens": output,
  }),
  tool: ([id, name, given], result) => ({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": name,
    "gen_ai.tool.call.id": id,
    "gen_ai.tool.call.arguments": given && JSON.stringify(given),
    "gen_ai.tool.call.result": result,
  }),
  retrieval: (texts) => ({
    "gen_ai.operation.name": "retrieval",
    "gen_ai.retrieval.documents": JSON.stringify(texts.map((content, id) => ({ id, content }))),
  }),
};

const flat = (prefix, items, fields) =>
  Object.fromEntries(
    (items ?? []).flatMap((item, index) =>
      Object.entries(fields(item, index)).map(([key, value]) => [
        `${prefix}.${index}.${key}`,
        value,
      ]),
    ),
  );
const flatMessage = ([role, content, ...rest]) => ({
  "message.role": role,
  "message.content": content || undefined,
  ...(role === "tool"
    ? { "message.tool_call_id": rest[0] }
    : flat("message.tool_calls", rest, ([id, name, given]) => ({
        "tool_call.id": id,
        "tool_call.function.name": name,
        "tool_call.function.arguments": JSON.stringify(given),
      }))),
});
export const flatDocuments = (prefix, texts) =>
  flat(prefix, texts, (text, id) => ({ "document.id": id, "document.content": text }));

export const OPEN_INFERENCE = {
  agent: () => ({ "openinference.span.kind": "AGENT" }),
  model: (history, reply, finish = "stop") => ({
    "openinference.span.kind": "LLM",
    "llm.model_name": "small",
    ...flat("llm.input_messages", history, flatMessage),
    ...flat("llm.output_messages", reply && [["assistant", ...reply]], flatMessage),
    "output.value": JSON.stringify({ choices: [{ finish_reason: finish }] }),
  }),
  tokens: (input, output) => ({
    "llm.token_count.prompt": input,
    "llm.token_count.completion": output,
  }),
  tool: ([, name, given], result) => ({
    "openinference.span.kind": "TOOL",
    "tool.name": name,
    "input.value": given && JSON.stringify(given),
    "output.value": result,
  }),
  retrieval: (texts) => ({
    "openinference.span.kind": "RETRIEVER",
    ...flatDocuments("retrieval.documents", texts),
  }),
};
