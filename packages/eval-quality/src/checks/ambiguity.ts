import {
  answerData,
  type ExactJson,
  type LeafCheck,
  type Operand,
  RepeatedKey,
  valuesIn,
} from "@plumbline/contracts";
import { type Scope, sourceOf } from "./evidence.js";
import { isStructure } from "./search.js";

type Value = ExactJson | undefined;

/** These see every value of a repeated key inside their operand, or none. */
const PICKS_NO_VALUE = new Set([
  "existence",
  "absence",
  "count-tolerance",
  "has-type",
  "ends",
  "regex",
]);

/** Whether an operand leads to several values: by a repeated key, or by several blocks of JSON. */
export function isAmbiguous(operand: Operand, value: Value, scope: Scope): boolean {
  if (value !== undefined) return value instanceof RepeatedKey;
  const source = sourceOf(operand, scope);
  return (
    source?.channel === "output-json" && answerData(source.observation.output ?? "").blocks > 1
  );
}

/** A key inside the values that this check could only compare by hiding one of its values. */
export function repeatedKeyIn({ op }: LeafCheck, values: Value[]): RepeatedKey | undefined {
  const seeksText = op === "containment" && !isStructure(values[1]);
  if (seeksText || PICKS_NO_VALUE.has(op)) return undefined;
  return values
    .flatMap((value) => valuesIn(value ?? null))
    .find((one) => one instanceof RepeatedKey);
}
