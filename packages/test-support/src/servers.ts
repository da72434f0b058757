import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Serves `listener` on loopback until the running test ends, and returns the origin. */
export async function loopbackServer(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export type ChatRequest = {
  model: string;
  system: string;
  user: string;
  messageCount: number;
  /** The JSON Schema that the reply is held to, if any. */
  schema?: object;
};
export type LoopbackJudge = {
  baseUrl: string;
  requests: ChatRequest[];
  /** The variables that point either program at this judge. */
  env: { JUDGE_BASE_URL: string; JUDGE_MODEL: string };
};

/**
 * An OpenAI-compatible server in which only the model is fake. `answer` returns the model's text,
 * a value to send as JSON text, or a `Response` to send in place of a completion.
 */
export async function loopbackJudge(
  answer: (request: ChatRequest) => unknown,
): Promise<LoopbackJudge> {
  const requests: ChatRequest[] = [];
  const origin = await loopbackServer(async (incoming, outgoing) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const request = readChatRequest(body);
    requests.push(request);
    const reply = await answer(request);
    const response = reply instanceof Response ? reply : completion(request, reply);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(await response.text());
  });
  const baseUrl = `${origin}/v1`;
  return { baseUrl, requests, env: { JUDGE_BASE_URL: baseUrl, JUDGE_MODEL: "loopback-judge" } };
}

export type ShownPair = { question: string; input: unknown; first: string; second: string };

/** What a preference's judge is shown in a request. */
export function pairShownIn({ user }: Pick<ChatRequest, "user">): ShownPair {
  const heading = "Answers to compare (JSON):\n";
  return JSON.parse(user.slice(user.indexOf(heading) + heading.length));
}

function readChatRequest(body: string): ChatRequest {
  const { model, messages, response_format } = JSON.parse(body) as {
    model: string;
    messages: { role: string; content: string }[];
    response_format?: { json_schema?: { schema: object } };
  };
  const first = (role: string): string => messages.find((m) => m.role === role)?.content ?? "";
  return {
    model,
    system: first("system"),
    user: first("user"),
    messageCount: messages.length,
    schema: response_format?.json_schema?.schema,
  };
}

function completion(request: ChatRequest, reply: unknown): Response {
  const content = typeof reply === "string" ? reply : JSON.stringify(reply);
  return Response.json({
    model: request.model,
    choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: {
      // No context window ends at 4n + 1 tokens, so a random prompt never costs a probe for a cut.
      prompt_tokens: 4 * Math.ceil((request.system.length + request.user.length) / 16) + 1,
      completion_tokens: Math.ceil(content.length / 4),
    },
  });
}
