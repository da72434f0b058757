import type { Tokens } from "../tokens.js";
import type { ServiceError } from "../transports/service-error.js";
import type { Finish, ModelResponse } from "../types.js";

/** How a turn ended and what it cost, as far as the CLI says. */
export type AgentEnding = {
  /** Of a turn that failed, what there was of the answer. */
  text: string;
  finish?: Finish;
  /** What the model said first, where the CLI did not accept that and asked it again. */
  firstReply?: ModelResponse;
  /** A tool that the model used and that can read files. */
  toolUsed?: string;
  tokens?: Tokens;
  costUsd?: number;
  model?: string;
};

/** What a CLI says of its turn. An API failure need not show in its exit code. */
export type AgentReport = AgentEnding & { error?: ServiceError };
