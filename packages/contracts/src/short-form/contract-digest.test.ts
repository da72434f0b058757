import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { loadEvaluation } from "../load-evaluation.js";

const url = "http://127.0.0.1:1/x";

test.each([
  [{ command: "node a.js" }, { contains: "{{input}}" }, "4be2e47b5cbc"],
  [{ command: "node a.js", env: ["TOKEN"] }, { not: true, exitCode: 3 }, "fc78c79d5284"],
  [{ http: { url: url, answer: "a" } }, { not: true, matches: "x", path: "b" }, "b1346b455930"],
  [{ http: { url: url, answer: "a" } }, { status: 404, contains: "x" }, "be8436364883"],
  [
    { mcp: { command: "node a.js", tool: "t", arguments: { q: "{{input}}" } } },
    { not: true, contains: "x", path: "b" },
    "de83c4181ba9",
  ],
])("%j with %j has the digest that the first release gave it", async (target, check, start) => {
  const evaluator = { kind: "records", records: "records" };
  const file = { target, evaluator, cases: [{ input: "q" }], expect: [check] };
  const { evaluation } = await loadEvaluation(tempFolder({ "evaluation.yaml": file, "a.js": "" }));
  expect(evaluation.evaluator.contractDigest).toMatch(`sha256:${start}`);
});
