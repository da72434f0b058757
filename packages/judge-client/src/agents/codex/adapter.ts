import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withScratch } from "@plumbline/io";
import {
  type Adapter,
  type AgentAccess,
  type Invocation,
  PLAIN_SYSTEM_PROMPT,
  type TurnRequest,
} from "../adapter.js";
import { withLoginRenewal } from "./login.js";
import { withPrivateHome } from "./private-home.js";
import { readCodexReport } from "./report.js";

const FEATURES_OFF = [
  ...["shell_tool", "view_image", "image_generation", "goals"],
  ...["apps", "plugins", "hooks", "memories", "shell_snapshot"],
  // The CLI would try an unreachable service until our deadline.
  "unbounded_connection_retries",
];

/**
 * No one switch takes away the tools and the added instructions. These go as arguments, so that
 * they outrank every file of settings, and a release that has renamed one refuses to start.
 */
const PROMPT_ONLY = {
  ...Object.fromEntries(FEATURES_OFF.map((feature) => [`features.${feature}`, false])),
  web_search: "disabled",
  "agents.enabled": false,
  "tools.update_plan.enabled": false,
  "tools.experimental_request_user_input.enabled": false,
  "skills.include_instructions": false,
  "skills.bundled.enabled": false,
  project_doc_max_bytes: 0,
  // Else a repository around the temporary folder would supply its skills and settings.
  project_root_markers: [],
  include_environment_context: false,
  include_permissions_instructions: false,
  instructions: PLAIN_SYSTEM_PROMPT,
  // The API refuses a summary to an organization that is not verified.
  model_reasoning_summary: "none",
  approval_policy: "never",
  // A new home has lost the user's own choice.
  "analytics.enabled": false,
};

/**
 * The CLI's catalog gives each model tools that no setting removes, such as `exec` and
 * `apply_patch`. This one gives none, and its empty name is a prefix of every model's.
 */
const CATALOG = {
  models: [
    {
      slug: "",
      display_name: "",
      visibility: "none",
      priority: 0,
      supported_in_api: true,
      base_instructions: PLAIN_SYSTEM_PROMPT,
      shell_type: "disabled",
      experimental_supported_tools: [],
      supported_reasoning_levels: [],
      support_verbosity: false,
      truncation_policy: { mode: "tokens", limit: 10_000 },
    },
  ],
};

export const codex: Adapter = {
  invoke: (request, start) => withLoginRenewal(request, () => invoke(request, start)),
  readReport: readCodexReport,
  modelFlags: ["-m", "--model"],
  defaultModel: "gpt-5.6-sol",
  // The CLI does not log in with OPENAI_API_KEY, but a provider of the user's may name it.
  loginKeys: ["CODEX_API_KEY", "CODEX_ACCESS_TOKEN", "CODEX_HOME", "OPENAI_API_KEY"],
  // Answers that were given with a shell at hand are not reused.
  keyParts: () => ["no tools"],
};

function invoke<T>(
  { access, prompt: input, env }: TurnRequest,
  start: (invocation: Invocation) => Promise<T>,
): Promise<T> {
  const args = argsFor(access);
  if (access.kind !== "answer") return start({ args, env, input });
  return withScratch(async (scratch) => {
    const catalog = join(scratch, "models.json");
    await writeFile(catalog, JSON.stringify(CATALOG));
    const settings = Object.entries({ ...PROMPT_ONLY, model_catalog_json: catalog }).flatMap(
      ([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`],
    );
    return withPrivateHome(join(scratch, "home"), env, (moved) =>
      start({ args: [...args, ...settings], env: moved, input }),
    );
  });
}

function argsFor(access: AgentAccess): string[] {
  const args = [
    ...["exec", "--skip-git-repo-check", "--sandbox", sandboxFor(access)],
    ...["--color", "never", "--json"],
  ];
  if (access.kind !== "answer") return args;
  const schema = access.schema ? ["--output-schema", access.schema.file] : [];
  return [...args, "--ephemeral", "--ignore-user-config", ...schema];
}

function sandboxFor(access: AgentAccess): string {
  if (access.kind !== "workspace" || access.capabilities.every((one) => one === "read-only")) {
    return "read-only";
  }
  // Its own sandbox may not start inside another. Every command then fails, yet the turn succeeds.
  return access.confined ? "danger-full-access" : "workspace-write";
}
