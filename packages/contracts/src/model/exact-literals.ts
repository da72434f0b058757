import type { LiteralOperand } from "./check.js";
import { type ExactJson, exactAt, parseExact, stringifyExact, valuesIn } from "./exact-json.js";
import { isJsonObject, type Json } from "./json.js";
import { Numeral, readNumber } from "./numeral.js";

/** A literal with every digit of the `text` that it was read from. */
export function literalOf(literal: Json, text: string): LiteralOperand {
  // A spreadsheet may have written 0,5.
  if (typeof literal === "number")
    return withDigits(literal, readNumber(text.trim().replace(",", ".")));
  return typeof literal === "string" ? { literal } : withDigits(literal, parseExact(text));
}

/** The value of a literal, with every digit. */
export function exactLiteral({ literal, exact }: LiteralOperand): ExactJson {
  return exact === undefined ? literal : (readNumber(exact) ?? parseExact(exact) ?? literal);
}

/** A check, or a file that holds checks, with every digit that its literals have in the JSON `text`. */
export function withExactLiterals<T>(parsed: T, text: string | undefined): T {
  return text === undefined ? parsed : (restored(parsed, parseExact(text)) as T);
}

function restored(value: unknown, written: ExactJson | undefined, areOperands = false): unknown {
  if (Array.isArray(value)) {
    return value.map((item, at) => restored(item, exactAt(written, [`${at}`]), areOperands));
  }
  if (!isJsonObject(value)) return value;
  if (areOperands && value.literal !== undefined) {
    return withDigits(value.literal, exactAt(written, ["literal"]));
  }
  const members = Object.entries(value).map(([key, member]) => [
    key,
    restored(member, exactAt(written, [key]), key === "operands" && "op" in value),
  ]);
  return Object.fromEntries(members);
}

function withDigits(literal: Json, written: ExactJson = null): LiteralOperand {
  const isRounded = valuesIn(written).some((value) => value instanceof Numeral);
  return isRounded ? { literal, exact: stringifyExact(written) } : { literal };
}
