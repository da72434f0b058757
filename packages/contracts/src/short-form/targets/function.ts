import * as z from "zod";
import { isJsonObject, type TargetFunction } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { Duration, Read } from "./schema.js";
import { DEFAULT_TIMEOUT_MS, INTERFACE_ID, literals, MAX_BYTES, type Subject } from "./subject.js";

const Settings = z.strictObject({
  function: z.custom<TargetFunction>(isFunction, "must be a function, which only evaluate() takes"),
  timeout: Duration.optional(),
  read: Read.optional(),
});

/** Whether a target is a function, bare or as `{ function, timeout }`. */
export function namesFunction({ raw }: Entry): boolean {
  return isFunction(raw) || (isJsonObject(raw) && "function" in raw);
}

export function functionSubject(entry: Entry): Subject | undefined {
  const settings = isFunction(entry.raw) ? { function: entry.raw } : entry.parse(Settings);
  if (settings === undefined) return undefined;
  const { function: call, timeout: timeoutMs = DEFAULT_TIMEOUT_MS }: z.infer<typeof Settings> =
    settings;
  return {
    kind: "function",
    target: { kind: "function", interfaceId: INTERFACE_ID, timeoutMs, maxOutputBytes: MAX_BYTES },
    call,
    address: { kind: "function" },
    needs: [],
    // It may read any column, so a change to any makes another call.
    bind: (_columns, _row, data) => ({ bindings: { arguments: literals(Object.entries(data)) } }),
  };
}

function isFunction(value: unknown): value is TargetFunction {
  return typeof value === "function";
}
