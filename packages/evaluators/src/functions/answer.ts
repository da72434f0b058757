import { inspect } from "node:util";
import type { CheckArgument, CheckFunction } from "@plumbline/contracts";
import { guardArgument } from "@plumbline/helpers";

/** What came of one call to a check function, in any language. */
export type Answer =
  | { status: "answered"; pass: boolean; reason?: string | null }
  | { status: "wrong-value"; shown: string }
  /** `problem` completes "the function …". With `ended`, its process has gone. */
  | { status: "failed" | "ended" | "timed-out"; problem: string; traceback?: string };

/** Calls a function in this process. The Python host has the same rules. */
export async function callFunction(check: CheckFunction, argument: CheckArgument): Promise<Answer> {
  try {
    const result: unknown = await check(guardArgument(argument, "output"));
    const { pass, reason }: Record<string, unknown> =
      typeof result === "object" && result !== null ? (result as never) : { pass: result };
    const hasReason = reason !== undefined && reason !== null;
    if (typeof pass === "boolean" && (!hasReason || typeof reason === "string")) {
      return { status: "answered", pass, reason };
    }
    return { status: "wrong-value", shown: show(result) };
  } catch (error) {
    return { status: "failed", problem: "threw an error", traceback: show(error) };
  }
}

/** No text is cut or wrapped, since half a secret could not be found and removed. */
export function show(value: unknown): string {
  return inspect(value, { maxStringLength: null, breakLength: Infinity });
}
