import type { CallInputs, Json, RemoteMcpTarget } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import type { LimitedServices } from "@plumbline/judge-client";
import { dialDirectly } from "@plumbline/sandbox";
import { urlOf } from "../authorize.js";
import { TargetError } from "../errors.js";
import { CookieJar } from "./cookie-jar.js";
import { type HttpResponse, publicAddress, withinLimits, withResponse } from "./http-client.js";
import { headersOf } from "./http-request.js";
import {
  type Answer,
  type Connection,
  type Params,
  type Response,
  readMessage,
  type Server,
  writeMessage,
} from "./mcp-connection.js";
import { findMirrored, type Mirrored, toolHeaders } from "./mcp-headers.js";
import { explainStatus, messagesIn, quote, textIn } from "./mcp-http-response.js";
import { MODERN } from "./mcp-revision.js";
import type { RateLimits } from "./rate-limits.js";
import type { Reply } from "./reply.js";

/** The redirects that keep a request as it is, as from `/mcp` to `/mcp/`. */
const MOVED = [301, 307, 308];
const MAX_REDIRECTS = 5;
const END_SESSION_MS = 2_000;

type Context = {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  services: LimitedServices;
  rateLimits: RateLimits;
};

type Headers = [name: string, value: string][];

/** What came back for a POST. `output` is the body of one that failed. */
type Posted = Reply & { answer?: Answer; durationMs: number };

/** For each run, the arguments that each tool wants in headers. */
const knownTools = new WeakMap<object, Map<string, Promise<Mirrored[]>>>();

/** A running server, reached over Streamable HTTP. Each connection has a session of its own. */
export function remoteServer(target: RemoteMcpTarget, context: Context): Server {
  const server: Server = {
    scope: context.services,
    mayIgnore: false,
    connect: async () => new HttpConnection(target, context),
    withSpare: (use) => use(server),
  };
  return server;
}

class HttpConnection implements Connection {
  readonly #target: RemoteMcpTarget;
  readonly #context: Context;
  /** A load balancer may tie a session to one of its servers by a cookie. */
  readonly #jar = new CookieJar();
  /** The session's ID and revision, which every request after `initialize` repeats. */
  readonly #session = new Map<string, string>();
  #callHeaders = new Map<string, string>();
  #path: string;
  #nextId = 0;

  constructor(target: RemoteMcpTarget, context: Context) {
    this.#target = target;
    this.#context = context;
    this.#path = target.path;
  }

  forCall<T>(inputs: CallInputs, use: () => Promise<T>): Promise<T> {
    this.#callHeaders = headersOf(this.#target.auth, inputs, this.#context.env);
    return use();
  }

  async request(method: string, params: Params): Promise<Response> {
    const id = this.#nextId++;
    const headers = "_meta" in params ? await this.#modernHeaders(method, params) : [];
    try {
      const posted = await this.#post({ id, method, params }, headers);
      const { answer, durationMs, responseStatus } = posted;
      if (!answer) {
        const status = responseStatus === 400 ? "refused" : "broken";
        return { status, fault: this.#statusFailure(posted), durationMs };
      }
      if (method === "initialize" && answer.status === "result") this.#begin(posted, answer.result);
      return { ...answer, durationMs };
    } catch (error) {
      if (!(error instanceof TargetError)) throw error;
      return { status: "broken", fault: error, durationMs: 0 };
    }
  }

  async notify(method: string): Promise<void> {
    const posted = await this.#post({ method }, []);
    if (posted.output !== undefined) throw this.#statusFailure(posted);
  }

  failure: Connection["failure"] = (what, retry) => {
    const { origin, path } = this.#target;
    return new TargetError(`the MCP server at ${publicAddress(origin, path)} ${what}`, retry);
  };

  /** Also in a run that was interrupted. A server that refuses lets the session expire. */
  async close(): Promise<void> {
    if (!this.#session.has("mcp-session-id")) return;
    const signal = AbortSignal.timeout(END_SESSION_MS);
    await this.#send({ method: "DELETE", signal }, async () => {}).catch(() => {});
  }

  #begin({ responseHeaders }: Posted, { protocolVersion }: Record<string, unknown>): void {
    const id = (responseHeaders as Record<string, string>)["mcp-session-id"];
    if (id) this.#session.set("mcp-session-id", id);
    this.#session.set("mcp-protocol-version", String(protocolVersion));
  }

  async #modernHeaders(method: string, params: Params): Promise<Headers> {
    const headers: Headers = [
      ["mcp-protocol-version", MODERN.version],
      ["mcp-method", method],
    ];
    if (method !== "tools/call") return headers;
    const call = JSON.parse(writeMessage(params)) as { name: string; arguments: Json };
    const { services } = this.#context;
    const tools = knownTools.get(services) ?? new Map<string, Promise<Mirrored[]>>();
    knownTools.set(services, tools);
    const find = memoize((tool: string) => findMirrored(this, tool, MODERN.params), tools);
    // A tool that is not listed may still answer, and if not, the call's own error says more.
    const mirrored = await find(call.name).catch(() => []);
    return [...headers, ...toolHeaders(call.name, call.arguments, mirrored)];
  }

