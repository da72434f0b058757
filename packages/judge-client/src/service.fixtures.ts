import { json } from "node:stream/consumers";
import { loopbackServer } from "@plumbline/test-support";
import { createJudgeClient, type JudgeClientOptions, type Message } from "./index.js";

export type Sent = { messages: Message[]; max_tokens?: number };

/** A server that answers each request's body with a body, or with a status and a body. */
export async function modelService(reply: (sent: Sent) => object | [number, object]) {
  const seen: Sent[] = [];
  const baseUrl = await loopbackServer(async (incoming, outgoing) => {
    const sent = (await json(incoming)) as Sent;
    seen.push(sent);
    const answer = reply(sent);
    const [status, body] = Array.isArray(answer) ? answer : [200, answer];
    outgoing.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
  });
  const client = (options: JudgeClientOptions = {}) =>
    createJudgeClient({ baseUrl, model: "m", env: {}, ...options });
  return { seen, client };
}

export function completion(message: object, finish_reason: string | null = "stop", usage?: object) {
  return { choices: [{ message, finish_reason }], usage };
}

export function failure(status: number, message: string, code?: string): [number, object] {
  return [status, { error: { message, code } }];
}
