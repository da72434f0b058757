import type { HeaderValue } from "@plumbline/io";
import type { KeyedShape } from "./check.js";
import type { Json, JsonObject } from "./json.js";
import type { CallInputs, InputChannel, Observation } from "./observation.js";
import type { TurnInput } from "./turn.js";

/** How to reach a model. What is left out comes from the `JUDGE_*` variables. */
export type ModelSettings = {
  agent?: "openai" | "openai-responses" | "anthropic" | "claude" | "codex" | "custom";
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  headers?: Record<string, HeaderValue>;
  agentCommand?: string;
  agentArgs?: string[];
  environmentKeys?: string[];
  timeoutMs?: number;
  temperature?: number;
  reasoningEffort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  maxOutputTokens?: number;
  /** Further fields of each request. */
  parameters?: JsonObject;
  /** US dollars per million tokens. */
  prices?: { input: number; output: number; cachedInput?: number; cacheWrite?: number };
};

/** A process that a run may start, and what it may reach when confined. */
export type Program = {
  /** A path under the project root, or a bare name on `PATH`. */
  command: string;
  args: string[];
  environmentKeys: string[];
  systemPaths: string[];
  egress: { host: string; port: number; addresses?: string[] }[];
  login?: "claude";
};

type Limits = { interfaceId: string; timeoutMs: number; maxOutputBytes: number };

type Callable = Limits & {
  /** A file of variables for the target, by its path from the evaluation's folder. */
  envFile?: string;
};

export type CommandTarget = Callable & {
  kind: "cli";
  executable: string;
  program: Program;
  /** Our own skill runner stands in for `program.command`. */
  skillRunner: boolean;
  subcommandPaths: string[][];
  artifacts: Record<string, string>;
  /** Exits that mean "could not run", and never count as behaviour. */
  infrastructureExitCodes: number[];
};

/** A server that is started, and spoken to on its standard streams. */
export type LocalMcpTarget = Callable & { kind: "mcp"; tools: string[]; program: Program };

/** A running server, reached over Streamable HTTP. */
export type RemoteMcpTarget = Callable & {
  kind: "mcp";
  tools: string[];
  origin: Origin;
  /** With its query. */
  path: string;
  auth: AuthHeader[];
};

export type McpTarget = LocalMcpTarget | RemoteMcpTarget;

/** A header that carries a secret from a variable. */
export type AuthHeader = { header: string; environmentKey: string; prefix: string };

/** Without `addresses`, the host may resolve to any. */
export type Origin = {
  scheme: "http" | "https";
  host: string;
  port?: number;
  addresses?: string[];
};

export type HttpTarget = Callable & {
  kind: "api";
  origin: Origin;
  /** Started for each call; the origin then has no port of its own. */
  server?: {
    program: Program;
    portEnvironmentKey: string;
    portFileEnvironmentKey?: string;
    readyTimeoutMs: number;
  };
  auth: AuthHeader[];
  /** Further origins, open to deployment arms only. */
  deployments: Origin[];
  methods: string[];
  maxRedirects: number;
  maxRequestBytes: number;
  /** Where in a JSON body the answer lies. Left out, it is the whole body. */
  answerPointer?: string;
};

/** A prompt file, relative to the project root, and a model. Called with `arguments`. */
export type PromptTarget = {
  kind: "prompt";
  interfaceId: string;
  file: string;
  model: ModelSettings;
  tools?: CannedTool[];
};

/** A tool that a prompt's model may call. Every call gets the same `result`. */
export type CannedTool = {
  name: string;
  description?: string;
  /** A JSON Schema. */
  parameters?: JsonObject;
  result?: Json;
};

/** A function in this process, which `LoadedEvaluation.functions` holds. Called with `arguments`. */
export type FunctionTarget = Limits & { kind: "function" };

export type Target = CommandTarget | McpTarget | HttpTarget | PromptTarget | FunctionTarget;

/** Whether a target runs elsewhere, and so never meets a changed copy of the project. */
export function isDeployed(target: Target): boolean {
  return target.kind === "api" ? !target.server : "origin" in target;
}

/** What a call is aimed at, within an interface. */
export type Address =
  | { kind: "cli"; executable: string; subcommandPath: string[] }
  | { kind: "api"; method: string; pathTemplate: string }
  | { kind: "mcp"; toolName: string }
  | { kind: "prompt" }
  | { kind: "function" };

/** Where a call goes. Its observation is filed under the two IDs. */
export type Endpoint = { interfaceId: string; operationId: string; address: Address };

export function isCallTo(
  endpoint: Omit<Endpoint, "address">,
  call: Omit<Endpoint, "address">,
): boolean {
  return call.interfaceId === endpoint.interfaceId && call.operationId === endpoint.operationId;
}

/** What an author may declare of an endpoint's requests and answers. */
export type Declaration = {
  requestShape: Partial<Record<InputChannel, KeyedShape>>;
  /** The channel that holds the answer: `stdout`, `stderr`, `artifact/<id>` or `response-body`. */
  describedChannel: string;
  /** JSON pointers to the lists in that channel. */
  collections: string[];
};

export type DeclaredEndpoint = Endpoint & Partial<Declaration>;

/** A user whose secret a step sends, from the host's environment. */
export type Principal = { interfaceId: string; environmentKey: string; prefix: string };

/** One call, with every input resolved. */
export type TargetCall = Endpoint & {
  inputs: CallInputs;
  /** Sent verbatim in place of `inputs.stdin`, which is then only recorded. */
  stdinText?: string;
  /** Likewise in place of `inputs.body` or `inputs.arguments`. */
  jsonText?: string;
  /** Set in a conversation. */
  turn?: TurnInput;
};

export type CallOutcome =
  { status: "observed"; observation: Observation } | { status: "denied"; reason: string };

/** Makes a call in the current trial's workspace. Rejects when the target could not run. */
export type CallTarget = (
  call: TargetCall,
  identity: Pick<Observation, "observationId" | "sequence">,
) => Promise<CallOutcome>;
