import { inspect } from "node:util";
import type { CheckArgument, CheckFunction } from "@plumbline/contracts";
import { guardArgument, guardToolCall } from "@plumbline/helpers";

/** What an argument may lack, and loses on its way to a script. */
export const OPTIONAL_KEYS: (keyof CheckArgument)[] = [
  "input",
  "reference",
  "toolCalls",
  "context",
  "messages",
  "finish",
  "reasoning",
  "durationMs",
  "usage",
];

const FIRST_PARAMETER = /^(?:[^(=]*\(|async\s)?\s*([\w$]+)/;

/** Guards a check's argument, and notes whether any of its values is read. */
export function watch(argument: CheckArgument): { watched: CheckArgument; wasRead(): boolean } {
  const values: Record<string, unknown> = { ...argument };
  argument.toolCalls?.forEach(guardToolCall);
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

/** Whether a function's body names its argument. Nothing else shows a use such as `output !== "bad"`. */
export function mentionsArgument(check: CheckFunction): boolean {
  const source = String(check);
  const name = check.length > 0 && FIRST_PARAMETER.exec(source)?.[1];
  return source.split(/[^\w$]+/).filter((word) => word === name).length > 1;
}
