import type { Check, Expectation, Operand } from "../../model/index.js";
import { channel } from "./checks.js";

const OF_LAST_STEP = channel("").pointer;

/** An expectation of a case's answer, made into one of a single turn. */
export function ofTurn(expectation: Expectation, number: number, stepId: string): Expectation {
  const move = (pointer: string): string =>
    pointer.startsWith(OF_LAST_STEP)
      ? `/interactions/${stepId}/${pointer.slice(OF_LAST_STEP.length)}`
      : pointer;
  const own = { turn: number, description: `turn ${number}: ${expectation.description}` };
  return expectation.kind === "check"
    ? { ...expectation, ...own, check: moved(expectation.check, move) }
    : { ...expectation, ...own, evidence: move(expectation.evidence ?? channel("output").pointer) };
}

function moved(check: Check, move: (pointer: string) => string): Check {
  if ("collection" in check) {
    const collection = { pointer: move(check.collection.pointer) };
    return { ...check, collection, predicate: moved(check.predicate, move) };
  }
  const operands = check.operands.map((one: Check | Operand) => {
    if ("op" in one) return moved(one, move);
    return "pointer" in one ? { pointer: move(one.pointer) } : one;
  });
  const spansTurns = check.op === "calls" || check.op === "within";
  return { ...check, operands, ...(spansTurns && { thisTurn: true }) } as Check;
}
