import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { audit } from "./audit.js";
import { ROUTING_MARKER, route } from "./route.js";
import { gradeExamples, gradeRubrics, passEverything, RUBRIC_MARKER } from "./rubric.js";

/** The model names that the stand-in answers to. They differ only in how they grade a rubric. */
export const SOUND = "stand-in";
export const LENIENT = "stand-in-lenient";

const Chat = z.object({
  model: z.enum([SOUND, LENIENT]),
  messages: z.array(z.object({ role: z.string(), content: z.string() })),
});
const REFUSAL = `the stand-in is no model: as "${SOUND}" or "${LENIENT}" it answers rubric, routing and tib requests, and nothing else`;

export type StandIn = { baseUrl: string; close(): void };

/** Serves rules behind OpenAI's chat API, on loopback. Port 0 takes any that is free. */
export async function startStandIn(port: number): Promise<StandIn> {
  const server = createServer(async (request, response) => {
    const { status, body } = await json(request)
      .then((chat) => ({ status: 200, body: complete(Chat.parse(chat)) }))
      .catch(() => ({ status: 400, body: { error: { message: REFUSAL } } }));
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => void server.close(),
  };
}

function answerTo({ model, messages }: z.infer<typeof Chat>): string {
  const [prompt = "", message = ""] = ["system", "user"].map(
    (wanted) => messages.find(({ role }) => role === wanted)?.content,
  );
  if (prompt.startsWith(ROUTING_MARKER)) return route(prompt, message);
  return JSON.stringify(
    message.startsWith(RUBRIC_MARKER)
      ? gradeRubrics(message, model === LENIENT ? passEverything : gradeExamples)
      : audit(message),
  );
}

function complete(chat: z.infer<typeof Chat>): object {
  const [{ model }, content] = [chat, answerTo(chat)];
  return { model, choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] };
}
