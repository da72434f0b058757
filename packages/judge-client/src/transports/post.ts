import { errorCode, errorMessage, proxyFor, proxyOptions, proxyRefusal } from "@plumbline/io";
import { EnvHttpProxyAgent } from "undici";
import { onAbort } from "../abort.js";
import type { Headers } from "./service-error.js";
import type { Verdict } from "./transport.js";

const MAX_REPLY_BYTES = 16 * 2 ** 20;

const NOBODY_THERE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const PERMANENT = /CERT|SIGNATURE|WRONG_VERSION|^UND_ERR_INVALID_ARG$/;

export type HttpReply = { type: "http"; status: number; headers: Headers; text: string };
export type Post = (body: string, signal: AbortSignal | undefined) => Promise<HttpReply | Verdict>;

export type PostOptions = {
  url: URL;
  headers: Record<string, string>;
  timeoutMs: number;
  env: NodeJS.ProcessEnv;
};

/** Posts to one URL. Redirects are not followed, since they would carry the key along. */
export function createPost({ url, headers, timeoutMs, env }: PostOptions): Post {
  const dispatcher = new EnvHttpProxyAgent({
    ...proxyOptions(url, env),
    // One deadline covers the whole request, in place of undici's 300 s for each part.
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_REPLY_BYTES,
  });
  const target = { origin: url.origin, path: url.pathname + url.search, method: "POST" };

  return async (body, signal) => {
    signal?.throwIfAborted();
    const deadline = new AbortController();
    const abort = (): void => deadline.abort();
    const timer = setTimeout(abort, timeoutMs);
    const forget = onAbort(signal, abort);
    try {
      const reply = await dispatcher.request({ ...target, headers, body, signal: deadline.signal });
      const text = await reply.body.text();
      return { type: "http", status: reply.statusCode, headers: reply.headers, text };
    } catch (error) {
      signal?.throwIfAborted();
      if (!deadline.signal.aborted) return classifyNetworkError(error, url, env);
      const reason = `${url.host} did not answer within ${timeoutMs / 1000} s`;
      return { type: "retry", cause: "timed-out", reason };
    } finally {
      clearTimeout(timer);
      forget();
    }
  };
}

function classifyNetworkError(error: unknown, url: URL, env: NodeJS.ProcessEnv): Verdict {
  const code = errorCode(error) ?? "";
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
    const reason = `the reply is over the limit of ${MAX_REPLY_BYTES / 2 ** 20} MiB`;
    return { type: "fail", kind: "malformed", reason };
  }
  const refusal = proxyRefusal(error, url, env);
  if (refusal?.isTransient) return { type: "retry", cause: "unreachable", reason: refusal.reason };
  if (refusal) return { type: "fail", kind: "unavailable", reason: refusal.reason };

  const proxy = proxyFor(url, env);
  const route = proxy ? `; the proxy ${proxy} is used unless NO_PROXY names the host` : "";
  const reason = `the connection to ${url.host} failed (${errorMessage(error).trim() || code})${route}`;
  if (PERMANENT.test(code)) return { type: "fail", kind: "unavailable", reason };
  return { type: "retry", cause: NOBODY_THERE.test(code) ? "unreachable" : "server-fault", reason };
}
