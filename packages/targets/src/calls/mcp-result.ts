import { bodyOf, Json } from "@plumbline/contracts";
import * as z from "zod";
import { charsetOf, type Decoded, decode } from "./decode.js";
import { textAt } from "./json-text.js";
import type { Reply } from "./reply.js";

const TEXT_TYPE = /^text\/|[/+](?:json|xml|yaml)\b/i;

const Text = z.string().nullish();
const Resource = z.object({ uri: Text, mimeType: Text, text: Text, blob: Text });
const Content = z.object({
  type: z.string(),
  text: Text,
  resource: Resource.nullish(),
  ...{ uri: Text, name: Text, title: Text, description: Text },
});

/** Looser than the SDK's: a tool that breaks its own output schema is behaviour to observe. */
export const ToolResult = z.object({
  content: z.array(Content).nullish(),
  structuredContent: Json.optional(),
  isError: z.boolean().nullish(),
  resultType: Text,
  inputRequests: z.record(z.string(), z.object({ method: z.string() })).nullish(),
  requestState: Text,
  task: z.unknown().optional(),
});

export type ToolResult = z.infer<typeof ToolResult>;

/** What the tool did instead of answering, if its result is not final. */
export function unfinished(result: ToolResult): string | undefined {
  const { resultType, inputRequests, task, content, structuredContent } = result;
  const asked = new Set(Object.values(inputRequests ?? {}).map(({ method }) => method));
  if (asked.size > 0) return `asked for input (${[...asked].join(", ")}), which a case cannot give`;
  // Revision 2025-11-25 has tasks, but no `resultType`.
  const isBareTask = task && !content?.length && structuredContent === undefined;
  const type = resultType ?? (isBareTask ? "task" : "complete");
  return type === "complete" ? undefined : `gave a result of type ${type}, and no final answer`;
}

/** `message` is the result's JSON-RPC line, which alone has every digit of a long number. */
export function replyOf(
  { content, structuredContent, isError }: ToolResult,
  message: string,
): Reply {
  const parts = (content ?? []).flatMap(textOfContent);
  const text = parts.length > 0 ? parts.map((part) => part.text).join("\n") : undefined;
  const structured = textAt(message, ["result", "structuredContent"]);
  const output = text ?? structured ?? "";
  const addsToText = structured !== undefined && (textAt(output, []) ?? output) !== structured;
  const source = structured ?? text;
  const body = source === undefined ? undefined : bodyOf(source);
  const problem = parts.find((part) => part.problem)?.problem;
  return {
    responseStatus: isError ? 1 : 0,
    responseBody: structuredContent ?? (body && "value" in body ? body.value : null),
    ...(body?.kind === "json" && body.exact && { exactResponseBody: body.exact }),
    output,
    ...(addsToText && { structuredOutput: structured }),
    ...(problem && { unreadable: { output: problem, "response-body": problem } }),
  };
}

function textOfContent(content: z.infer<typeof Content>): Decoded[] {
  const { type, text, resource, title, name, description, uri } = content;
  if (type === "resource" && resource) return textOfResource(resource);
  if (type === "resource_link")
    return [{ text: [title, name, description, uri].filter(Boolean).join(" ") }];
  return type === "text" && typeof text === "string" ? [{ text }] : [];
}

function textOfResource({ uri, mimeType, text, blob }: z.infer<typeof Resource>): Decoded[] {
  if (typeof text === "string") return [{ text }];
  if (!blob) return [];
  const decoded = decode(Buffer.from(blob, "base64"), charsetOf(mimeType ?? ""));
  if (!decoded.problem) return [decoded];
  // An image has no words to check.
  if (!TEXT_TYPE.test(mimeType ?? "")) return [];
  return [{ ...decoded, problem: `the tool's resource ${uri} ${decoded.problem}` }];
}
