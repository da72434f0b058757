import type { Check, CheckExpectation } from "@plumbline/contracts";
import { isAmbiguous } from "./ambiguity.js";
import { type Evidence, readOperand, type Scope } from "./evidence.js";
import { type LeafResult, resolveLeaf } from "./leaves.js";

export type Resolution = "true" | "false" | "insufficient-evidence";

export type CheckResult = {
  resolution: Resolution;
  /** Set where the evidence is insufficient because a pattern ran out of time. */
  overran?: true;
  /** One for each sub-expression, or for each element of a quantifier's collection. */
  children: CheckResult[];
};

/**
 * Resolves a check in three-valued logic. It never throws on what a target answered. Where an answer
 * can be read in two ways, it gets the reading that fails an expectation of this `polarity`.
 */
export function resolveCheck(
  check: Check,
  evidence: Evidence,
  polarity: CheckExpectation["polarity"] = "expects-hold",
): CheckResult {
  return resolveIn(check, evidence, polarity === "expects-hold");
}

export function resolveIn(check: Check, scope: Scope, wanted: boolean): CheckResult {
  switch (check.op) {
    case "not":
      return combine("not", [resolveIn(check.operands[0], scope, !wanted)]);
    case "all":
    case "any":
      return combine(
        check.op,
        check.operands.map((operand) => resolveIn(operand, scope, wanted)),
      );
    case "for-all":
    case "for-any": {
      const elements = readOperand(check.collection, scope);
      if (isAmbiguous(check.collection, elements, scope)) return leaf("unclear", wanted);
      if (!Array.isArray(elements) || elements.length === 0) return leaf("empty", wanted);
      return combine(
        check.op === "for-all" ? "all" : "any",
        elements.map((element) => resolveIn(check.predicate, { ...scope, element }, wanted)),
      );
    }
    default:
      return leaf(resolveLeaf(check, scope), wanted);
  }
}

function leaf(result: LeafResult, wanted: boolean): CheckResult {
  if (result === "unclear") return leaf(!wanted, wanted);
  if (typeof result === "boolean") return { resolution: `${result}`, children: [] };
  return unresolved(result === "overran", []);
}

function combine(op: "not" | "all" | "any", children: CheckResult[]): CheckResult {
  const some = (resolution: Resolution): boolean =>
    children.some((child) => child.resolution === resolution);
  if (op === "all" && some("false")) return { resolution: "false", children };
  // Even beside a true branch: an `any` must not hide that part of it had nothing to check.
  if (some("insufficient-evidence")) {
    return unresolved(
      children.some((child) => child.overran),
      children,
    );
  }
  const holds = op === "all" || some(op === "not" ? "false" : "true");
  return { resolution: `${holds}`, children };
}

function unresolved(overran: boolean, children: CheckResult[]): CheckResult {
  return { resolution: "insufficient-evidence", ...(overran && { overran }), children };
}
