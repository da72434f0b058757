import querystring from "node:querystring";
import type { Endpoint } from "../config/endpoint.js";
import { deadlineMs, type JudgeSettings } from "../config/settings.js";
import type { JudgeEvent } from "../types.js";
import type { Dialect } from "./dialect.js";
import type { Post } from "./post.js";
import { RequestShape } from "./request-shape.js";

/** One API of a server: how to speak to it, and what it has been found to take. */
export type Route = {
  dialect: Dialect;
  model: string;
  shape: RequestShape;
  connect(): Promise<Post>;
};

export type RouteOptions = {
  endpoint: Endpoint;
  settings: JudgeSettings;
  env: NodeJS.ProcessEnv;
  emit(event: JudgeEvent): void;
};

export function openRoute(dialect: Dialect, options: RouteOptions): Route {
  const { endpoint, settings, env, emit } = options;
  const { responseFormat: format = "json_schema" } = settings;
  const { tokenLimitParameter: tokenLimit = "max_tokens" } = settings;
  const basePath = endpoint.url.pathname.replace(/\/+$/, "");
  const url = new URL(endpoint.url);
  url.pathname = dialect.path(basePath);
  let connecting: Promise<Post> | undefined;

  async function connect(): Promise<Post> {
    // Loading undici takes longer than a run that finds all its answers stored.
    const { createPost } = await import("./post.js");
    const headers = headersOf(endpoint, dialect);
    return createPost({ url, headers, timeoutMs: deadlineMs(settings), env });
  }

  return {
    dialect,
    model: dialect.modelIn?.(basePath) ?? endpoint.model,
    shape: new RequestShape({ format, tokenLimit }, dialect, emit),
    connect() {
      connecting ??= connect();
      return connecting;
    },
  };
}

/** The user's own headers replace ours. */
function headersOf({ url, apiKey, headers }: Endpoint, dialect: Dialect): Record<string, string> {
  const login = Buffer.from(querystring.unescape(`${url.username}:${url.password}`));
  return {
    "content-type": "application/json",
    "user-agent": "plumbline",
    ...(url.username && { authorization: `Basic ${login.toString("base64")}` }),
    ...dialect.headers(apiKey, url),
    ...Object.fromEntries(headers.map(({ name, value }) => [name, value])),
  };
}
