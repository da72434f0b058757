import { inspect } from "node:util";
import type { CheckArgument, CheckFunction } from "@plumbline/contracts";
import { mentionsArgument, watch } from "./watch.js";

/** What came of one call to a check function, in any language. */
export type Answer =
  | { status: "answered"; pass: boolean; reason?: string | null }
  | { status: "wrong-value"; shown: string }
  /** `problem` completes "the function …". With `ended`, its process has gone. */
  | { status: "failed" | "ended" | "timed-out"; problem: string; traceback?: string };

const READ_NOTHING =
  "read nothing of its argument: it gets one object, not text; write ({ output }) => …";
const TAKES_MORE = "takes several arguments, but gets one object; write ({ output, columns }) => …";

/** Calls a function in this process. The Python host has the same rules. */
export async function callFunction(check: CheckFunction, argument: CheckArgument): Promise<Answer> {
  if (check.length > 1) return { status: "failed", problem: TAKES_MORE };
  try {
    const { watched, wasRead } = watch(argument);
    const result: unknown = await check(watched);
    const { pass, reason }: Record<string, unknown> =
      typeof result === "object" && result !== null ? (result as never) : { pass: result };
    // `tooLong && "too long"` gives false for no reason.
    const given = reason === false ? undefined : (reason ?? undefined);
    if (typeof pass === "boolean" && (given === undefined || typeof given === "string")) {
      if (!wasRead() && mentionsArgument(check)) return { status: "failed", problem: READ_NOTHING };
      return { status: "answered", pass, reason: given };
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
