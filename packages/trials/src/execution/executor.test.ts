import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { exitCodeOfRun } from "@plumbline/runs";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test, vi } from "vitest";
import { resumeRun, runEvaluation } from "../run/run-evaluation.js";

/** It looks generated, so it is redacted, but an answer may hold it. */
const SECRET = "x7Kq92mZp4Lw81Rt";

/** Each function logs its call. `fragile` throws while the file `broken` exists, and waits with `slow`. */
const CHECKS = `
  import { appendFileSync, existsSync } from "node:fs";
  const log = (text) => appendFileSync(process.env.OUTSIDE + "/calls", text + "\\n");
  export function steady({ output }) {
    log("steady: " + output);
    return true;
  }
  export function fragile({ output }) {
    log("fragile: " + output);
    if (existsSync(process.env.OUTSIDE + "/broken")) throw new Error("cannot read " + output);
    if (existsSync(process.env.OUTSIDE + "/slow")) return new Promise((end) => setTimeout(end, 60_000));
    return true;
  }`;

const GRADER = `#!/bin/sh
  echo "command: $(grep -c '${SECRET}')" >> "$OUTSIDE/calls"
  [ -e "$OUTSIDE/down" ] && exit 1
  echo '{"rows": [{"key": "greets", "outcome": "pass", "observationIds": ["trial-1-call"]}]}'`;

const TONE = {
  question: "Is it kind?",
  levels: { 0: "No.", 1: "Yes." },
  labels: [
    { level: 1, response: "kind" },
    { level: 0, response: "rude" },
  ],
};

const SCRIPTS = [{ script: "checks.mjs:steady" }, { script: "checks.mjs:fragile" }];

/** One case with a check and two scripts, whose target runs `script`. */
async function project(script, settings, files = {}) {
  const outside = tempFolder();
  const log = join(outside, "calls");
  const folder = tempFolder({
    "evaluation.yaml": {
      target: { command: "./target.sh", env: ["OUTSIDE", "TENANT"] },
      confinement: false,
      cases: [{ input: "Hi" }],
      scripts: { env: ["OUTSIDE"] },
      ...settings,
    },
    "target.sh": `#!/bin/sh\necho target >> "$OUTSIDE/calls"\n${script}`,
    "checks.mjs": CHECKS,
    ...files,
  });
  const judge = await loopbackJudge(({ user }) => {
    const score = Number(!user.includes('"rude"'));
    return { scores: [{ rubricId: "tone", criterionId: "tone", note: "", score }] };
  });
  const env = { PATH: process.env.PATH, OUTSIDE: outside, TENANT: SECRET, ...judge.env };
  /** The exit code, and the calls that it took. */
  const counting = async (work) => {
    rmSync(log, { force: true });
    const before = judge.requests.length;
    const { directory, ...run } = await work();
    return {
      exit: exitCodeOfRun(run),
      calls: existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").sort() : [],
      requests: judge.requests.slice(before).map(({ user }) => user),
      journal: readFileSync(join(directory, "trials.jsonl"), "utf8"),
    };
  };
  return {
    run: (more) =>
      counting(async () => runEvaluation(await loadEvaluation(folder), { env, ...more })),
    resume: () => counting(() => resumeRun(folder, { env })),
    hasCalled: (name) => existsSync(log) && readFileSync(log, "utf8").includes(name),
    add: (name) => writeFiles(outside, { [name]: "" }),
    remove: (name) => rmSync(join(outside, name)),
  };
}

const WITH_RUBRIC = {
  expect: [{ contains: "hello" }, { rubric: "tone" }, ...SCRIPTS],
  rubrics: { tone: TONE },
};

test("a resumed run repeats only the scorer that failed", async () => {
  const { run, resume, add, remove } = await project("echo hello", WITH_RUBRIC);
  add("broken");
  expect(await run()).toMatchObject({
    exit: 3,
    calls: ["fragile: hello", "steady: hello", "target"],
  });
  remove("broken");
  expect(await resume()).toMatchObject({ exit: 0, calls: ["fragile: hello"], requests: [] });
});

test("a script reads the real answer, and is never given the redacted one", async () => {
  const { run, resume, add, remove } = await project('echo "hello $TENANT"', WITH_RUBRIC);
  add("broken");
  const { exit, calls, requests, journal } = await run();
  expect({ exit, calls }).toEqual({
    exit: 3,
    calls: [`fragile: hello ${SECRET}`, `steady: hello ${SECRET}`, "target"],
  });
  expect(journal + requests.join()).not.toContain(SECRET);
  expect(journal).toMatch(/cannot read hello \[redacted\].*--resume cannot score it again/);

  remove("broken");
  expect(await resume()).toMatchObject({ exit: 3, calls: [], requests: [] });
  await expect(run({ reuseOutputs: true })).rejects.toThrow("no outputs to reuse");
});

test("what scripts said of the real answer outlasts a command evaluator that is down", async () => {
  const { run, resume, add, remove } = await project(
    'echo "hello $TENANT"',
    {
      expect: [{ contains: SECRET }, { id: "greets", contains: "hello" }, ...SCRIPTS],
      evaluator: { kind: "command", command: "evaluator/grade.sh", environmentKeys: ["OUTSIDE"] },
    },
    {
      "evaluator/grade.sh": GRADER,
      "evaluator/mapping.json": { keys: { greets: { oracleId: "greets" } } },
    },
  );
  add("down");
  const { exit, calls } = await run();
  expect([exit, calls.filter((call) => !call.startsWith("command")).length]).toEqual([12, 3]);
  remove("down");
  expect(await resume()).toMatchObject({ exit: 0, calls: ["command: 0"] });
});

test("a call that failed goes to no script and no judge, also on resume", async () => {
  const { run, resume } = await project("echo hello; exit 1", WITH_RUBRIC);
  const { exit, calls, requests } = await run();
  expect({ exit, calls }).toEqual({ exit: 2, calls: ["target"] });
  expect(requests).toHaveLength(TONE.labels.length);
  expect(await resume()).toMatchObject({ exit: 2, calls: [], requests: [] });
});

test.for([
  { said: "hello", again: [] },
  { said: `hello ${SECRET}`, again: ["target"] },
])("after an interruption in a script, $said is scored as it was said", async ({ said, again }) => {
  const script = `echo "${said.replace(SECRET, "$TENANT")}"`;
  const { run, resume, add, remove, hasCalled } = await project(script, { expect: SCRIPTS });
  const controller = new AbortController();
  add("slow");
  const running = run({ signal: controller.signal });
  await vi.waitUntil(() => hasCalled("fragile"), { timeout: 30_000 });
  controller.abort();
  await running;
  remove("slow");
  const calls = [`fragile: ${said}`, `steady: ${said}`, ...again];
  expect(await resume()).toMatchObject({ exit: 0, calls });
});
