import type { HttpRequest } from "./http-request.js";

const MOVED = [301, 307, 308];
const LOGIN = /(?<![a-z])(?:log[_-]?[io]n|sign[_-]?in|sso|o?auth(?:2|orize|enticate)?)(?![a-z])/i;
const RESULT = /(?<![a-z])(?:result|answer|response|reply|output|status|job|task|done)s?(?![a-z])/;
/** A version, as in `v1beta` or `chat2`, is no ID. */
const ID = /^(?!v\d|[a-z][a-z_-]+\d$).*\d|^[\w-]{20,}$/;

export type Redirect = {
  next: HttpRequest;
  /** Whether the answer to `next` may be no answer to what the request held. */
  losesInput: boolean;
};

/**
 * A redirect means either "send it there", and then nothing of the request may be left behind, or
 * "I have it; fetch the result there". 302 is used for both, so the two addresses must tell.
 */
export function redirected(request: HttpRequest, status: number, from: URL, to: URL): Redirect {
  const follow = isMove(status, from, to) ? sendAgain : fetchResult;
  const { next, losesInput } = follow(request, from, to, status);
  const isLogin = LOGIN.test(to.pathname) && !LOGIN.test(from.pathname);
  return { next, losesInput: losesInput || isLogin };
}

function isMove(status: number, from: URL, to: URL): boolean {
  if (MOVED.includes(status)) return true;
  if (to.pathname === from.pathname) return false;
  return segmentsOf(from).at(-1) === segmentsOf(to).at(-1) && !namesResult(from, to);
}

function sendAgain(request: HttpRequest, from: URL, to: URL): Redirect {
  const path = to.pathname + to.search;
  const lost = parametersLost(from, to);
  // Adding a parameter that this same path took off would only bring the same redirect.
  if (lost.size === 0 || to.pathname === from.pathname)
    return { next: { ...request, path }, losesInput: lost.size > 0 };
  return {
    next: { ...request, path: `${path}${to.search ? "&" : "?"}${lost}` },
    losesInput: false,
  };
}

function fetchResult(request: HttpRequest, from: URL, to: URL, status: number): Redirect {
  const path = to.pathname + to.search;
  const becomesGet = status === 303 ? request.method !== "HEAD" : request.method === "POST";
  const headers = new Map([...request.headers].filter(([name]) => !name.startsWith("content-")));
  const next = becomesGet ? { method: "GET", path, headers } : { ...request, path };
  if (status === 303 || namesResult(from, to)) return { next, losesInput: false };
  // A form that is posted to its own page shows the result there.
  const losesBody = becomesGet && request.body !== undefined;
  const losesPath = !request.body && from.pathname.startsWith(to.pathname);
  const leavesPage = to.pathname !== from.pathname && (losesBody || losesPath);
  return { next, losesInput: leavesPage || parametersLost(from, to).size > 0 };
}

/** Whether the new address adds an ID, or a word for a result. */
function namesResult(from: URL, to: URL): boolean {
  const partsOf = (url: URL): string[] => [...segmentsOf(url), ...url.searchParams.values()];
  const known = new Set([...partsOf(from), from.pathname]);
  return partsOf(to).some((part) => !known.has(part) && (RESULT.test(part) || ID.test(part)));
}

/** As a browser does, so that a result which is kept in a session is found. */
export function withCookies(request: HttpRequest, setCookie: string[]): HttpRequest {
  if (setCookie.length === 0) return request;
  const sent = request.headers.get("cookie")?.split(/; */) ?? [];
  const all = [...sent, ...setCookie.map((line) => line.replace(/;.*/, ""))];
  const latest = new Map(all.map((pair) => [pair.replace(/=.*/, ""), pair]));
  const cookie = [...latest.values()].join("; ");
  return { ...request, headers: new Map(request.headers).set("cookie", cookie) };
}

/** Those whose value the new address holds neither in its query nor in its path. */
function parametersLost(from: URL, to: URL): URLSearchParams {
  const kept = new Set(to.searchParams.values());
  const inPath = (value: string): boolean =>
    to.pathname === value || to.pathname.split("/").includes(encodeURIComponent(value));
  return new URLSearchParams(
    [...from.searchParams].filter(
      ([, value]) => value !== "" && !kept.has(value) && !inPath(value),
    ),
  );
}

function segmentsOf({ pathname }: URL): string[] {
  return pathname.toLowerCase().match(/[^/]+/g) ?? [];
}
