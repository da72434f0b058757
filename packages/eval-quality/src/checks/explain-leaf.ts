import type {
  BudgetCheck,
  CallsCheck,
  EndingCheck,
  JsonType,
  LeafCheck,
  Operand,
} from "@plumbline/contracts";
import { explainBudget } from "./budget.js";
import { describeFound } from "./describe-found.js";
import { explainEnding } from "./ending.js";
import { readOperand, type Scope, sourceOf } from "./evidence.js";
import { foldCase } from "./json-text.js";
import { allowance, membersOf, resolveLeaf } from "./leaves.js";
import { nameOf } from "./name-operand.js";
import { quote, quoteDifference } from "./quote.js";
import { explainCalls } from "./tool-calls.js";

/** What was expected is `lead`, `object` and `manner`, apart so that parts of one lead can be joined. */
export type Part = {
  /** Left out where `actual` is a sentence that says it all. */
  lead?: string;
  object?: string;
  manner?: string;
  isNegated?: boolean;
  actual: string;
};

const TYPE_NAMES: Record<JsonType, string> = {
  string: "text",
  number: "a number",
  boolean: "a boolean",
  object: "an object",
  array: "a list",
  null: "null",
};

export function explainLeaf(check: LeafCheck, scope: Scope, wanted: boolean): Part {
  if (check.op === "calls") return explainCalls(check, scope);
  if (check.op === "within") return explainBudget(check, scope);
  if (check.op === "ends") {
    const seen = sourceOf(check.operands[0], scope)?.observation ?? {};
    return { actual: explainEnding(check.ending, wanted, seen, scope) };
  }
  const [first, second = first] = check.operands;
  // Equality may be written with its literal first, and covers-by-key starts with its reference set.
  const [subject, other] =
    check.op === "covers-by-key" || ("literal" in first && check.op.endsWith("equality"))
      ? [second, first]
      : [first, second];

  const [expected, actual] = differenceOf(check, [other, subject], scope) ?? [
    quote(readOperand(other, scope), scope),
    describeFound(check, subject, scope),
  ];
  const named = "pointer" in other ? `${nameOf(other, scope)} (${expected})` : expected;
  const [verb, object] = claimOf(check, named, scope);
  return {
    lead: `${nameOf(subject, scope)} ${wanted ? "to" : "not to"} ${verb}`,
    object,
    isNegated: !wanted,
    manner: "ignoreCase" in check && check.ignoreCase ? ", in any letter case" : "",
    actual,
  };
}

function differenceOf(
  check: LeafCheck,
  operands: [Operand, Operand],
  scope: Scope,
): [string, string] | undefined {
  if (check.op !== "equality" && check.op !== "deep-equality") return undefined;
  const [a, b] = operands.map((operand) => readOperand(operand, scope));
  if (a === undefined || b === undefined || resolveLeaf(check, scope) !== false) return undefined;
  return quoteDifference([a, b], check.ignoreCase ? foldCase : String, scope);
}

function claimOf(
  check: Exclude<LeafCheck, EndingCheck | CallsCheck | BudgetCheck>,
  other: string,
  scope: Scope,
): [verb: string, object: string] {
  switch (check.op) {
    case "equality":
    case "deep-equality":
      return ["equal", other];
    case "less-than":
      return ["be a number below", other];
    case "greater-than":
      return ["be a number above", other];
    case "existence":
      return ["be", "present"];
    case "absence":
      return ["be", "absent"];
    case "has-type":
      return ["be", check.types.map((type) => TYPE_NAMES[type]).join(" or ")];
    case "schema":
      return ["fit", "the schema"];
    case "containment":
      return ["contain", other];
    case "set-membership":
      return ["be one of", quote(membersOf(check.operands[1], scope), scope)];
    case "regex":
      return ["match", `/${(scope.redact ?? String)(check.pattern)}/`];
    case "ordering":
      return ["be", `a list in ${check.order} order of "${check.key}"`];
    case "count-tolerance":
      return ["hold", `${check.expected}${allowance(check) ? ` ± ${allowance(check)}` : ""} items`];
    case "shape":
      return ["be", `an object of the shape ${quote(check.descriptor, scope)}`];
    case "covers-by-key":
      return ["hold", `one "${check.actualKey}" for each "${check.expectedKey}" of ${other}`];
  }
}
