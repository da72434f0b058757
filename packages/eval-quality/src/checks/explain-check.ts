import type { Check, CheckExpectation } from "@plumbline/contracts";
import { describeOperand } from "./describe-found.js";
import { type Evidence, readOperand, type Scope, sourceOf } from "./evidence.js";
import { explainLeaf, type Part } from "./explain-leaf.js";
import { nameOf } from "./name-operand.js";
import { resolveIn } from "./resolve-check.js";

/** What a check wanted and what it found. Without `expected`, `actual` is a sentence that says it all. */
export type Explanation = { expected?: string; actual: string };

type Connective = Extract<Check, { op: "all" | "any" }>;
type Quantifier = Extract<Check, { collection: unknown }>;

const MAX_BRANCHES = 6;

/**
 * Says why a check was not satisfied, naming only the parts that went wrong and quoting the part of
 * the answer that matters.
 *
 * @example
 * explainCheck(check, evidence); // { expected: "total to equal 5", actual: 'an answer without it: {"sum":5}' }
 */
export function explainCheck(
  check: Check,
  evidence: Evidence,
  polarity: CheckExpectation["polarity"] = "expects-hold",
): Explanation {
  const part = explain(check, evidence, polarity === "expects-hold");
  const { lead, actual } = part;
  return lead === undefined ? { actual } : { expected: expectedOf(part), actual };
}

/** An explanation as one line. */
export function formatExplanation({ expected, actual }: Explanation): string {
  return expected === undefined ? actual : `expected ${expected}; got ${actual}`;
}

function explain(check: Check, scope: Scope, wanted: boolean): Part {
  switch (check.op) {
    case "not":
      return explain(check.operands[0], scope, !wanted);
    case "all":
    case "any":
      return explainConnective(check, scope, wanted);
    case "for-all":
    case "for-any":
      return explainQuantifier(check, scope, wanted);
    default:
      return explainLeaf(check, scope, wanted);
  }
}

function resolvesTo(wanted: boolean, check: Check, scope: Scope): boolean {
  return resolveIn(check, scope, wanted).resolution === `${wanted}`;
}

function explainConnective(check: Connective, scope: Scope, wanted: boolean): Part {
  const wrong = check.operands.filter((operand) => !resolvesTo(wanted, operand, scope));
  const parts = wrong.slice(0, MAX_BRANCHES).map((part) => explain(part, scope, wanted));
  const [first] = parts;
  if (first && parts.length === 1) return first;
  // What a failed call printed is no answer, so all else follows from how it ended.
  const ending = parts.find(({ lead }) => lead === undefined);
  if (ending) return ending;
  const needsAll = (check.op === "all") === wanted;
  const more = wrong.length > parts.length ? [`${wrong.length - parts.length} more`] : [];
  const actual = [...new Set(parts.map((part) => part.actual))].join("; ");
  const isAlike = ({ lead, object, manner }: Part): boolean =>
    object !== undefined && lead === first?.lead && manner === first?.manner;
  if (!first || !parts.every(isAlike)) {
    return {
      lead: [...parts.map(expectedOf), ...more].join(needsAll ? ", and " : ", or "),
      actual,
    };
  }
  // Not to hold one and not to hold the other is not to hold one or the other.
  const word = needsAll === Boolean(first.isNegated) ? "or" : "and";
  const object = [...new Set(parts.map((part) => part.object)), ...more].join(` ${word} `);
  return { lead: expectedOf({ ...first, object }), actual };
}

function explainQuantifier(check: Quantifier, scope: Scope, wanted: boolean): Part {
  const name = nameOf(check.collection, scope);
  const elements = readOperand(check.collection, scope);
  if (!Array.isArray(elements) || elements.length === 0) {
    return {
      lead: `${name} to be a list with something to check`,
      actual: describeOperand(elements, sourceOf(check.collection, scope), scope),
    };
  }
  const position = elements.findIndex(
    (element) => !resolvesTo(wanted, check.predicate, { ...scope, element }),
  );
  const inner = explain(check.predicate, { ...scope, element: elements[position] }, wanted);
  const which = (check.op === "for-all") === wanted ? "every" : "some";
  return {
    lead: `for ${which} item of ${name}: ${expectedOf(inner)}`,
    actual: `item ${position}: ${inner.actual}`,
  };
}

function expectedOf({ lead = "", object, manner = "" }: Part): string {
  return object === undefined ? lead : `${lead} ${object}${manner}`;
}
