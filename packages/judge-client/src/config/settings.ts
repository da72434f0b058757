import type { HeaderValue } from "@plumbline/io";

/** The transports that talk to a server. `openai` speaks chat completions. */
export type DialectName = "openai" | "openai-responses" | "anthropic";
export type TransportName = DialectName | "claude" | "codex" | "custom";

export type ResponseFormat = "json_schema" | "json_object" | "none";
export type TokenLimitParameter = "max_tokens" | "max_completion_tokens";
export type ReasoningEffort = "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

/** US dollars per million tokens. Reasoning is output. */
export type Prices = {
  input: number;
  output: number;
  /** For input read from the provider's cache. Default: `input`. */
  cachedInput?: number;
  /** For input written to that cache. Default: 1.25 times `input`. */
  cacheWrite?: number;
};

/** How to reach a model. */
export type JudgeSettings = {
  /**
   * Default: `custom` given an `agentCommand`, `anthropic` on its own host, else `openai`, which
   * means `openai-responses` where the base URL ends in `/responses`.
   */
  agent?: TransportName;
  /** Default: `JUDGE_MODEL`. */
  model?: string;
  /** Default: `JUDGE_BASE_URL`, else the public API of an `agent` that is named. */
  baseUrl?: string;
  apiKey?: string;
  /** The variable that holds the key. Default: `JUDGE_API_KEY`, else the provider's own. */
  apiKeyEnv?: string;
  /** Further HTTP headers, for a gateway: each a text, or a variable's value after a prefix. */
  headers?: Record<string, HeaderValue>;
  agentCommand?: string;
  agentArgs?: readonly string[];
  /** Variables that a command gets beside the base environment. */
  environmentKeys?: readonly string[];
  /** For one request, from its first byte to the reply's last. Default 10 minutes. */
  timeoutMs?: number;
  /** Default 5. */
  maxRetries?: number;
  /** Left out of the request unless given. */
  temperature?: number;
  /** Left out of the request unless given. HTTP only. */
  reasoningEffort?: ReasoningEffort;
  /** Further fields of each request, as its API spells them. No fallback drops one. HTTP only. */
  parameters?: Record<string, JsonValue>;
  /** Default 4096. */
  maxOutputTokens?: number;
  /** Longer prompts are refused unsent. Default 4,000,000. */
  maxInputChars?: number;
  /** The strictest format to try. Default `json_schema`. */
  responseFormat?: ResponseFormat;
  /** The name to try first. Default `max_tokens`. */
  tokenLimitParameter?: TokenLimitParameter;
  prices?: Prices;
  /** Where the defaults, keys and proxy variables are read. Default `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** What a relative command or script is resolved against. Default: the working directory. */
  directory?: string;
  /** A model under test gets `JUDGE_API_KEY` only on the server of `JUDGE_BASE_URL`. Default `judge`. */
  role?: "judge" | "target";
};

/** What decides a judge's answers, free of credentials and of this machine's paths. */
export type JudgeIdentity = {
  transport: TransportName;
  model?: string;
  endpoint?: string;
  argv?: string[];
  /** The SHA-256 of each local script in `argv`, and of the local code that these import. */
  scriptDigests?: string[];
  temperature?: number;
  reasoningEffort?: ReasoningEffort;
  parameters?: Record<string, JsonValue>;
};

type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

export const DEFAULTS = {
  concurrency: 4,
  timeoutMs: 600_000,
  maxRetries: 5,
  maxOutputTokens: 4096,
  maxInputChars: 4_000_000,
} as const;

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export function deadlineMs({ timeoutMs = DEFAULTS.timeoutMs }: JudgeSettings): number {
  return Math.min(Math.ceil(timeoutMs), MAX_TIMER_MS);
}

/** The faults among settings that must be whole numbers of at least `minimum`. */
export function countProblems(counts: Record<string, number | undefined>, minimum = 1): string[] {
  return Object.entries(counts)
    .filter(([, count]) => count !== undefined && !(Number.isInteger(count) && count >= minimum))
    .map(([name, count]) => `${name} must be a whole number of at least ${minimum}, not ${count}`);
}
