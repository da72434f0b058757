import type { JsonObject } from "./json.js";
import type { Usage } from "./transcript.js";

/** What a function target is given for one trial. */
export type TargetArgument<Columns = JsonObject> = {
  /** Reading it is an error where the case has none. */
  input: "input" extends keyof Columns ? Columns["input"] : never;
  /** A copy of all of the case's columns, by the names that their author gave them. */
  columns: Columns;
  /** Which trial of its case this is, from 1. */
  trial: number;
  /** Aborts at the timeout, and when the run is stopped. */
  signal: AbortSignal;
};

/** The answer, alone or with what led to it. */
export type TargetResult =
  | string
  | {
      output: string;
      toolCalls?: readonly { name: string; arguments?: unknown; result?: unknown }[];
      context?: readonly string[];
      usage?: Partial<Omit<Usage, "unpricedReplies">>;
      /** `stop`, `length`, `refusal` or `tool-calls`, or a provider's word for one of these. */
      finish?: string | null;
      reasoning?: string;
    };

/**
 * The system under test, called in this process. If it throws, its case fails. A `TargetError`, an
 * error with the `status` 429 or 5xx, and a lost connection mean instead that it could not run.
 *
 * @example
 * const target: TargetFunction<{ input: string }> = ({ input, signal }) => agent(input, { signal });
 */
export type TargetFunction<Columns = JsonObject> = (
  argument: TargetArgument<Columns>,
) => TargetResult | Promise<TargetResult>;
