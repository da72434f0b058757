import type { OutputSchema } from "../answers/output-schema.js";
import type { ReasoningEffort, ResponseFormat, TokenLimitParameter } from "../config/settings.js";
import type { Finish, Message, OriginalReply, RequestedCall, Tool } from "../types.js";
import type { Report } from "./transport.js";

/** The choices in a request on which services differ. */
export type Shape = {
  format: ResponseFormat;
  tokenLimit: TokenLimitParameter | "max_output_tokens";
};

export type ChatRequest = Shape & {
  model: string;
  messages: readonly Message[];
  tools?: readonly Tool[];
  schema: OutputSchema | undefined;
  maxOutputTokens: number | undefined;
  temperature: number | undefined;
  reasoningEffort?: ReasoningEffort;
};

export type Completion = {
  text: string;
  hasReasoning: boolean;
  /** The text of a reasoning field. It never supplies the answer. */
  reasoning?: string;
  /**
   * - `filter`: a content filter stopped the answer, so any text is only its start.
   * - `off-schema`: the service could not hold the model to the schema.
   */
  finish: Finish | "filter" | "context-full" | "off-schema" | "server-fault" | undefined;
  /** What the service adds on why the answer ended, such as the name of a filter. */
  finishDetails?: string;
  /** An error that a gateway reported inside the completion. */
  error?: unknown;
  report: Pick<Report, "model" | "responseId" | "tokens" | "usage" | "costUsd">;
};

export type ToolRequest = { calls: RequestedCall[]; original: OriginalReply };

/** One API's way to write a request and a reply. */
export type Dialect = {
  /** From the strictest to the loosest. */
  formats: readonly ResponseFormat[];
  tokenLimits: readonly Shape["tokenLimit"][];
  /** For a model under test without a limit in its settings, from the most generous on. */
  testLimits: readonly (number | undefined)[];
  /** The lowest output limit that the API takes. Default 1. */
  leastTokenLimit?: number;
  /** The efforts that the API has, where it lacks some. */
  efforts?: readonly ReasoningEffort[];
  path(basePath: string): string;
  /** The model that a base URL names, where this API wants it in the body instead. */
  modelIn?(basePath: string): string | undefined;
  headers(apiKey: string | undefined, url: URL): Record<string, string>;
  /** The nearest shape that the API has. */
  fit(shape: Shape, schema: OutputSchema | undefined): Shape;
  body(request: ChatRequest): object;
  /** Nothing, if the body is not a completion. */
  read(body: unknown, request: ChatRequest): Completion | undefined;
  /** The calls in a body that `read` took for a completion. */
  readCalls(body: unknown): ToolRequest;
};
