import { canonicalJson } from "../../digest.js";
import {
  type Check,
  type Json,
  type LeafCheck,
  type Operand,
  parseEvidencePointer,
} from "../../model/index.js";
import { compilePattern } from "../../patterns/compile-pattern.js";

/** What a check might resolve to. Insufficient evidence rules out neither. */
type Possible = { holds: boolean; fails: boolean };

const EITHER: Possible = { holds: true, fails: true };

/** Whether anything but "false" can come of a command that prints nothing and exits so. */
export function mayHoldWhenSilent(check: Check, exitCode: number): boolean {
  return possible(check, exitCode).holds;
}

function possible(check: Check, exitCode: number): Possible {
  switch (check.op) {
    case "for-all":
    case "for-any":
      return EITHER;
    case "not": {
      const { holds, fails } = possible(check.operands[0], exitCode);
      return { holds: fails, fails: holds };
    }
    case "all":
    case "any": {
      const parts = check.operands.map((operand) => possible(operand, exitCode));
      return check.op === "all"
        ? { holds: parts.every(({ holds }) => holds), fails: parts.some(({ fails }) => fails) }
        : { holds: parts.some(({ holds }) => holds), fails: parts.every(({ fails }) => fails) };
    }
    default: {
      if (check.operands.some(readsInputs)) return EITHER;
      const [left, right] = check.operands.map((operand) => silentValue(operand, exitCode));
      const holds = leafHolds(check, left, right);
      return { holds, fails: !holds };
    }
  }
}

function readsInputs(operand: Operand): boolean {
  return "pointer" in operand && parseEvidencePointer(operand.pointer)?.channel === "call-inputs";
}

function silentValue(operand: Operand, exitCode: number): Json | undefined {
  if (!("pointer" in operand)) return "literal" in operand ? operand.literal : undefined;
  const { channel, tokens = [] } = parseEvidencePointer(operand.pointer) ?? {};
  if (channel === "exit-code") return exitCode;
  return tokens.length === 0 ? "" : undefined;
}

/** The evidence is an exit code, empty text or nothing, so no operator over structures holds. */
function leafHolds(leaf: LeafCheck, left: Json | undefined, right: Json | undefined): boolean {
  if (left === undefined) return leaf.op === "absence";
  switch (leaf.op) {
    case "existence":
      return true;
    case "equality":
    case "deep-equality":
      return right !== undefined && canonicalJson(left) === canonicalJson(right);
    case "containment":
      return left === "" && right === "";
    case "set-membership":
      return Array.isArray(right) && right.includes(left);
    case "regex":
      return left === "" && matchesNothing(leaf.pattern);
    case "less-than":
    case "greater-than":
      if (typeof left !== "number" || typeof right !== "number") return false;
      return leaf.op === "less-than" ? left < right : left > right;
    default:
      return false;
  }
}

function matchesNothing(pattern: string): boolean {
  try {
    return compilePattern(pattern).regexFor("").test("");
  } catch {
    // An illegal pattern has a finding of its own.
    return false;
  }
}
