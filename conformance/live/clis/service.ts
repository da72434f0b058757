import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseJsonOrNothing } from "@plumbline/io";
import { tempFolder } from "@plumbline/test-support";
import { onTestFinished } from "vitest";

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("These tests must have no network. Start them with `npm run test:clis`.");
}

const HOSTS = [
  ...["api.anthropic.com", "platform.claude.com"],
  ...["api.openai.com", "auth.openai.com", "chatgpt.com"],
];

export type Request = { path: string; bearer: string | undefined; raw: string; body };
export type Reply = (response: ServerResponse) => void;

/**
 * Stands in for both makers' services, at `url` and, for a client with `env`, at their own
 * addresses. `model` answers the requests to a model, which are kept in `asked`, and `other` the rest.
 */
export async function serve(
  model: (request: Request, count: number) => Reply,
  other: (request: Request) => Reply | undefined = () => undefined,
) {
  const asked: Request[] = [];
  async function handle(incoming, response) {
    const raw = await text(incoming);
    const path = incoming.url.replace(/\?.*/, "");
    const bearer = incoming.headers.authorization?.replace("Bearer ", "");
    const request = { path, bearer, raw, body: parseJsonOrNothing(raw) };
    const isToModel = /\/(messages|responses)$/.test(path);
    (isToModel ? model(request, asked.push(request)) : (other(request) ?? json(404, {})))(response);
  }
  const { authority, ...identity } = certificates();
  const secure = createTlsServer(identity, handle);
  const server = createServer(handle).on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  // codex tries a WebSocket first, and takes this status as the cue to do without.
  for (const one of [server, secure]) {
    one.on("upgrade", (_, socket) => socket.end("HTTP/1.1 426 No\r\ncontent-length: 0\r\n\r\n"));
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}`;
  const env = { https_proxy: url, NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority };
  return { asked, url, port, env };
}

function certificates() {
  const cwd = tempFolder();
  const make = (name: string, ...rest: string[]) => {
    const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    const files = `-keyout ${name}.key -out ${name}.pem -subj /CN=${name}`;
    execFileSync("openssl", [...`req -x509 ${key} ${files}`.split(" "), ...rest], {
      cwd,
      stdio: "ignore",
    });
  };
  make("authority");
  make(
    "service",
    ...["-CA", "authority.pem", "-CAkey", "authority.key", "-addext", "basicConstraints=CA:FALSE"],
    ...["-addext", `subjectAltName=${HOSTS.map((host) => `DNS:${host}`)}`],
  );
  const [key, cert] = ["service.key", "service.pem"].map((name) => readFileSync(join(cwd, name)));
  return { authority: join(cwd, "authority.pem"), key, cert };
}

export function json(status: number, body: object, headers = {}): Reply {
  return (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(body));
}

function stream(events: { type: string }[]): Reply {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(body.join(""));
}

/** What either kind of reply says that it used. */
export const TOKENS = { input: 100, output: 50, cachedInput: 20, cacheWrite: 3, reasoning: 30 };

/** Anthropic's reply: a text, or a call of a tool. */
export function message(
  said: string | { name: string; input: object },
  stop_reason?: string,
  stop_details?: object,
) {
  const id = crypto.randomUUID();
  const isText = typeof said === "string";
  const usage = { input_tokens: 77, cache_read_input_tokens: 20, cache_creation_input_tokens: 3 };
  return stream([
    { type: "message_start", message: { id, role: "assistant", model: "m", content: [], usage } },
    {
      type: "content_block_start",
      index: 0,
      content_block: isText
        ? { type: "text", text: "" }
        : { type: "tool_use", id, name: said.name, input: {} },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: isText
        ? { type: "text_delta", text: said }
        : { type: "input_json_delta", partial_json: JSON.stringify(said.input) },
    },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_details, stop_reason: stop_reason ?? (isText ? "end_turn" : "tool_use") },
      usage: { output_tokens: 50, output_tokens_details: { thinking_tokens: 30 } },
    },
    { type: "message_stop" },
  ]);
}

/** OpenAI's reply: a text, or any other item. */
export function response(said: string | object, status = "completed", fields = {}) {
  const content = [{ type: "output_text", text: said }];
  const item = typeof said === "string" ? { type: "message", role: "assistant", content } : said;
  const usage = {
    input_tokens: 100,
    input_tokens_details: { cached_tokens: 20, cache_write_tokens: 3 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 30 },
    total_tokens: 150,
  };
  return stream([
    { type: "response.created", response: { id: "r" } },
    { type: "response.output_item.done", item },
    { type: `response.${status}`, response: { id: "r", usage, ...fields } },
  ]);
}
