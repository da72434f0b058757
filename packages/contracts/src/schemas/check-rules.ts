import { canonicalJson } from "../digest.js";
import { type Faults, fault, listed, notAmong, own, repeated } from "../faults.js";
import {
  type Check,
  type LeafCheck,
  type Operand,
  parseEvidencePointer,
  type ReferenceSet,
} from "../model/index.js";
import { patternProblem } from "../patterns/pattern-problem.js";
import { tokensOf } from "../patterns/tokens.js";
import { isLeaf, nodesOf, operandsOf, pointerOf } from "./check-tree.js";

type OperandKind = "pointer" | "literal" | "referenceSet";
type ReferenceSets = Record<string, ReferenceSet>;

const MALFORMED = "malformed-operator-expression";
const POINTER: OperandKind[] = ["pointer"];
const VALUE: OperandKind[] = ["pointer", "literal"];

const OPERAND_KINDS: Record<LeafCheck["op"], OperandKind[][]> = {
  equality: [VALUE, VALUE],
  "deep-equality": [VALUE, VALUE],
  "less-than": [VALUE, VALUE],
  "greater-than": [VALUE, VALUE],
  existence: [POINTER],
  absence: [POINTER],
  "has-type": [POINTER],
  ends: [POINTER],
  calls: [POINTER],
  within: [POINTER],
  schema: [POINTER],
  regex: [POINTER],
  ordering: [POINTER],
  "count-tolerance": [POINTER],
  shape: [POINTER],
  containment: [POINTER, ["pointer", "literal", "referenceSet"]],
  "set-membership": [POINTER, ["literal", "referenceSet"]],
  "covers-by-key": [["referenceSet"], POINTER],
};

/** What is wrong with a check whatever it is run on. `place` says where it is written. */
export function* checkFaults(check: Check, place: string, sets: ReferenceSets = {}): Faults {
  for (const { node, place: at, quantified } of nodesOf(check, place)) {
    for (const operand of operandsOf(node)) {
      if (!quantified && pointerOf(operand)?.startsWith("@")) {
        yield fault(MALFORMED, at, "@/ is only valid in the predicate of for-all or for-any");
      }
      if ("referenceSet" in operand && !own(sets, operand.referenceSet)) {
        const message = notAmong(operand.referenceSet, "the reference sets", Object.keys(sets));
        yield fault("unresolved-reference-set", at, message);
      }
    }
    const problem = isLeaf(node) && (operandProblem(node) || leafProblem(node, sets));
    if (problem) yield fault(MALFORMED, at, problem);
  }
}

function operandProblem({ op, operands }: LeafCheck): string | undefined {
  const kinds = OPERAND_KINDS[op];
  const index = operands.findIndex((operand, at) => !kinds[at]?.some((kind) => kind in operand));
  if (index < 0) return undefined;
  return `operand ${index + 1} of ${op} must be a ${kinds[index]?.join(" or ")}`;
}

function leafProblem(leaf: LeafCheck, sets: ReferenceSets): string | false | undefined {
  switch (leaf.op) {
    case "regex":
      return wholePatternProblem(leaf.pattern);
    case "less-than":
    case "greater-than":
      return (
        leaf.operands.some((side) => "literal" in side && typeof side.literal !== "number") &&
        `${leaf.op} compares numbers, so its literal must be one`
      );
    case "ordering":
      return (
        parseEvidencePointer(pointerOf(leaf.operands[0]) ?? "")?.channel === "call-inputs" &&
        "ordering must read an answer, not call-inputs"
      );
    case "shape": {
      const { requiredKeys, permittedKeys } = leaf.descriptor;
      const barred = requiredKeys.filter((key) => !permittedKeys.includes(key));
      return barred.length > 0 && `can never hold: permittedKeys must also list ${listed(barred)}`;
    }
    case "set-membership":
      return membersProblem(leaf.operands[1], sets);
    case "covers-by-key": {
      const members = setOf(leaf.operands[0], sets)?.members ?? [];
      const keys = members.map((member) => own(member, leaf.expectedKey));
      return (
        (keys.includes(undefined) || repeated(keys.map(canonicalJson)).length > 0) &&
        `each member of the set needs a different "${leaf.expectedKey}"`
      );
    }
    default:
      return undefined;
  }
}

function membersProblem(operand: Operand, sets: ReferenceSets): string | false {
  if ("literal" in operand) {
    const valid = Array.isArray(operand.literal) && operand.literal.length > 0;
    return !valid && "the literal of set-membership must be a non-empty array";
  }
  const { keys = [], members = [] } = setOf(operand, sets) ?? {};
  const lacking = members.some((member) => own(member, keys[0] ?? "") === undefined);
  return (keys.length > 1 || lacking) && "the set must have a single key, which every member holds";
}

function setOf(operand: Operand, sets: ReferenceSets): ReferenceSet | undefined {
  return "referenceSet" in operand ? own(sets, operand.referenceSet) : undefined;
}

/** A contract's patterns are held to more than a short form's `matches` is. */
function wholePatternProblem(pattern: string): string | undefined {
  const problem = patternProblem(pattern);
  if (problem) return `the pattern ${problem}`;
  const tokens = tokensOf(pattern);
  if (tokens.some((token) => /^(?:\\[1-9k]|\(\?(?:<[=!]|P=))/.test(token))) {
    return "a pattern may hold no backreference or lookbehind";
  }
  if (tokens[0] !== "^" || tokens.at(-1) !== "$" || alternatesAtTop(tokens)) {
    return "a pattern matches the whole text: write ^(?:a|b)$, or ^[\\s\\S]*word[\\s\\S]*$ to search";
  }
  return undefined;
}

function alternatesAtTop(tokens: string[]): boolean {
  let depth = 0;
  for (const token of tokens) {
    if (token === "|" && depth === 0) return true;
    depth += Number(token.startsWith("(")) - Number(token === ")");
  }
  return false;
}
