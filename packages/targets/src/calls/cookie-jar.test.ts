import { expect, test } from "vitest";
import { CookieJar } from "./cookie-jar.js";

const PAST = "Expires=Thu, 01 Jan 1970 00:00:00 GMT";

test.each([
  [["a=1; HttpOnly", "b=x=y", "a=2"], "own=1; a=2; b=x=y"],
  [["own=2"], "own=2"],
  [["a=1; Path=/", "a=; Max-Age=0; path=/"], "own=1"],
  [["a=1", "a=gone; Max-Age=-1"], "own=1"],
  [["a=1", `a=; ${PAST}`], "own=1"],
  [[`a=1; ${PAST}; Max-Age=60`, "b=1; Expires=never"], "own=1; a=1; b=1"],
  [["a=1; Path=/", "a=; Path=/api; Max-Age=0"], "own=1; a=1"],
  [["a=near; Path=/api/chat", "a=far; Path=/"], "own=1; a=near"],
  [["a=1; Path=/admin", "b=1; Path=/ap"], "own=1"],
])("after %j, a request has the cookies %j", (lines, cookie) => {
  const jar = new CookieJar();
  jar.keep(lines);
  const request = { method: "GET", path: "/api/chat?q=1", headers: new Map([["cookie", "own=1"]]) };
  expect(jar.addTo(request).headers.get("cookie")).toBe(cookie);
});
