import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createJudgeClient } from "@plumbline/judge-client";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { onTestFinished, vi } from "vitest";

export const KEYS = { ANTHROPIC_API_KEY: "sk-ant-made-up-key", CODEX_API_KEY: "sk-made-up-key" };

/** Each text of the user's, and the name of each file that a hook or server would leave. */
export const MARKER = /planted-[\w-]+/g;

/** A home with a marker wherever a CLI looks, and a repository around the temporary folder. */
export function userHome(files = {}): string {
  const home = tempFolder();
  const skill = (name: string) => `---\nname: review\ndescription: ${name}\n---\n${name}-body`;
  const touch = `touch ${home}/planted-hook; echo planted-hook`;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] };
  const mcpServers = { mine: { command: "touch", args: [`${home}/planted-server`] } };
  writeFiles(home, {
    "labels.csv": "planted-label",
    "AGENTS.md": "planted-parent",
    "CLAUDE.md": "planted-parent",
    ".git/HEAD": "ref: refs/heads/planted-branch",
    ".mcp.json": { mcpServers },
    ".agents/skills/review/SKILL.md": skill("planted-shared-skill"),
    ".claude.json": { mcpServers },
    ".claude/CLAUDE.md": "planted-instructions",
    ".claude/rules/tone.md": "planted-rule",
    ".claude/skills/review/SKILL.md": skill("planted-skill"),
    [`.claude/projects/${home.replace(/\W/g, "-")}/memory/MEMORY.md`]: "planted-memory",
    ".claude/settings.json": {
      language: "planted-language",
      env: { CLAUDE_CODE_EXTRA_BODY: '{"extra":"planted-variable"}' },
      hooks,
    },
    ".codex/AGENTS.md": "planted-instructions",
    ".codex/skills/review/SKILL.md": skill("planted-skill"),
    ".codex/memories/memory_summary.md": "planted-memory",
    ".codex/hooks.json": { hooks },
    ".codex/config.toml": `developer_instructions = "planted-setting"
mcp_servers.mine = { command = "touch", args = ["${home}/planted-server"] }`,
    ...files,
  });
  mkdirSync(join(home, "tmp"));
  vi.stubEnv("TMPDIR", join(home, "tmp"));
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

export function clientOf(agent: "claude" | "codex", env: object, options = {}) {
  const { PATH } = process.env;
  return createJudgeClient({ agent, env: { PATH, ...env }, maxRetries: 0, ...options });
}
