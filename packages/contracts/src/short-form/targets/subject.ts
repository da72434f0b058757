import type { Columns } from "../../columns/template.js";
import { isRespelled, type Value } from "../../columns/value.js";
import type {
  Address,
  Binding,
  ChatMessage,
  Json,
  JsonObject,
  PlannedStep,
  ReadPointers,
  Target,
  TargetFunction,
} from "../../model/index.js";
import { LAST_STEP } from "../../model/index.js";
import { namesIn, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";

/** The keys of `target`, of which it has one unless it is `recorded`. */
export const TARGET_KINDS = ["command", "http", "mcp", "skill", "prompt"] as const;

export const INTERFACE_ID = "target";
export const CALL: string = LAST_STEP;
/** The address of recorded outputs, for which nothing is called. */
export const NOWHERE: Address = { kind: "cli", executable: INTERFACE_ID, subcommandPath: [] };

export const DEFAULT_TIMEOUT_MS = 60_000;
export const MAX_BYTES: number = 8 * 2 ** 20;

export type Bound = Pick<PlannedStep, "bindings" | "jsonText">;

/** The system under test, and how a case becomes a call to it. */
export type Subject = {
  kind: (typeof TARGET_KINDS)[number] | "recorded" | "function";
  /** Left out where nothing runs. */
  target?: Target;
  call?: TargetFunction;
  /** It runs elsewhere, and so never meets a changed copy of the project. */
  isRemote?: true;
  address: Address;
  read?: ReadPointers;
  /** The columns that every case must have. */
  needs: string[];
  uses?: Uses;
  /** Where the input must be written, for a target that sends it nowhere by itself. */
  inputGoes?: { entry: Entry; advice: string };
  /**
   * Findings go to `row`, the case whose columns these are. `data` is the same as JSON. `history`
   * is a conversation before the turn that is the input.
   */
  bind(columns: Columns, row: Entry, data: JsonObject, history?: ChatMessage[]): Bound;
};

export function literals(entries: Iterable<readonly [string, Json]>): Record<string, Binding> {
  return Object.fromEntries([...entries].map(([key, literal]) => [key, { literal }]));
}

/** Binds each member of an object. Where that respells a number, the object is sent as text. */
export function bindObject(channel: "body" | "arguments", object: Value): Bound {
  const bindings = { [channel]: literals(Object.entries(object.json ?? {})) };
  return isRespelled(object) ? { bindings, jsonText: object.text } : { bindings };
}

/** The columns that a target names, or `input` where it names none. */
export function namedOrInput(uses: Uses): string[] {
  return uses.placeholders.length > 0 ? namesIn(uses) : ["input"];
}
