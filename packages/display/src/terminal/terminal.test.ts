import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTerminal, status, styled } from "../index.js";

function screen({ isTTY = false, columns = undefined, env = {}, json = false } = {}) {
  const seen = { stdout: "", stderr: "" };
  const stream = (name) => ({ isTTY, columns, write: (text) => (seen[name] += text) });
  return {
    seen,
    ...createTerminal({ stdout: stream("stdout"), stderr: stream("stderr"), env, json }),
  };
}

function fakeClock() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
}

const HOSTILE = "\x1b]0;title\x07\x1b[2J\rover\x9b1m\u202eright\u2066";

test.each([
  [{ isTTY: true }, "\x1b[32m✓\x1b[0m"],
  [{ isTTY: true, env: { NO_COLOR: "" } }, "\x1b[32m✓\x1b[0m"],
  [{ isTTY: true, env: { NO_COLOR: "1" } }, "✓ PASS\n"],
  [{ isTTY: true, env: { TERM: "dumb" } }, "✓ PASS\n"],
  [{ isTTY: false }, "✓ PASS\n"],
])("colour follows the stream and the environment: %j", (options, start) => {
  const { seen, out } = screen(options);
  out.line(status("good", "PASS"));
  expect(seen.stdout.slice(0, start.length)).toBe(start);
});

test("no way of printing lets a control character through", () => {
  const { seen, out, progress } = screen();
  for (const print of [out.line, out.paragraph, out.heading, out.warning])
    print(styled("bad", [HOSTILE]));
  out.list([HOSTILE]);
  out.table([HOSTILE], [[HOSTILE]]);
  out.closing({
    tone: "bad",
    result: HOSTILE,
    summary: HOSTILE,
    items: [HOSTILE],
    facts: [[HOSTILE, HOSTILE]],
    next: HOSTILE,
  });
  progress(HOSTILE).finish();
  expect(seen.stdout).toContain("\\u001b[2J");
  expect((seen.stdout + seen.stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test("under --json, stdout holds the result alone, and it parses to what was given", () => {
  const { seen, out, json } = screen({ json: true });
  out.line("for people");
  json({ note: HOSTILE });
  expect(JSON.parse(seen.stdout)).toEqual({ note: HOSTILE });
  expect(seen.stdout.trim()).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(seen.stderr).toBe("for people\n");

  const plain = screen();
  plain.json({ verdict: "PASS" });
  expect(plain.seen.stdout).toBe("");
});

test("a table lines up wide characters and wraps its widest column", () => {
  const { seen, out } = screen({ columns: 32 });
  out.table(
    ["Case", { title: "n", align: "right" }, "Note"],
    [
      ["返金", 100, "The judge named two verdicts."],
      ["cafe\u0301", 4, ""],
    ],
  );
  expect(seen.stdout).toBe(
    [
      "Case    n  Note",
      "返金  100  The judge named two",
      "           verdicts.",
      "cafe\u0301    4",
      "",
    ].join("\n"),
  );
});

test("any table fits 80 columns and loses no text", () => {
  const cell = fc.string({ maxLength: 120, size: "max" });
  const visible = (text) => [...text.replace(/\s/g, "")].sort();
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell, cell, cell), { maxLength: 3 }), (rows) => {
      const { seen, out } = screen();
      out.table(["", "", "", ""], rows);
      expect(seen.stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
      expect(visible(seen.stdout)).toEqual(visible(rows.flat().join("")));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a command closes with its result, five items and a command that is not wrapped", () => {
  const { seen, out } = screen({ columns: 30 });
  out.closing({
    tone: "bad",
    result: "FAIL",
    summary: "7 cases fail.",
    items: ["one whose reason needs a second line", "b", "c", "d", "e", "f", "g"],
    facts: [["Report", "runs/2026-12-31-first/report.html"]],
    next: "tea-evaluate run examples/refund --resume",
  });
  expect(seen.stdout).toBe(`
✗ FAIL  7 cases fail.
  - one whose reason needs a
    second line
  - b
  - c
  - d
  - e
  and 2 more

Report  runs/2026-12-31-first/report.html

Next: tea-evaluate run examples/refund --resume
`);
});

test("off a terminal, progress is a few appended lines, and reused work does not flatter the time left", () => {
  fakeClock();
  const { seen, progress } = screen();
  const judging = progress("Judging", 100);
  for (let done = 1; done <= 60; done++)
    judging.update({ done, reused: 50, retries: 1, tokens: 12_345 });
  vi.advanceTimersByTime(5000);
  judging.update({ done: 100, retries: undefined });
  judging.finish();
  judging.finish();
  vi.advanceTimersByTime(60_000);
  expect(seen.stderr).toBe(`Judging 60/100, 20s left, 1 retry, 12.3k tokens, 50 reused
Judging 100/100, 5s, 1 retry, 12.3k tokens, 50 reused
`);
});

test.each([
  [{ cause: "rate-limit", ms: 41_200 }, "waiting for a rate limit (42s)"],
  [{ cause: "rate-limit", ms: 100 }, "1s left, waiting for a rate limit"],
  [{ cause: "retry", ms: 7000 }, "waiting to retry (7s)"],
  [{ cause: "slow-requests", count: 3, ms: 5000 }, "waiting for 3 slow requests (5s)"],
  [null, "1s left"],
] as const)("progress says what it waits for: %j", (waiting, words) => {
  fakeClock();
  const { seen, progress } = screen();
  const judging = progress("Judging", 100);
  judging.update({ done: 97, waiting: { cause: "retry", ms: 1 } });
  judging.update({ waiting });
  vi.advanceTimersByTime(5000);
  expect(seen.stderr).toBe(`Judging 97/100, ${words}\n`);
});

test("an estimate that has long passed gives way to how long nothing has finished", () => {
  fakeClock();
  const { seen, progress } = screen();
  progress("Judging", 100).update({ done: 97 });
  vi.advanceTimersByTime(45_000);
  expect(seen.stderr.split("\n").at(-2)).toBe("Judging 97/100, nothing finished for 45s");
});

test("on a terminal, progress is one line that fits and makes way for other output", () => {
  fakeClock();
  const { seen, err, progress } = screen({ isTTY: true, columns: 14 });
  progress("Judging", 10).update({ done: 1, tokens: 500 });
  vi.advanceTimersByTime(100);
  err.line("a result");
  expect(seen.stderr).toBe("\r\x1b[2KJudging 1/10,\r\x1b[2Ka result\n");
});
