import { type Operand, parseEvidencePointer } from "@plumbline/contracts";
import { readOperand, type Scope } from "./evidence.js";
import { quote } from "./quote.js";

/** The answer goes by the words of its author, and all else by the pointer that they wrote. */
export function nameOf(operand: Operand, scope: Scope): string {
  if (!("pointer" in operand)) return quote(readOperand(operand, scope), scope);
  if (operand.pointer.startsWith("@")) return operand.pointer.slice(2) || "the item";
  const { channel, tokens = [] } = parseEvidencePointer(operand.pointer) ?? {};
  const [step, ...place] = operand.pointer.split("/").slice(2);
  if (channel?.startsWith("output")) return pathOf(tokens) || "the answer";
  const name = place.join("/");
  const steps = Object.keys(scope.observations);
  return steps.length === 1 && steps[0] === step ? name : `${name} of step ${step}`;
}

/** As in `items[0].id`. */
export function pathOf(tokens: string[]): string {
  const steps = tokens.map((token) => {
    if (/^(?:\d+|~\*|~-\d+)$/.test(token)) return `[${token.replace("~", "")}]`;
    return /^[^\s.[\]]+$/.test(token) ? `.${token}` : `[${JSON.stringify(token)}]`;
  });
  return steps.join("").replace(/^\./, "");
}
