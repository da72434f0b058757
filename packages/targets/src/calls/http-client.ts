import type { IncomingHttpHeaders } from "node:http";
import type { Origin } from "@plumbline/contracts";
import { describeEnd, errorCode, errorMessage } from "@plumbline/io";
import { type Dial, dialAny, endpointOf, resolveHost } from "@plumbline/sandbox";
import { buildConnector, Client } from "undici";
import { demand, urlOf } from "../authorize.js";
import { Denial, TargetError } from "../errors.js";
import type { HttpRequest } from "./http-request.js";

const secure = buildConnector({});

/** The one origin that a call may reach, and how to connect to it. */
export type Endpoint = { origin: Origin; dial: Dial };

export type HttpResponse = {
  status: number;
  headers: Record<string, string>;
  cookies: string[];
  body: AsyncIterable<Buffer>;
  /** Since the request was begun. */
  elapsedMs(): number;
};

/** Sends one request, and closes its connection when `read` has what it needs. */
export async function withResponse<T>(
  { method, path, headers, body }: HttpRequest,
  { origin, dial }: Endpoint,
  { maxBytes, signal }: { maxBytes: number; signal: AbortSignal },
  read: (response: HttpResponse) => Promise<T>,
): Promise<T> {
  const start = performance.now();
  const url = urlOf(origin);
  const addresses = await addressesOf(origin);
  const client = new Client(url, {
    maxResponseSize: maxBytes,
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: (options, done) =>
      dialAny(addresses, endpointOf(url).port, { dial, signal }).then(
        (socket) =>
          origin.scheme === "https"
            ? secure({ ...options, httpSocket: socket }, done)
            : done(null, socket),
        (error: Error) => done(error, null),
      ),
  });
  try {
    // Another `host` would reach another site at the same address.
    const sent = [...headers].filter(([name]) => name !== "host").flat();
    const response = await client.request({ method, path, headers: sent, body, signal });
    return await read({
      status: response.statusCode,
      headers: flatten(response.headers),
      cookies: [response.headers["set-cookie"] ?? []].flat(),
      // Closing the connection is an error to a body that is left unread.
      body: response.body.on("error", () => {}),
      elapsedMs: () => performance.now() - start,
    });
  } finally {
    await client.destroy();
  }
}

/** Gives `exchange` its time, and turns its failure into a `TargetError` that names the request. */
export async function withinLimits<T>(
  { method, path }: Pick<HttpRequest, "method" | "path">,
  limits: { origin: Origin; timeoutMs: number; maxOutputBytes: number; signal: AbortSignal },
  exchange: (until: AbortSignal) => Promise<T>,
): Promise<T> {
  const { origin, timeoutMs, maxOutputBytes, signal } = limits;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  try {
    return await exchange(AbortSignal.any([signal, deadline.signal]));
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Denial || error instanceof TargetError) throw error;
    const reason = deadline.signal.aborted
      ? describeEnd({ status: "timed-out", timeoutMs })
      : describeFailure(error, maxOutputBytes);
    throw new TargetError(`${method} ${publicAddress(origin, path)} ${reason}`);
  } finally {
    clearTimeout(timer);
  }
}

/** Without its query, which may hold a case's input or a key. */
export function publicAddress(origin: Origin, path: string): string {
  return urlOf(origin).origin + path.replace(/\?.*/, "");
}

/** The addresses of an origin's host that may be connected to. */
export async function addressesOf({ host, addresses }: Origin): Promise<string[]> {
  const { allowed, found } = await resolveHost(host, addresses);
  if (allowed.length === 0) demand("address", found.join(", "), addresses ?? []);
  return allowed;
}

function flatten(headers: IncomingHttpHeaders): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => name !== "set-cookie");
  return Object.fromEntries(kept.map(([name, value]) => [name, [value].flat().join(", ")]));
}

function describeFailure(error: unknown, maxBytes: number): string {
  return errorCode(error) === "UND_ERR_RES_EXCEEDED_MAX_SIZE"
    ? `answered with more than ${maxBytes} bytes`
    : `failed (${errorMessage(error)})`;
}
