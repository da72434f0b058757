import { buffer } from "node:stream/consumers";
import type { HttpTarget } from "@plumbline/contracts";
import { authorizeUrl, demand, urlOf } from "../authorize.js";
import { Denial, NO_RETRY, TargetError } from "../errors.js";
import type { CookieJar } from "./cookie-jar.js";
import { replyOf } from "./http-answer.js";
import { decodeBody } from "./http-body.js";
import { type Endpoint, type HttpResponse, withinLimits, withResponse } from "./http-client.js";
import type { HttpRequest } from "./http-request.js";
import { redirected, withCookies } from "./redirect.js";
import type { Reply } from "./reply.js";

const REDIRECTS = [301, 302, 303, 307, 308];

type WholeResponse = Omit<HttpResponse, "body"> & { body: Buffer; durationMs: number };

type ExchangeContext = {
  target: HttpTarget;
  endpoint: Endpoint;
  signal: AbortSignal;
  /** A conversation's cookies. Without them, a cookie lasts only for the redirects of this call. */
  jar: CookieJar | undefined;
};

/**
 * Makes a function that sends a request and follows its redirects, each of which must stay at the
 * endpoint. Called again, it repeats only the last hop, since the earlier ones have taken effect.
 */
export function createExchange(
  first: HttpRequest,
  { target, endpoint, signal, jar }: ExchangeContext,
): () => Promise<Reply> {
  const { maxRedirects, maxRequestBytes, maxOutputBytes } = target;
  const base = urlOf(endpoint.origin).origin;
  let request = first;
  let hops = 0;
  /** A service may do all its work before it redirects to the result. */
  let redirectsMs = 0;
  let fault: TargetError | undefined;
  const follow = async (until: AbortSignal): Promise<Reply> => {
    const limits = { maxBytes: maxOutputBytes, signal: until };
    const response = await withResponse(
      jar?.addTo(request) ?? request,
      endpoint,
      limits,
      readWhole,
    );
    jar?.keep(response.cookies);
    const elapsedMs = redirectsMs + response.durationMs;
    const { location } = response.headers;
    // With no redirects allowed, one is an answer like any other.
    if (!REDIRECTS.includes(response.status) || !location || maxRedirects === 0) {
      const body = await decodeBody(response.body, response.headers, maxOutputBytes);
      const reply = replyOf(response, body, target.answerPointer);
      return { ...reply, durationMs: Math.round(elapsedMs), ...(fault && { fault }) };
    }
    const from = new URL(base + request.path);
    const url = URL.parse(location, from.href);
    if (!url) throw new Denial("unparseable", `the redirect to ${location} names no URL`);
    const { next, losesInput } = redirected(request, response.status, from, url);
    authorizeUrl(url, endpoint.origin);
    demand("method", next.method, target.methods);
    if (hops === maxRedirects) throw new Error(`more than ${maxRedirects} redirects`);
    if (losesInput) fault ??= inputLost(request, response.status, from, url);
    request = jar ? next : withCookies(next, response.cookies);
    redirectsMs = elapsedMs;
    hops += 1;
    return follow(until);
  };

  return async () => {
    if ((first.body?.length ?? 0) > maxRequestBytes)
      throw new TargetError(`the request's body is over the limit of ${maxRequestBytes} bytes`);
    return withinLimits(first, { ...target, origin: endpoint.origin, signal }, follow);
  };
}

async function readWhole(response: HttpResponse): Promise<WholeResponse> {
  return { ...response, body: await buffer(response.body), durationMs: response.elapsedMs() };
}

function inputLost({ method }: HttpRequest, status: number, from: URL, to: URL): TargetError {
  return new TargetError(
    `${method} ${from.origin}${from.pathname} was redirected (${status}) to ${to.pathname}, and ` +
      "the case's input would be lost on the way. Give the url that takes the input, with any " +
      "login in its headers. A service that redirects to its result should answer 303",
    NO_RETRY,
  );
}
