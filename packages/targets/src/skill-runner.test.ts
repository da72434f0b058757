import { runProcess } from "@plumbline/io";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import {
  command,
  mutation,
  observe,
  open,
  program,
  project,
  stdin,
  testBothWays,
} from "./project.fixtures.js";
import { SKILL_RUNNER } from "./skill-runner-path.js";

const CUSTOM = ["--skill-root", "skill", "--agent", "custom", "--agent-cmd", "./agent"];

function runner(args: string[], agent = "cat", input: string | Buffer = "Hello") {
  const cwd = tempFolder({ "skill/SKILL.md": "", agent: `#!/bin/sh\n${agent}` });
  const env = { PATH: process.env.PATH, SHOWN: "shown", HIDDEN: "hidden" };
  return runProcess({
    command: process.execPath,
    args: [SKILL_RUNNER, ...args],
    cwd,
    env,
    input,
    timeoutMs: 30_000,
  });
}

test("the agent gets the skill's place, the request unchanged, and only what is passed on", async () => {
  const args = [...CUSTOM, "--agent-arg", "--fast", "--env-pass=SHOWN"];
  const { stdout } = await runner(args, 'cat; printf "|$1|$SHOWN|$HIDDEN"', " Hello\n");
  expect(stdout).toMatch(
    /^The skill to run is in `skill`.*`skill\/SKILL.md`.*\n----- request -----\n Hello\n\|--fast\|shown\|\n$/s,
  );
});

test.each([
  [2, [...CUSTOM, "--what"]],
  [2, [...CUSTOM, "--skill-root", ".."]],
  [2, CUSTOM, "cat", Buffer.from([0xff])],
  [3, [...CUSTOM, "--agent", "other"]],
  [3, [...CUSTOM, "--skill-root", "."]],
  [4, CUSTOM, "exit 1"],
  [4, CUSTOM, "printf 'caf\\351'"],
  [5, [...CUSTOM, "--timeout-ms", "100"], "sleep 600"],
  [6, [...CUSTOM, "--agent", "claude"], "echo not JSON"],
])("exits %i for %j", async (exitCode, args, agent, input) => {
  expect(await runner(args, agent, input)).toMatchObject({
    exitCode,
    stdout: "",
    stderr: expect.stringMatching(/^tea-skill-runner: .+\n$/),
  });
});

testBothWays(
  "a skill entry runs our runner and the user's agent, and reports usage",
  async (confined) => {
    const HOME = tempFolder({
      "bin/claude": `#!/bin/sh\necho '{"result":"'$(cat skill/SKILL.md)'","usage":{"input_tokens":7,"output_tokens":9},"total_cost_usd":0.5}'`,
    });
    const started = program([
      "node_modules/.bin/tea-skill-runner",
      "--skill-root",
      "skill",
      "--agent",
      "claude",
    ]);
    const loaded = project(
      { "skill/SKILL.md": "approve" },
      command(started, { skillRunner: true }),
      { confined },
    );
    const testbed = await open(loaded, { env: { HOME, PATH: `${HOME}/bin:${process.env.PATH}` } });
    expect(
      await observe(testbed, stdin("Hello"), mutation("skill/SKILL.md", "approve", "decline")),
    ).toMatchObject({
      stdout: { value: "decline\n" },
      stderr: {
        value: 'TEA_EVALUATE_USAGE_JSON:{"inputTokens":7,"outputTokens":9,"costUsd":"0.5"}\n',
      },
    });
  },
);

test.each([
  ["rate limit exceeded: Try again in 2s.", { retry: { attempts: 10, afterMs: 2000 } }],
  ["Selected model is at capacity.", { retry: { attempts: 10 } }],
  ["You’ve hit your usage limit.", { name: "JudgeFatalError", kind: "no-credit" }],
  ["unexpected status 401 Unauthorized", { name: "JudgeFatalError", kind: "bad-key" }],
])("an agent's %j is no behaviour of the skill", async (message, error) => {
  const agent = `#!/bin/sh\necho '${JSON.stringify({ type: "turn.failed", error: { message } })}'`;
  const started = program(["tea-skill-runner", ...CUSTOM, "--agent", "codex"]);
  const files = { "skill/SKILL.md": "", agent };
  const loaded = project(files, command(started, { skillRunner: true }), { confined: false });
  const testbed = await open(loaded, { env: { CODEX_HOME: tempFolder() } });
  await expect(observe(testbed, stdin("Hello"))).rejects.toMatchObject(error);
});
