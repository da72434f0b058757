import { expect, test } from "vitest";
import { casesOf, refusalOf } from "../load.fixtures.js";

const FILES = { "checks.py": "" };
const evaluationWith = (expect, more = {}) => ({
  target: "recorded",
  cases: [{ output: "yes", ...more }],
  expect,
});

test("a script is called by its function's name, and may read any column", async () => {
  const written = [
    { script: "checks.py:ok" },
    { not: { script: "./checks.py:rude" }, minimumPassRate: 0.5 },
  ];
  const [{ expectations }] = await casesOf(
    evaluationWith(written, { limit: 1, expected: {} }),
    FILES,
  );
  expect(expectations).toMatchObject([
    { id: "ok", description: "ok", file: "checks.py", name: "ok" },
    { id: "rude", description: "not rude", file: "checks.py", negated: true, minimumPassRate: 0.5 },
  ]);
});

test.each([
  [{ script: "checks.py" }, {}, "expect.script: must name a file and a function in it"],
  [{ script: "checks.rb:ok" }, {}, "the file may be .py, .js"],
  [{ script: "gone.py:ok" }, {}, "[missing-file] expect.script: gone.py does not exist"],
  [{ script: "checks.py:ok", path: "a" }, {}, "takes no other check beside it"],
  [{ script: "checks.py:ok", not: { contains: "a" } }, {}, "takes no other check beside it"],
  [{ script: "checks.py:ok" }, { contains: "a" }, "it belongs under expect"],
  [{ script: "checks.py:ok" }, { script: "checks.py:other" }, "it belongs under expect"],
  [{ script: "checks.py:ok" }, { exepct: [{ contains: "a" }] }, "did you mean expect?"],
])("%j with the columns %j is refused", async (written, columns, message) => {
  expect(await refusalOf(evaluationWith(written, columns), FILES)).toContain(message);
});

test.each([
  { command: "python3 ./checks.py" },
  { mcp: { command: "python3 checks.py", tool: "ask" } },
])("a script that is also the target %j is refused", async (target) => {
  const evaluation = { target, cases: [{ input: "a" }], expect: { script: "checks.py:ok" } };
  expect(await refusalOf(evaluation, FILES)).toContain("runs checks.py, which is also a script");
});
