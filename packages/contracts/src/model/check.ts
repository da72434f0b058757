import type { Json, JsonObject, JsonType } from "./json.js";
import type { TurnScope } from "./turn.js";

export type KeyedShape = {
  requiredKeys: string[];
  permittedKeys: string[];
  types: Record<string, JsonType | null>;
};

export type ReferenceSet = { keys: string[]; members: JsonObject[] };

/** `/interactions/<step>/<channel>/…`, or `@/…` for the current element of a quantifier. */
export type PointerOperand = { pointer: string };
/** `exact` is the literal as JSON text, where it holds a number that `literal` has rounded. */
export type LiteralOperand = { literal: Json; exact?: string };
export type Operand = PointerOperand | LiteralOperand | { referenceSet: string };

type One = { operands: [Operand] };
type Two = { operands: [Operand, Operand] };
type Cased = { ignoreCase?: boolean };

/** How a call ended, as against what it said. */
export type Ending =
  | { kind: "exit"; code: number }
  /** Without a `code`, any 2xx. */
  | { kind: "status"; code?: number }
  | { kind: "tool"; isError: boolean }
  /** A function gave an answer, and did not throw. */
  | { kind: "return" }
  /** No limit or filter cut the answer off. */
  | { kind: "complete" }
  /** The body holds a value at `pointer`, unless it `mayBeError` and is one. */
  | { kind: "answer"; pointer: string; mayBeError: boolean; orCall?: true }
  /** `read` found the answer at `pointer`. With `orCall`, here and above, a tool call will do. */
  | { kind: "read"; pointer: string; orCall?: true };

/** Not written by users. Its operand names the step, and the channel that a finding quotes. */
export type EndingCheck = { op: "ends"; ending: Ending; operands: [PointerOperand] };

export type ExpectedCall = {
  name: string;
  /** The call may have more. */
  arguments?: JsonObject;
  /** The same with each CSV cell as text, where that differs. A cell matches as either. */
  asText?: JsonObject;
};

/** These three come from the short form's keys, and cannot be written as a `check`. */
export type CallsCheck = TurnScope &
  Cased & {
    op: "calls";
    operands: [PointerOperand];
    mode: "in-order" | "exactly" | "none";
    literal: ExpectedCall[];
  };

/** The limit is in milliseconds, tokens or US dollars. */
export type BudgetCheck = TurnScope & {
  op: "within";
  operands: [PointerOperand];
  measure: "duration" | "tokens" | "cost";
  literal: number;
};

export type SchemaCheck = { op: "schema"; operands: [PointerOperand]; literal: JsonObject };

export type LeafCheck =
  | EndingCheck
  | CallsCheck
  | BudgetCheck
  | SchemaCheck
  | ({ op: "equality" | "deep-equality" | "containment" | "set-membership" } & Two & Cased)
  | ({ op: "less-than" | "greater-than" } & Two)
  | ({ op: "existence" | "absence" } & One)
  /** Not written by users: it keeps a short-form `not` from passing on the wrong kind of value. */
  | ({ op: "has-type"; types: JsonType[] } & One)
  | ({ op: "regex"; pattern: string } & One & Cased)
  | ({ op: "ordering"; key: string; order: "ascending" | "descending" } & One)
  | ({ op: "count-tolerance"; expected: number; tolerance: number; relative: boolean } & One)
  | ({ op: "shape"; descriptor: KeyedShape } & One)
  | ({ op: "covers-by-key"; expectedKey: string; actualKey: string } & Two);

/** An expression over observations that resolves true, false or insufficient-evidence. */
export type Check =
  | LeafCheck
  | { op: "not"; operands: [Check] }
  | { op: "all" | "any"; operands: Check[] }
  | { op: "for-all" | "for-any"; collection: PointerOperand; predicate: Check };

const ENDING_CHANNELS: Record<Ending["kind"], string> = {
  exit: "exit-code",
  status: "response-status",
  tool: "response-status",
  return: "stderr",
  complete: "finish",
  answer: "response-body",
  read: "stdout",
};

export function endsWith(stepId: string, ending: Ending): EndingCheck {
  const place = ENDING_CHANNELS[ending.kind] + (ending.kind === "answer" ? ending.pointer : "");
  return { op: "ends", ending, operands: [{ pointer: `/interactions/${stepId}/${place}` }] };
}

/** Every evidence pointer that a check reads, with `@/x` written as `<collection>/x`. */
export function pointersOf(check: Check, collection = ""): string[] {
  const rooted = (pointer: string): string => {
    if (!pointer.startsWith("@")) return pointer;
    return pointer === "@/" ? collection : collection + pointer.slice(1);
  };
  switch (check.op) {
    case "not":
    case "all":
    case "any":
      return check.operands.flatMap((operand) => pointersOf(operand, collection));
    case "for-all":
    case "for-any": {
      const elements = rooted(check.collection.pointer);
      return [elements, ...pointersOf(check.predicate, elements)];
    }
    default:
      return check.operands.flatMap((operand) =>
        "pointer" in operand ? [rooted(operand.pointer)] : [],
      );
  }
}
