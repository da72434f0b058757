import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withScratch } from "@plumbline/io";
import {
  type Adapter,
  type AgentAccess,
  type Capability,
  type Invocation,
  PLAIN_SYSTEM_PROMPT,
  type TurnRequest,
} from "../adapter.js";
import { loginSettings, routeOf } from "./login.js";
import { readClaudeReport } from "./report.js";

/** What the CLI would add to a prompt, though it has no tools and reads no settings. */
const PROMPT_ONLY = {
  // An `@path` in the text under judgment would fetch that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
};

/** The client retries too, and cannot slow down for a limit that the CLI hides for minutes. */
const FEW_RETRIES = { CLAUDE_CODE_MAX_RETRIES: "2" };

export const claude: Adapter = {
  invoke,
  readReport(stdout, access, succeeded) {
    if (access.kind !== "mcp") return readClaudeReport(stdout);
    // As text, an error is printed where the answer would be.
    const isError = !succeeded && stdout.trim() !== "";
    return isError ? { text: "", error: { message: stdout, codes: [] } } : { text: stdout };
  },
  modelFlags: ["--model"],
  defaultModel: "sonnet",
  loginKeys: [
    ...["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
    ...["ANTHROPIC_BASE_URL", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CONFIG_DIR"],
  ],
  keyParts: routeOf,
};

/**
 * A judge keeps the user's own folder, and reads nothing from it but the login. There the CLI finds
 * its keychain entry, and takes the lock under which one process renews the login for all.
 */
function invoke<T>(
  { access, prompt, env }: TurnRequest,
  start: (invocation: Invocation) => Promise<T>,
): Promise<T> {
  const args = argsFor(access);
  if (access.kind === "workspace") return start({ args, env, input: prompt });
  const invocation = {
    args,
    env: { ...(access.kind === "answer" && FEW_RETRIES), ...env, ...PROMPT_ONLY },
    // The CLI would take a leading slash for a command of its own, and answer that itself.
    input: prompt.startsWith("/") ? `\n${prompt}` : prompt,
  };
  const settings = loginSettings(env);
  if (!settings) return start(invocation);
  return withScratch(async (scratch) => {
    // Not as an argument, where other users could read a key.
    const file = join(scratch, "settings.json");
    await writeFile(file, JSON.stringify(settings), { mode: 0o600 });
    return start({ ...invocation, args: [...args, "--settings", file] });
  });
}

function argsFor(access: AgentAccess): string[] {
  switch (access.kind) {
    case "workspace": {
      const tools = toolsFor(access.capabilities);
      return [
        ...["-p", "--output-format", "json"],
        ...["--tools", tools, "--allowedTools", tools, "--safe-mode"],
      ];
    }
    case "mcp":
      return [
        ...["-p", "--output-format", "text", "--tools", ""],
        ...["--allowedTools", `mcp__${access.serverName}`, "--mcp-config", access.configFile],
        ...["--strict-mcp-config", "--setting-sources", "", "--no-session-persistence"],
      ];
    case "answer":
      return [
        ...["-p", "--output-format", "json", "--tools", "", "--strict-mcp-config", "--safe-mode"],
        // Safe mode still applies the user's settings, such as the language to answer in.
        ...["--setting-sources", "", "--no-session-persistence", "--verbose"],
        ...["--system-prompt", PLAIN_SYSTEM_PROMPT],
        ...(access.schema ? ["--json-schema", access.schema.text] : []),
      ];
  }
}

function toolsFor(capabilities: readonly Capability[]): string {
  const writing = "Read,Write,Edit,Glob,Grep,Task";
  if (capabilities.includes("command-execution")) return `${writing},Bash`;
  return capabilities.includes("scoped-artifact-writes") ? writing : "Read,Glob,Grep";
}
