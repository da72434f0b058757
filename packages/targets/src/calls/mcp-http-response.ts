import { buffer } from "node:stream/consumers";
import { parseJsonText, valueAt } from "@plumbline/contracts";
import { errorCode } from "@plumbline/io";
import { createParser } from "eventsource-parser";
import { NO_RETRY, type Retry } from "../errors.js";
import { BUSY_STATUSES, describeBusy, retryWhenBusy, waitIn } from "./busy.js";
import { decodeBody } from "./http-body.js";
import type { HttpResponse } from "./http-client.js";
import type { Reply } from "./reply.js";

const SSE_TYPE = /^\s*text\/event-stream/i;

export async function textIn({ body, headers }: HttpResponse, maxBytes: number): Promise<string> {
  const { text, problem } = await decodeBody(await buffer(body), headers, maxBytes);
  if (problem) throw new Error(`its answer ${problem}`);
  return text;
}

/**
 * The body, or each event of a stream as it comes: a server may wait for our reply to one, and need
 * not end the stream after its answer.
 */
export async function* messagesIn(response: HttpResponse, maxBytes: number): AsyncIterable<string> {
  const { headers, body } = response;
  if (!SSE_TYPE.test(headers["content-type"] ?? "")) return yield await textIn(response, maxBytes);
  const messages: string[] = [];
  const parser = createParser({
    onEvent({ event = "message", data }) {
      if (event === "message") messages.push(data);
    },
  });
  for await (const text of headers["content-encoding"]
    ? [textIn(response, maxBytes)]
    : utf8(body)) {
    parser.feed(text);
    yield* messages.splice(0);
  }
}

async function* utf8(chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  } catch (error) {
    if (errorCode(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new Error("its answer is not UTF-8 text, which MCP requires");
  }
}

/** What a status other than a success means. The text completes "the MCP server …". */
export function explainStatus(reply: Reply, hasSession: boolean): [what: string, retry?: Retry] {
  const status = reply.responseStatus ?? 0;
  if (BUSY_STATUSES.includes(status))
    return [`cannot answer; ${describeBusy(reply)}`, retryWhenBusy(waitIn(reply))];
  const answered = `answered ${status}${quote(reply.output ?? "")}`;
  if (status === 401 || status === 403) {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is what the user writes
    const form = 'headers: { Authorization: "Bearer ${MCP_TOKEN}" }';
    return [`${answered}. Give it a token that it accepts, as in ${form}`, NO_RETRY];
  }
  if (status === 404 && hasSession) return [`${answered}, so it has ended or lost the session`];
  if (status === 404 || status === 405) {
    const advice = "Give the url of its Streamable HTTP endpoint, which often ends in /mcp";
    return [`${answered}. ${advice}; the older HTTP+SSE transport is not supported`, NO_RETRY];
  }
  if (status < 400) {
    const to = (reply.responseHeaders as Record<string, string>).location?.replace(/\?.*/, "");
    return [`${answered}${to ? `, to ${to}` : ""}. Give the url that takes the calls`, NO_RETRY];
  }
  return [answered];
}

/** A gateway's page says no more than its status. */
export function quote(body: string): string {
  const message = valueAt(parseJsonText(body), ["error", "message"]);
  const said = typeof message === "string" ? message : body.trim();
  return said === "" || said.startsWith("<") ? "" : ` (${said})`;
}
