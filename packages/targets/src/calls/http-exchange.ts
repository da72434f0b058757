import type { IncomingHttpHeaders } from "node:http";
import type { HttpTarget, Origin } from "@plumbline/contracts";
import { describeEnd, errorCode, errorMessage } from "@plumbline/io";
import { type Dial, dialAny, endpointOf, resolveHost } from "@plumbline/sandbox";
import { buildConnector, Client } from "undici";
import { authorizeUrl, demand, urlOf } from "../authorize.js";
import { Denial, NO_RETRY, TargetError } from "../errors.js";
import { replyOf } from "./http-answer.js";
import { decodeBody } from "./http-body.js";
import type { HttpRequest } from "./http-request.js";
import { redirected, withCookies } from "./redirect.js";
import type { Reply } from "./reply.js";

const REDIRECTS = [301, 302, 303, 307, 308];
const secure = buildConnector({});

/** The one origin that a call may reach, and how to connect to it. */
export type Endpoint = { origin: Origin; dial: Dial };

type HttpResponse = {
  status: number;
  headers: Record<string, string>;
  cookies: string[];
  body: Buffer;
};

/**
 * Makes a function that sends a request and follows its redirects, each of which must stay at the
 * endpoint. Called again, it repeats only the last hop, since the earlier ones have taken effect.
 */
export function createExchange(
  first: HttpRequest,
  { target, endpoint, signal }: { target: HttpTarget; endpoint: Endpoint; signal: AbortSignal },
): () => Promise<Reply> {
  const { timeoutMs, maxRedirects, maxRequestBytes, maxOutputBytes } = target;
  const base = urlOf(endpoint.origin).origin;
  let request = first;
  let hops = 0;
  let fault: TargetError | undefined;
  const follow = async (until: AbortSignal): Promise<Reply> => {
    const response = await send(request, endpoint, maxOutputBytes, until);
    const { location } = response.headers;
    // With no redirects allowed, one is an answer like any other.
    if (!REDIRECTS.includes(response.status) || !location || maxRedirects === 0) {
      const body = await decodeBody(response.body, response.headers, maxOutputBytes);
      return { ...replyOf(response, body, target.answerPointer), ...(fault && { fault }) };
    }
    const from = new URL(base + request.path);
    const url = URL.parse(location, from.href);
    if (!url) throw new Denial("unparseable", `the redirect to ${location} names no URL`);
    const { next, losesInput } = redirected(request, response.status, from, url);
    authorizeUrl(url, endpoint.origin);
    demand("method", next.method, target.methods);
    if (hops === maxRedirects) throw new Error(`more than ${maxRedirects} redirects`);
    if (losesInput) fault ??= inputLost(request, response.status, from, url);
    request = withCookies(next, response.cookies);
    hops += 1;
    return follow(until);
  };

  return async () => {
    if ((first.body?.length ?? 0) > maxRequestBytes)
      throw new TargetError(`the request's body is over the limit of ${maxRequestBytes} bytes`);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    try {
      return await follow(AbortSignal.any([signal, deadline.signal]));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Denial) throw error;
      const reason = deadline.signal.aborted
        ? describeEnd({ status: "timed-out", timeoutMs })
        : describeFailure(error, maxOutputBytes);
      throw new TargetError(`${first.method} ${base}${first.path.split("?")[0]} ${reason}`);
    } finally {
      clearTimeout(timer);
    }
  };
}

/** The addresses of an origin's host that may be connected to. */
export async function addressesOf({ host, addresses }: Origin): Promise<string[]> {
  const { allowed, found } = await resolveHost(host, addresses);
  if (allowed.length === 0) demand("address", found.join(", "), addresses ?? []);
  return allowed;
}

async function send(
  { method, path, headers, body }: HttpRequest,
  { origin, dial }: Endpoint,
  maxResponseSize: number,
  signal: AbortSignal,
): Promise<HttpResponse> {
  const url = urlOf(origin);
  const addresses = await addressesOf(origin);
  const client = new Client(url, {
    maxResponseSize,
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
    return {
      status: response.statusCode,
      headers: flatten(response.headers),
      cookies: [response.headers["set-cookie"] ?? []].flat(),
      body: Buffer.from(await response.body.arrayBuffer()),
    };
  } finally {
    await client.destroy();
  }
}

function flatten(headers: IncomingHttpHeaders): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => name !== "set-cookie");
  return Object.fromEntries(kept.map(([name, value]) => [name, [value].flat().join(", ")]));
}

function inputLost({ method }: HttpRequest, status: number, from: URL, to: URL): TargetError {
  return new TargetError(
    `${method} ${from.origin}${from.pathname} was redirected (${status}) to ${to.pathname}, and ` +
      "the case's input would be lost on the way. Give the url that takes the input, with any " +
      "login in its headers. A service that redirects to its result should answer 303",
    NO_RETRY,
  );
}

function describeFailure(error: unknown, maxBytes: number): string {
  return errorCode(error) === "UND_ERR_RES_EXCEEDED_MAX_SIZE"
    ? `answered with more than ${maxBytes} bytes`
    : `failed (${errorMessage(error)})`;
}
