import { loopbackJudge, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const error = (status: number, message: string) =>
  Response.json({ error: { message } }, { status });
const noTemperature = () => error(400, "`temperature` is deprecated for this model.");

test.each([
  ["a refused temperature", noTemperature, 10, /remove temperature/],
  ["a quota of zero", () => error(429, "Quota exceeded, limit: 0"), 12, /no quota for this model/],
])("%s stops a model under test at the first request", async (_, reply, exitCode, message) => {
  const { env, requests } = await loopbackJudge(reply);
  const cwd = tempFolder({
    "prompt.md": "Name the capital.",
    "evaluation.yaml": {
      target: { prompt: "prompt.md", model: { temperature: 0 } },
      cases: [{ input: "France" }, { input: "Peru" }],
      expect: [{ contains: "Paris" }],
    },
  });
  const result = await teaEvaluate(["run", "--concurrency", "1"], { cwd, env });
  expect([result.exitCode, requests.length]).toEqual([exitCode, 1]);
  expect(result.stdout.replace(/\s+/g, " ")).toMatch(message);
  const later = await Promise.all(
    ["status", "score"].map((name) => teaEvaluate([name], { cwd, env })),
  );
  for (const { stdout, stderr } of [result, ...later]) {
    expect((stdout + stderr).includes("--resume")).toBe(exitCode === 12);
  }
});

test("a judge's refused temperature is a fault in its settings", async () => {
  const project = refundProject({ ...RUBRIC, judge: { temperature: 0 } });
  const judge = await withJudge(project, noTemperature);
  expect(await project.tea("run", "--concurrency", "1")).toMatchObject({ exitCode: 10 });
  expect(judge.requests).toHaveLength(1);
});
