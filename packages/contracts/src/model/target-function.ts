import type { JsonObject } from "./json.js";

/** What a function target is given for one trial. */
export type TargetArgument<Columns = JsonObject> = {
  /** In a conversation, this turn's text. Reading it is an error where the case has none. */
  input: InputOf<Columns>;
  /** What has been said, with this turn. */
  messages: { role: "user" | "assistant"; content: string }[];
  /** An ID that is new for each trial, and the same for all its turns. */
  session: string;
  /** A copy of all of the case's columns, by the names that their author gave them. */
  columns: Columns;
  /** Which trial of its case this is, from 1. */
  trial: number;
  /** Aborts at the timeout, and when the run is stopped. */
  signal: AbortSignal;
};

type InputOf<Columns> = string extends keyof Columns
  ? Columns["input" & keyof Columns]
  : [Extract<keyof Columns, "turns" | "user">] extends [never]
    ? Columns["input" & keyof Columns]
    : string | NonNullable<Columns["input" & keyof Columns]>;

/** What led to an answer, in our form or as a provider or framework gives it. */
type Reported = {
  /** Of every step, each as `{ name, arguments, result }`. `[]` says that there was none. */
  toolCalls?: readonly unknown[] | null;
  /** What was retrieved: texts, or documents. */
  context?: string | readonly unknown[] | null;
  /** `{ inputTokens, outputTokens, costUsd }`. */
  usage?: object | null;
  /** `stop`, `length`, `refusal` or `tool-calls`, or a provider's word for one of these. */
  finish?: string | null;
  reasoning?: string;
};

/** The answer, alone or with what led to it. A chat gives its last words and its tool calls. */
export type TargetResult =
  | string
  | (Reported & { output: string; messages?: readonly unknown[] })
  | (Reported & { messages: readonly unknown[] })
  // What the AI SDK's `generateText` and `streamText` give.
  | { text: string; steps: readonly unknown[] }
  | { fullStream: AsyncIterable<unknown>; steps: PromiseLike<unknown> };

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
