import type { Check, LiteralOperand, Operand } from "./check.js";
import { type ExactJson, exactAt, parseExact, stringifyExact, valuesIn } from "./exact-json.js";
import type { Json } from "./json.js";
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

/** A check whose literals have every digit of the JSON `text` that it was read from. */
export function withExactLiterals(check: Check, text: string): Check {
  return restored(check, parseExact(text));
}

function restored(check: Check, written: ExactJson | undefined): Check {
  const operandAt = (at: number): ExactJson | undefined => exactAt(written, ["operands", `${at}`]);
  switch (check.op) {
    case "for-all":
    case "for-any":
      return { ...check, predicate: restored(check.predicate, exactAt(written, ["predicate"])) };
    case "not":
      return { ...check, operands: [restored(check.operands[0], operandAt(0))] };
    case "all":
    case "any":
      return { ...check, operands: check.operands.map((one, at) => restored(one, operandAt(at))) };
    default: {
      const operands = check.operands.map(
        (one, at): Operand =>
          "literal" in one ? withDigits(one.literal, exactAt(operandAt(at), ["literal"])) : one,
      );
      return { ...check, operands } as Check;
    }
  }
}

function withDigits(literal: Json, written: ExactJson = null): LiteralOperand {
  const isRounded = valuesIn(written).some((value) => value instanceof Numeral);
  return isRounded ? { literal, exact: stringifyExact(written) } : { literal };
}
