import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, statesOf, withJudge } from "./run.fixtures.js";

const hasPython = spawnSync("python3", ["--version"]).status === 0;
const SCRIPT = { script: "checks.mjs:verdictOk" };
const CASES = [5, 100, 500].map((amount) => ({ id: `c${amount}`, input: String(amount) }));
const checksWith = (before = "") => `import { appendFileSync, existsSync } from "node:fs";
appendFileSync("runs.loads", "x");
export function verdictOk({ input, output }) {
  ${before}
  return { pass: output.startsWith("accepted") === Number(input) <= 100, reason: "the wrong verdict" };
}`;

function scriptProject(before?: string, changes = {}) {
  const project = refundProject({ cases: CASES, expect: [SCRIPT], ...changes });
  project.write({ "checks.mjs": checksWith(before), ".gitignore": "runs.*" });
  return project;
}

test.skipIf(!hasPython)(
  "the example fails one case, by its function's name and reason",
  async () => {
    const cwd = tempFolder();
    cpSync(join(repositoryRoot, "examples/scripts"), cwd, { recursive: true });
    const { exitCode, stdout } = await teaEvaluate(["run"], { cwd });
    expect(exitCode).toBe(2);
    expect(stdout).toMatch(/amount_ok[\s\S]*\$120 is over the limit of \$100/);
  },
);

test("a script is loaded once, stands beside a rubric, catches a defect, and is not run by score", async () => {
  const project = scriptProject("", { ...RUBRIC, expect: [SCRIPT, ...RUBRIC.expect] });
  await withJudge(project);
  const run = await project.tea("run");
  expect(run.exitCode).toBe(0);
  expect(statesOf(run)["lower-limit"]).toBe("caught");
  expect((await project.tea("score")).exitCode).toBe(0);
  expect(readFileSync(join(project.folder, "runs.loads"), "utf8")).toBe("x");
});

test("a script that does not load stops a run before any call", async () => {
  const project = scriptProject("}", { ...RUBRIC, expect: [SCRIPT, ...RUBRIC.expect] });
  const judge = await withJudge(project);
  const { exitCode, stdout } = await project.tea("run");
  expect([exitCode, project.calls(), judge.requests]).toEqual([10, [], []]);
  expect(stdout).toContain("SyntaxError");
});

test("a crash catches nothing, is shown whole, and is tried again unless the script was edited", async () => {
  const crash = `if (output === "declined 100" && existsSync("runs.broken")) throw new Error("${"long ".repeat(200)}THE-END");`;
  const project = scriptProject(crash);
  project.write({ "runs.broken": "" });
  const { exitCode, stdout, stderr } = await teaEvaluate(["run"], {
    cwd: project.folder,
    env: project.env,
  });
  const scored = await project.tea("score");
  const page = readFileSync(join(scored.json.runDirectory, "report.html"), "utf8");
  expect(exitCode).toBe(3);
  expect(statesOf(scored)["lower-limit"]).not.toBe("caught");
  for (const shown of [stdout + stderr, scored.stdout, page])
    expect(shown).toMatch(/THE-END[\s\S]*checks\.mjs:4/);

  const calls = project.calls();
  project.write({ "checks.mjs": checksWith() });
  expect((await project.tea("run", "--resume")).stdout).toContain("changed");
  project.write({ "checks.mjs": checksWith(crash) });
  rmSync(join(project.folder, "runs.broken"));
  expect((await project.tea("run", "--resume")).exitCode).toBe(0);
  expect(project.calls().slice(0, calls.length)).toEqual(calls);
});

test("a function sees a secret, its target cannot see it, and a held-out run repeats none of its words", async () => {
  const secret = "sk-4f9a8b7c6d5e4f3a2b1c";
  const cwd = tempFolder({
    "evaluation.yaml": {
      target: { command: "./agent.sh", env: ["SHOP_KEY"] },
      confinement: false,
      cases: [{ input: "-" }],
      expect: [{ script: "checks.mjs:ok" }],
    },
    "agent.sh": `#!/bin/sh\necho "$SHOP_KEY" *\n`,
    "checks.mjs": `export function ok({ output }) { throw new Error("saw " + output.length + " " + output); }`,
  });
  const env = { SHOP_KEY: secret };
  const { stdout } = await teaEvaluate(["run", "--json"], { cwd, env });
  expect(stdout).toContain("saw 32 [redacted] agent.sh");
  expect(stdout).not.toContain(secret);

  const heldOut = scriptProject(`throw new Error("TOP-SECRET");`, { heldOut: true, defects: [] });
  const run = await heldOut.tea("run");
  const page = readFileSync(join(run.json.runDirectory, "report.html"), "utf8");
  expect(run.exitCode).toBe(3);
  expect(run.stdout + run.stderr + page).not.toContain("TOP-SECRET");
});

test("a busy script ends with a run that is killed", async () => {
  const project = scriptProject(`appendFileSync("runs.pid", String(process.pid)); for (;;);`);
  const running = project.start("run");
  const file = join(project.folder, "runs.pid");
  await expect.poll(() => existsSync(file) && readFileSync(file, "utf8")).toMatch(/\d/);
  running.child.kill("SIGKILL");
  const state = () =>
    spawnSync("ps", ["-o", "stat=", "-p", readFileSync(file, "utf8")]).stdout.toString();
  await expect.poll(state).toMatch(/^Z|^$/);
});

test("a script that throws is given no rate, and its run is not offered as a baseline", async () => {
  const crash = `if (input !== "5") throw new Error("no");`;
  const project = scriptProject(crash, {
    defects: [],
    expect: [{ ...SCRIPT, minimumPassRate: 1 }],
  });
  const { stderr } = await project.tea("run");
  expect(stderr).toMatch(/1 of 3 +2 not scored, so no rate +100%, not decided/);
  expect((await project.tea("compare")).stderr).not.toContain("--accept");
});
