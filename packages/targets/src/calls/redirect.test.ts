import { expect, test } from "vitest";
import { redirected, withCookies } from "./redirect.js";

function follow(line: string, status: number, location: string): string {
  const [method, path] = line.split(" ");
  const body = method === "GET" ? undefined : Buffer.from("input");
  const [from, to] = [path, location].map((one) => new URL(one, "http://app"));
  const { next, losesInput } = redirected(
    { method, path, headers: new Map(), body },
    status,
    from,
    to,
  );
  return losesInput ? "lost" : [next.method, next.path, next.body].filter(Boolean).join(" ");
}

test.each([
  ["POST /ask", 301, "/elsewhere", "POST /elsewhere input"],
  ["POST /ask", 302, "/ask/", "POST /ask/ input"],
  ["POST /ask/", 303, "/ask", "POST /ask input"],
  ["POST /v1/answer", 302, "/v2/answer", "POST /v2/answer input"],
  ["POST /ask", 303, "/api/ask", "POST /api/ask input"],
  ["PUT /ask", 302, "/elsewhere", "PUT /elsewhere input"],
  ["GET /ask?q=fee", 301, "/ask/", "GET /ask/?q=fee"],
  ["GET /ask?q=fee", 307, "/find?lang=en", "GET /find?lang=en&q=fee"],
  ["GET /ask?q=fee", 302, "/find?text=fee", "GET /find?text=fee"],
  ["GET /ask?q=a+fee", 301, "/topics/a%20fee", "GET /topics/a%20fee"],
])("%s that has moved (%i to %s) takes its input along", (line, status, location, next) => {
  expect(follow(line, status, location)).toBe(next);
});

test.each([
  ["POST /ask", 303, "/anywhere"],
  ["POST /ask", 302, "/result"],
  ["POST /ask", 302, "/ask"],
  ["POST /messages", 302, "/threads/41/messages"],
  ["POST /ask", 302, "/show?id=7"],
  ["GET /ask?q=fee", 302, "/answers/9"],
])("%s that is answered %i fetches its result at %s", (line, status, location) => {
  expect(follow(line, status, location)).toBe(`GET ${location}`);
});

test.each([
  ["POST /ask", 302, "/"],
  ["POST /ask", 302, "/ask-v2"],
  ["POST /ask", 302, "/home?lang=en"],
  ["POST /ask", 303, "/accounts/login?next=/ask"],
  ["POST /ask", 307, "/sign-in"],
  ["GET /ask?q=fee", 302, "/welcome"],
  ["GET /ask?q=fee&lang=en", 301, "/ask?lang=en"],
  ["GET /ask/fee", 302, "/"],
])("%s loses its input by a %i to %s", (line, status, location) => {
  expect(follow(line, status, location)).toBe("lost");
});

test("a cookie that a redirect sets joins those of the request", () => {
  const request = { method: "GET", path: "/", headers: new Map([["cookie", "a=1; b=2"]]) };
  expect(withCookies(request, ["b=3; Path=/", "c=4"]).headers.get("cookie")).toBe("a=1; b=3; c=4");
});
