import type { Adapter, AgentAccess } from "./adapter.js";
import { claude } from "./claude/adapter.js";
import { codex } from "./codex/adapter.js";
import { BASE_KEYS, isSecretVariable } from "./environment.js";

export const AGENT_NAMES = ["claude", "codex", "agy", "custom"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export type Agent = {
  agent: AgentName;
  /** Replaces the executable. `custom` needs it. */
  agentCommand?: string;
  /** Go after our own arguments. */
  agentArgs?: readonly string[];
  model?: string;
  /** Variables that the agent gets beside the base environment and its own login. */
  environmentKeys?: readonly string[];
};

export const ADAPTERS: Record<AgentName, Adapter> = {
  claude,
  codex,
  agy: {
    invoke: ({ prompt, env }, start) =>
      start({
        args: ["--print", prompt, "--output-format", "text", "--dangerously-skip-permissions"],
        env,
        input: "",
      }),
    modelFlags: ["--model"],
    loginKeys: [],
  },
  custom: {
    invoke: ({ prompt, env }, start) => start({ args: [], env, input: prompt }),
    modelFlags: [],
    loginKeys: [],
  },
};

/** What follows an adapter's arguments: the model, and the user's own. */
export function trailingArgs(agent: Agent, access: AgentAccess): string[] {
  const { agentArgs = [] } = agent;
  const { modelFlags } = ADAPTERS[agent.agent];
  const [flag] = modelFlags;
  const model = agentModel(agent);
  const setsModel = agentArgs.some((arg) => modelFlags.includes(arg.replace(/=.*/s, "")));
  return [
    ...(flag && model && !setsModel ? [flag, model] : []),
    ...agentArgs,
    ...(agent.agent === "custom" && access.kind === "mcp"
      ? ["--mcp-config", access.configFile]
      : []),
  ];
}

/** The model that is named, else our default for that agent, if there is one. */
export function agentModel({ agent, model }: Agent): string | undefined {
  return model ?? ADAPTERS[agent].defaultModel;
}

/** The variables that an agent is given: a few basics, its own login, and those asked for. */
export function agentEnvironmentKeys({ agent, environmentKeys = [] }: Agent): string[] {
  return [...BASE_KEYS, ...ADAPTERS[agent].loginKeys, ...environmentKeys];
}

/** What may change an agent's answers beside its argv, such as a listed variable. A key does not. */
export function agentSettingsIn(
  env: NodeJS.ProcessEnv,
  { agent, environmentKeys = [] }: Agent,
): string[] {
  const listed = environmentKeys
    .filter((name) => !isSecretVariable(name))
    .map((name) => `${name}=${env[name] ?? ""}`);
  const parts = ADAPTERS[agent].keyParts?.(env) ?? [];
  return [...listed, ...parts.filter((part) => !listed.includes(part))];
}
