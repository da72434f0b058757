import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  loopbackServer,
  repositoryRoot,
  tempFolder,
  tib,
  writeFiles,
} from "@plumbline/test-support";
import { expect, test } from "vitest";

const example = (name: string) => join(repositoryRoot, "examples/tib", name);
const lines = (stdout: string) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function packed() {
  const cwd = tempFolder();
  const inputs = ["--corpus", example("tickets.csv"), "--questions", example("questions.csv")];
  expect(await tib(["pack", ...inputs, "--output", "data"], { cwd })).toMatchObject({
    exitCode: 0,
  });
  const run = (command: string, flags: string[] = [], env = {}) =>
    tib(["run", "--data=data", "--output=out", "--command", command, ...flags], { cwd, env });
  return { cwd, run, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

test("the baseline agent finds the planted effects, and a damaged submission can be repaired", async () => {
  const { cwd, run, read } = await packed();
  const ran = await run(`node '${example("agent.mjs")}'`);
  expect(lines(ran.stdout).at(-1)).toEqual({ completed: 3, reused: 0, failed: 0 });
  expect(ran.stderr).toContain("Next: tib judge --data data --submissions out");
  const claim = (id: string) => JSON.parse(read(`out/${id}.json`)).findings[0].claim;
  expect(claim("by_plan")).toMatch(/export times out.*Enterprise/);
  expect(claim("over_time")).toMatch(/login code expired.*2025-01-01/);
  expect(claim("together")).toMatch(/charged twice.*card declined/);

  const valid = await tib(["validate", "--data=data", "--submission=out", "--json"], { cwd });
  expect(JSON.parse(valid.stdout).submissions.flatMap(({ hints }) => hints)).toEqual([]);

  const good = read("out/by_plan.json");
  writeFiles(cwd, {
    "out/by_plan.json": good.replace('"corpus_total_n": 300', '"corpus_total_n": 3'),
  });
  const invalid = await tib(["validate", "--data", "data", "--submission", "out"], { cwd });
  expect(invalid.exitCode).toBe(1);
  expect(lines(invalid.stdout).at(-1)).toEqual({ valid: 2, invalid: 1, missing: 0 });
  expect(invalid.stderr).toContain("is 3; it must be 300");
  const suggested = /Next: tib (.*)/.exec(invalid.stderr)[1].split(" ");
  expect(await tib(suggested, { cwd })).toMatchObject({ exitCode: 0 });
  expect(read("out/by_plan.json")).toBe(good);
  const piped = await tib(["complete", "--data", "data", "--draft", "-"], { cwd, input: good });
  expect(piped.stdout).toBe(good);
});

test("an agent gets no judge key, and an interrupt stops it and frees the folder", async () => {
  const { cwd, run, read } = await packed();
  const env = { JUDGE_API_KEY: "key-one", ALIAS: "key-one", OTHER: "key-two", KEPT: "mine" };
  const running = run("sh -c 'env > seen; touch started; sleep 60'", ["--key-env", "OTHER"], env);
  await expect.poll(() => existsSync(join(cwd, "started"))).toBe(true);
  running.child.kill("SIGINT");
  expect((await running).stdout).toBe("");
  expect(running.child.signalCode).toBe("SIGINT");
  expect(read("seen")).toContain("KEPT=mine");
  expect(read("seen")).not.toMatch(/key-(one|two)/);
  expect(readdirSync(join(cwd, "out"))).toEqual(["logs", "run.json"]);
});

test("download talks to HF_ENDPOINT with HF_TOKEN, or else the stored token", async () => {
  const tokens: unknown[] = [];
  const HF_ENDPOINT = await loopbackServer((request, response) => {
    tokens.push(request.headers.authorization);
    response.writeHead(403, { "x-error-code": "GatedRepo" }).end();
  });
  const env = { HF_ENDPOINT, HF_TOKEN: "t", HF_HOME: tempFolder({ token: "stored" }) };
  const result = await tib(["download", "--output", tempFolder()], { env });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("is gated") });
  await tib(["download", "--output", tempFolder()], { env: { ...env, HF_TOKEN: "" } });
  expect(tokens).toEqual(["Bearer t", "Bearer stored"]);
});

test.each([
  [2, "required option '--data <dir>'", "verify"],
  [2, "It must be i/n", "run --data d --command c --output o --shard 3/2"],
  [1, "is for legacy tasks", "validate --data d --submission s --difficulty hard"],
  [1, "d: no such folder", "verify --data d"],
])("exit %i says: %s", async (exitCode, message, args) => {
  const result = await tib(args.split(" "), { cwd: tempFolder() });
  expect(result).toMatchObject({ exitCode, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("with --json a failure is one object too", async () => {
  const { stdout } = await tib(["verify", "--data", "d", "--json"], { cwd: tempFolder() });
  expect(JSON.parse(stdout)).toMatchObject({ problems: [{ file: "d" }] });
});
