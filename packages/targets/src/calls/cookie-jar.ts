import type { HttpRequest } from "./http-request.js";
import { withCookies } from "./redirect.js";

type Cookie = { pair: string; path: string; expiresAt: number };

/** The cookies that one origin has set. One without a `Path` goes with every request. */
export class CookieJar {
  readonly #cookies = new Map<string, Cookie>();

  /** Takes a response's `set-cookie` lines. A server deletes a cookie by setting it as expired. */
  keep(lines: readonly string[]): void {
    for (const line of lines) {
      const cookie = parseCookie(line);
      this.#cookies.set(`${cookie.pair.replace(/\s*=.*/, "")};${cookie.path}`, cookie);
    }
  }

  addTo(request: HttpRequest): HttpRequest {
    const folder = withFinalSlash(request.path.replace(/\?.*/, ""));
    const pairs = [...this.#cookies.values()]
      .filter(({ path, expiresAt }) => folder.startsWith(path) && expiresAt > Date.now())
      // Of two with one name, the last is sent.
      .sort((a, b) => a.path.length - b.path.length)
      .map(({ pair }) => pair);
    return withCookies(request, pairs);
  }
}

function parseCookie(line: string): Cookie {
  const [pair = "", ...attributes] = line.split(";").map((part) => part.trim());
  const read = (pattern: RegExp): string | undefined =>
    attributes.flatMap((one) => pattern.exec(one)?.[1] ?? []).at(-1);
  const maxAge = read(/^max-age\s*=\s*(-?\d+)$/i);
  const expiresAt =
    maxAge === undefined
      ? Date.parse(read(/^expires\s*=(.*)/i) ?? "")
      : Date.now() + Number(maxAge) * 1000;
  return {
    pair,
    path: withFinalSlash(read(/^path\s*=\s*(\/.*)/i) ?? ""),
    expiresAt: Number.isNaN(expiresAt) ? Infinity : expiresAt,
  };
}

function withFinalSlash(path: string): string {
  return path.endsWith("/") ? path : `${path}/`;
}
