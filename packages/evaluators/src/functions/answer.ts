import { inspect } from "node:util";
import type { CheckArgument, CheckFunction } from "@plumbline/contracts";
import { guardArgument } from "@plumbline/helpers";

/** What came of one call to a check function, in any language. */
export type Answer =
  | { status: "answered"; pass: boolean; reason?: string | null }
  | { status: "wrong-value"; shown: string }
  /** `problem` completes "the function …". With `ended`, its process has gone. */
  | { status: "failed" | "ended" | "timed-out"; problem: string; traceback?: string };

/** What an argument may lack, and loses on its way to a script. */
export const OPTIONAL_KEYS: (keyof CheckArgument)[] = [
  "input",
  "reference",
  "toolCalls",
  "context",
  "finish",
  "reasoning",
  "durationMs",
  "usage",
];

const READ_NOTHING =
  "read nothing of its argument, which is one object and not text; write ({ output }) => …, or take no argument";

/** Calls a function in this process. The Python host has the same rules. */
export async function callFunction(check: CheckFunction, argument: CheckArgument): Promise<Answer> {
  try {
    const { watched, wasRead } = watch(argument);
    const result: unknown = await check(watched);
    const { pass, reason }: Record<string, unknown> =
      typeof result === "object" && result !== null ? (result as never) : { pass: result };
    const hasReason = reason !== undefined && reason !== null;
    if (typeof pass === "boolean" && (!hasReason || typeof reason === "string")) {
      // As in `(output) => output !== "bad"`, which would pass every answer.
      if (check.length > 0 && !wasRead()) return { status: "failed", problem: READ_NOTHING };
      return { status: "answered", pass, reason };
    }
    return { status: "wrong-value", shown: show(result) };
  } catch (error) {
    return { status: "failed", problem: "threw an error", traceback: show(error) };
  }
}

/** Accessors and not a proxy, which could not be cloned or sent to a worker. */
function watch(argument: CheckArgument): { watched: CheckArgument; wasRead(): boolean } {
  const values: Record<string, unknown> = { ...argument };
  const watched = guardArgument(argument, "output");
  let isRead = false;
  for (const key of new Set([...Object.keys(values), ...OPTIONAL_KEYS])) {
    const get = (): unknown => {
      isRead = true;
      return values[key];
    };
    const set = (value: unknown): void => void Reflect.set(values, key, value);
    Object.defineProperty(watched, key, { get, set });
  }
  Object.defineProperty(watched, inspect.custom, { value: () => values });
  return { watched, wasRead: () => isRead };
}

/** No text is cut or wrapped, since half a secret could not be found and removed. */
export function show(value: unknown): string {
  return inspect(value, { maxStringLength: null, breakLength: Infinity });
}
