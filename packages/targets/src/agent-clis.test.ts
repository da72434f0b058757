import { symlinkSync } from "node:fs";
import { tempFolder } from "@plumbline/test-support";
import { expect } from "vitest";
import {
  command,
  confinedTest,
  open,
  printed,
  program,
  project,
  shell,
  testBothWays,
} from "./project.fixtures.js";

const ACCESS = "made-up-access-token";
const login = (expiresAt: number) =>
  JSON.stringify({
    claudeAiOauth: { accessToken: ACCESS, refreshToken: "made-up-refresh-token", expiresAt },
  });
const lending = (env: object, rest = {}) =>
  open(project({}, shell({ login: "claude", ...rest }), { confined: true }), { env });
const skillRunBy = (agent: string, rest = {}) =>
  command(
    program(
      ["tea-skill-runner", "--skill-root", ".", "--agent", agent, "--agent-cmd", "./agent"],
      rest,
    ),
    { skillRunner: true },
  );

confinedTest("a login is lent as its access token alone, which is redacted", async () => {
  const CLAUDE_CONFIG_DIR = tempFolder({ ".credentials.json": login(Date.now() + 3_600_000) });
  const testbed = await lending({ HOME: tempFolder(), CLAUDE_CONFIG_DIR });
  const script = `[ $CLAUDE_CODE_OAUTH_TOKEN = ${ACCESS} ] && echo $CLAUDE_CODE_OAUTH_TOKEN
ls -A ~; ls -A ${CLAUDE_CONFIG_DIR}; env | grep -c refresh`;
  expect(await printed(testbed, script)).toBe("[redacted]\n0");
});

confinedTest("an expired login is no behaviour of the target's, unless it has a key", async () => {
  const HOME = tempFolder({ ".claude/.credentials.json": login(1) });
  await expect(printed(await lending({ HOME }), "true")).rejects.toThrow("claude setup-token");
  const withKey = await lending(
    { HOME, ANTHROPIC_API_KEY: "k" },
    { environmentKeys: ["ANTHROPIC_API_KEY"] },
  );
  expect(await printed(withKey, 'echo "<$CLAUDE_CODE_OAUTH_TOKEN>"')).toBe("<>");
});

confinedTest("a skill's custom agent gets the login only when it is lent", async () => {
  const HOME = tempFolder({ ".claude/.credentials.json": login(Date.now() + 3_600_000) });
  const files = { "SKILL.md": "", agent: '#!/bin/sh\necho "<$CLAUDE_CODE_OAUTH_TOKEN>"' };
  const seen = async (rest) =>
    printed(
      await open(project(files, skillRunBy("custom", rest), { confined: true }), { env: { HOME } }),
      "Hi",
    );
  expect([await seen({ login: "claude" }), await seen({})]).toEqual(["<[redacted]>", "<>"]);
});

testBothWays("a skill's agent can read the host's certificates", async (confined) => {
  const folder = tempFolder({ "ca.pem": "trusted\n", "key.pem": "" });
  const env = { NODE_EXTRA_CA_CERTS: "", SSL_CERT_FILE: `${folder}/ca.pem`, CODEX_HOME: "/mine" };
  const agent = `#!/bin/sh
echo '{"type":"item.completed","item":{"type":"agent_message","text":"'$(cat $SSL_CERT_FILE; ls ${folder}) $CODEX_HOME'"}}'
echo '{"type":"turn.completed"}'`;
  const loaded = project({ "SKILL.md": "", agent }, skillRunBy("codex"), { confined });
  expect(await printed(await open(loaded, { env }), "Hi")).toBe(
    confined ? "trusted ca.pem" : "trusted ca.pem key.pem /mine",
  );
});

confinedTest("a standalone codex has its helpers, and none of the folder around it", async () => {
  const HOME = tempFolder({
    ".codex/auth.json": "",
    ".codex/release/codex-package.json": "",
    ".codex/release/bin/codex": `#!/bin/sh\ncd $(dirname $(readlink $0)); echo $(ls . ../..)`,
    ".codex/release/bin/helper": "",
    ".local/bin/other": "",
  });
  symlinkSync(`${HOME}/.codex/release/bin/codex`, `${HOME}/.local/bin/codex`);
  const env = { HOME, PATH: `${HOME}/.local/bin:${process.env.PATH}` };
  const testbed = await open(project({}, command(program(["codex"])), { confined: true }), { env });
  expect(await printed(testbed, "")).toBe(".: codex helper ../..: release");
});

confinedTest(
  "a CLI from npm has the packages beside it, and none of the folder around them",
  async () => {
    const tools = tempFolder({
      ".npmrc": "",
      "node_modules/@maker/cli/bin/cli.js": `#!/usr/bin/env node
console.log(require("@maker/cli-linux"), ...require("fs").readdirSync(__dirname + "/../../../.."))`,
      "node_modules/@maker/cli-linux/index.js": 'module.exports = "native"',
    });
    const bin = tempFolder();
    symlinkSync(`${tools}/node_modules/@maker/cli/bin/cli.js`, `${bin}/cli`);
    const env = { PATH: `${bin}:${process.env.PATH}` };
    const testbed = await open(project({}, command(program(["cli"])), { confined: true }), { env });
    expect(await printed(testbed, "")).toBe("native node_modules");
  },
);
