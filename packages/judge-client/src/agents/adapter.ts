import type { AgentReport } from "./report.js";

export const CAPABILITIES = ["read-only", "scoped-artifact-writes", "command-execution"] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** What an agent may do in its turn. */
export type AgentAccess =
  /**
   * Work in its folder, as far as the widest of the capabilities allows. `confined` says that a
   * sandbox already keeps it there.
   */
  | { kind: "workspace"; capabilities: readonly Capability[]; confined?: boolean }
  /** Call the tools of one MCP server, and nothing else. For `claude` and `custom`. */
  | { kind: "mcp"; configFile: string; serverName: string }
  /** Only answer, with no tools and none of the user's settings. */
  | { kind: "answer"; schema?: { text: string; file: string } };

/** One start of an agent, before the model and the user's own arguments are added. */
export type Invocation = { args: string[]; env: Record<string, string>; input: string };

export type TurnRequest = {
  access: AgentAccess;
  prompt: string;
  /** The variables that were picked for the agent. */
  env: Record<string, string>;
  signal?: AbortSignal;
};

/** What is particular to one agent. */
export type Adapter = {
  /** Prepares what a turn needs, calls `start` once, and cleans up. */
  invoke<T>(request: TurnRequest, start: (invocation: Invocation) => Promise<T>): Promise<T>;
  /** Absent where stdout is the answer, and a failure's words follow no known form. */
  readReport?(stdout: string, access: AgentAccess, succeeded: boolean): AgentReport | undefined;
  /** The first is the one we write. */
  modelFlags: string[];
  defaultModel?: string;
  loginKeys: string[];
  /** For a stored answer's key: what could alter a judgment, beside the arguments. */
  keyParts?(env: NodeJS.ProcessEnv): string[];
};

/** A CLI's own system prompt is long, and is about writing code. */
export const PLAIN_SYSTEM_PROMPT = "Do what the message asks.";
