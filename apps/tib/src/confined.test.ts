import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

const example = (name: string) => join(repositoryRoot, "examples/tib", name);

async function packed(files = {}) {
  const cwd = tempFolder(files);
  const inputs = ["--corpus", example("tickets.csv"), "--questions", example("questions.csv")];
  await tib(["pack", ...inputs, "--output", "data"], { cwd });
  const run = (flags: string[], env = {}) =>
    tib(["run", "--data=data", "--output=out", "--limit=1", ...flags], { cwd, env });
  return { cwd, run, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

test("an agent runs confined in the working directory, and the report says so", async ({
  skip,
}) => {
  const { cwd, run, read } = await packed({
    ".env": "JUDGE_API_KEY=made-up-judge-1",
    "agent.mjs": `const reason = Object.keys(process.env).filter((name) => /^(JUDGE|MY|OPENAI)_/.test(name));
      console.log(JSON.stringify({ findings: [], abstention_reason: reason.sort().join() }));`,
  });
  const env = {
    JUDGE_API_KEY: "made-up-judge-1",
    MY_KEY: "made-up-2",
    MY_TOKEN: "made-up-3",
    OPENAI_API_KEY: "made-up-4",
  };
  const flags = ["--confine=.", "--network=localhost:9", "--env=MY_KEY", "--complete"];
  const { exitCode, stderr } = await run([...flags, "--command=node agent.mjs"], env);
  if (stderr.includes("cannot confine")) skip(stderr);
  expect(exitCode).toBe(0);
  expect(stderr).toContain("Hidden from the agent: .env, data");
  expect(JSON.parse(read("out/by_plan.json")).abstention_reason).toBe("MY_KEY,OPENAI_API_KEY");
  await tib(["evaluate", "--data=data", "--submissions=out", "--output=report.json"], { cwd });
  expect(JSON.parse(read("report.json")).run).toMatchObject({
    confined: true,
    network: ["localhost:9"],
  });
});

test("the command to repeat has no key, and --network needs --confine", async () => {
  const { run } = await packed();
  const failed = await run(["--command", "false --token 'made up 1'"]);
  expect(failed.stderr).toMatch(/Next: tib run .*--token .*\[redacted\]/);
  expect(await run(["--command=false", "--network=localhost:9"])).toMatchObject({ exitCode: 2 });
});