  /** Waits out a rate limit, which is no part of the request's time. */
  #post(message: Params, headers: Headers): Promise<Posted> {
    const { rateLimits, signal } = this.#context;
    const { origin, path } = this.#target;
    const body = writeMessage(message);
    const sendOnce = (): Promise<Posted> =>
      withinLimits({ method: "POST", path }, { ...this.#target, signal }, (until) =>
        this.#send({ headers, body, signal: until }, (response) =>
          this.#read(response, message.id, until),
        ),
      );
    return rateLimits.waitOut(sendOnce, {
      service: JSON.stringify(origin),
      operationId: String(message.method),
      startedBy: undefined,
      observed: () => false,
      chars: body.length,
      signal,
    });
  }

  #send<T>(
    sent: { method?: string; headers?: Headers; body?: string; signal: AbortSignal },
    read: (response: HttpResponse) => Promise<T>,
    hops = 0,
  ): Promise<T> {
    const { origin, maxOutputBytes: maxBytes } = this.#target;
    const { method = "POST", body, signal } = sent;
    const headers = new Map([
      ...this.#callHeaders,
      ["accept", "application/json, text/event-stream"],
      ["content-type", "application/json"],
      ...this.#session,
      ...(sent.headers ?? []),
    ]);
    const request = {
      method,
      path: this.#path,
      headers,
      body: body ? Buffer.from(body) : undefined,
    };
    const endpoint = { origin, dial: dialDirectly };
    return withResponse(this.#jar.addTo(request), endpoint, { maxBytes, signal }, (response) => {
      this.#jar.keep(response.cookies);
      const moved = hops < MAX_REDIRECTS && this.#movedTo(response);
      if (!moved) return read(response);
      this.#path = moved;
      return this.#send(sent, read, hops + 1);
    });
  }

  /** Another origin must not get the headers' secrets. */
  #movedTo({ status, headers: { location } }: HttpResponse): string | undefined {
    if (!MOVED.includes(status) || !location) return undefined;
    const from = new URL(urlOf(this.#target.origin).origin + this.#path);
    const to = URL.parse(location, from.href);
    return to?.origin === from.origin ? to.pathname + (to.search || from.search) : undefined;
  }

  /** Reads up to the answer to request `id`. A notification, which has none, is only accepted. */
  async #read(response: HttpResponse, id: unknown, signal: AbortSignal): Promise<Posted> {
    const { maxOutputBytes } = this.#target;
    const head = { responseStatus: response.status, responseHeaders: response.headers };
    if (response.status >= 300) {
      const output = await textIn(response, maxOutputBytes).catch(() => "");
      return { ...head, output, durationMs: 0 };
    }
    if (id === undefined) return { ...head, durationMs: 0 };
    for await (const text of messagesIn(response, maxOutputBytes)) {
      if (text.trim() === "") continue;
      const message = readMessage(text);
      if (message.kind === "answer" && message.id === id)
        return { ...head, answer: message.answer, durationMs: response.elapsedMs() };
      if (message.kind === "request")
        await this.#send({ body: writeMessage(message.reply), signal }, async () => {});
      else if (message.kind === "too-deep") throw this.failure(message.problem);
      else if (message.kind === "not-json-rpc")
        throw this.failure(`sent something that is not JSON-RPC${quote(text)}`);
    }
    throw this.failure("ended its response without an answer");
  }

  #statusFailure(posted: Posted): TargetError {
    return this.failure(...explainStatus(posted, this.#session.has("mcp-session-id")));
  }
}
