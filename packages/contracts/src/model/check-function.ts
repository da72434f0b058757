import type { Problem } from "@plumbline/io";
import type { Json, JsonObject } from "./json.js";
import type { Step } from "./transcript.js";

/**
 * What a check function is given, before any secret is removed. What the target did not report is
 * undefined and not empty, so that "calls no tool" cannot hold by default. In a conversation,
 * `input` and `output` are the last turn's, and the rest covers all turns.
 */
export type CheckArgument<Columns = JsonObject> = {
  caseId: string;
  /** The answer, as trimmed text. */
  output: string;
  input: Column<Columns, "input">;
  reference: Column<Columns, "reference">;
  /** All of the case's columns, by the names that their author gave them. */
  columns: Columns;
} & Pick<
  Step,
  "toolCalls" | "context" | "messages" | "finish" | "reasoning" | "durationMs" | "usage"
>;

type Column<Columns, Name> = string extends keyof Columns
  ? Json | undefined
  : Name extends keyof Columns
    ? Columns[Name]
    : Json | undefined;

/** Anything else leaves the expectation unscored. */
export type CheckResult = boolean | { pass: boolean; reason?: string | null };

/**
 * A check of the user's own.
 *
 * @example
 * const withinLimit: CheckFunction<{ limit: number }> = ({ output, columns }) => ({
 *   pass: Number(output) <= columns.limit,
 *   reason: `${output} is over the limit`,
 * });
 */
export type CheckFunction<Columns = JsonObject> = (
  argument: CheckArgument<Columns>,
) => CheckResult | Promise<CheckResult>;

/** A file of check functions, in Python, JavaScript or TypeScript. */
export type Script = {
  /** From the evaluation's folder. */
  file: string;
  /** The script itself, and then the local code that it imports by name. All are absolute. */
  paths: string[];
  /** Of those files. */
  digest: string;
  /** Each function that an expectation names, and the first place that does. */
  functions: Map<string, Omit<Problem, "message">>;
};

/** An integer that no double can hold, and its path in a `CheckArgument`. */
export type LongInteger = { path: string[]; digits: string };

/** What an evaluation's function expectations call. None of it is stored with a run. */
export type CheckFunctions = {
  /** By the expectation's `name`. */
  inline: Map<string, CheckFunction>;
  /** By the expectation's `file`. */
  scripts: Map<string, Script>;
  /** By case. Columns hold these as text, which Python has no need of. */
  longIntegers: Map<string, LongInteger[]>;
  /** For one call. */
  timeoutMs: number;
  /** The interpreter, where the evaluation names one. */
  python?: string;
  /** What a script is given beside the basic variables. */
  environmentKeys: string[];
};
