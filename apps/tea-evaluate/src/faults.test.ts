import { readFileSync } from "node:fs";
import { join } from "node:path";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const STACK_FRAME = /^\s+at /m;

test("a full disk stops the buying, and the run resumes once there is room", async () => {
  const cases = Array.from({ length: 60 }, (_, at) => ({ input: String(at) }));
  const project = refundProject({ ...RUBRIC, cases, defects: [] });
  const judge = await withJudge(project);
  const { folder: cwd, env } = project;

  const full = await teaEvaluate(["run"], { cwd, env, maxFileBytes: 40_000 });
  expect(full.exitCode).toBe(12);
  expect(full.stdout).toContain("EFBIG");
  expect(full.stderr).not.toMatch(STACK_FRAME);
  expect(judge.requests.length).toBeGreaterThan(4);
  expect(judge.requests.length).toBeLessThan(64);

  expect((await project.tea("run", "--resume")).json.verdict).toBe("PASS");
  const [inFlight, spotCheck] = [4, 4];
  expect(judge.requests.length).toBeLessThanOrEqual(64 + inFlight + spotCheck);
});

test("nothing is bought where no run can be stored", async () => {
  const project = refundProject(RUBRIC);
  const judge = await withJudge(project);
  project.write({ runs: "a file, where the folder should be" });
  const { exitCode, stderr } = await project.start("run");
  expect({ exitCode, requests: judge.requests }).toEqual({ exitCode: 12, requests: [] });
  expect(stderr).toContain("runs");
  expect(stderr).not.toMatch(STACK_FRAME);
});

test.each([
  ["hangs", "echo accepted; sleep 600", 12, "500ms"],
  ["floods its output", "yes accepted", 12, "30s"],
  ["forks and ends", 'sleep 600 & echo $! > "$CHILD"; echo accepted', 0, "30s"],
])("a target that %s", async (_, script, exitCode, timeout) => {
  const CHILD = join(tempFolder({ pid: "" }), "pid");
  const project = refundProject({
    target: { command: "sh wild.sh", env: ["CHILD"], timeout },
    cases: [{ input: "5", expect: { contains: "accepted" } }],
    defects: [],
  });
  project.write({ "wild.sh": script });
  Object.assign(project.env, { CHILD });
  const verdict = exitCode === 0 ? "PASS" : null;
  expect(await project.tea("run")).toMatchObject({ exitCode, json: { verdict } });

  const pid = Number(readFileSync(CHILD, "utf8"));
  if (pid) await expect.poll(() => isRunning(pid)).toBe(false);
});

/** A process that has ended may wait a while to be reaped. */
function isRunning(pid) {
  try {
    return !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
