import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const answering = (word, ...inputs) =>
  inputs.map((input) => ({ input, expect: { contains: word } }));

test("the latest outputs meet new checks and rubrics, and the target is not called", async () => {
  const project = refundProject();
  expect((await project.tea("run", "--reuse-outputs")).exitCode).toBe(64);
  const first = await project.tea("run");
  const calls = project.calls().length;
  const judge = await withJudge(project);
  project.write({ "limit.txt": "1000" });

  project.edit({
    ...RUBRIC,
    cases: [...answering("declined", "500"), ...answering("accepted", "5")],
  });
  const again = await project.tea("run", "--reuse-outputs");
  expect(again.json).toMatchObject({ verdict: "PASS", probes: [{ probeId: "clean" }] });
  expect(again.stderr).toContain(first.json.invocationId);
  expect(judge.requests).toHaveLength(4 + 2);
  expect((await project.tea("compare", "--accept")).exitCode).toBe(10);

  project.edit({ cases: answering("declined", "100") });
  expect((await project.tea("run", "--reuse-outputs")).exitCode).toBe(2);
  expect((await project.tea("run", "--reuse-outputs", "--dry-run")).json.targetCalls).toBe(0);

  project.edit({ cases: answering("accepted", "5", "6") });
  const lacking = await project.tea("run", "--reuse-outputs");
  expect(lacking.exitCode).toBe(64);
  expect(lacking.json.error).toContain("no outputs to reuse for case-2:");
  expect(project.calls()).toHaveLength(calls);
});

test("what redaction hid in stored outputs passes no new check", async () => {
  const target = { command: "sh bot.sh", env: ["SHOP_TOKEN"] };
  const expecting = (expectation) => ({
    target,
    defects: [],
    cases: [{ input: "Hi", expect: expectation }],
  });
  const project = refundProject(expecting({ contains: "wrote" }));
  project.write({ "bot.sh": 'echo "$SHOP_TOKEN" >&2; echo "I wrote $PWD/notes.txt"' });
  project.env.SHOP_TOKEN = "tok-0123456789";
  expect((await project.tea("run")).exitCode).toBe(0);

  project.edit(expecting({ matches: " /\\w+/", not: true }));
  expect((await project.tea("run", "--reuse-outputs")).exitCode).toBe(2);
  const inLog = {
    op: "containment",
    operands: [{ pointer: "/interactions/call/stderr" }, { literal: "tok-" }],
  };
  project.edit(expecting({ check: { op: "not", operands: [inLog] } }));
  expect((await project.tea("run", "--reuse-outputs")).exitCode).toBe(64);
});
