import type { Check, CheckExpectation, Expectation, Json } from "../../model/index.js";
import type { Entry } from "../entry.js";
import {
  type Columns,
  columnOf,
  fillText,
  fillValue,
  isOnePlaceholder,
  placeholdersIn,
} from "../template.js";
import { readingsOf, typedValue, type Value } from "../value.js";
import { all, ComparisonError, type Operator, refuse, toCheck } from "./checks.js";
import type { Comparisons, Written } from "./read-expectation.js";

/** The case whose columns fill an expectation in. */
type Filling = { columns: Columns; row: Entry };

/** The columns that an expectation uses, each with where it does so. */
export function columnsUsed(written: Written): { name: string; entry: Entry }[] {
  if (written.kind !== "comparisons") return [];
  return written.parts.flatMap(({ entry }) =>
    placeholdersIn(entry.raw).map((name) => ({ name, entry })),
  );
}

export function compile(
  written: Written,
  position: number,
  filling?: Filling,
): Expectation | undefined {
  const { minimumPassRate } = written;
  const expectation = toExpectation(written, position, filling);
  return (
    expectation && { ...expectation, ...(minimumPassRate !== undefined && { minimumPassRate }) }
  );
}

function toExpectation(
  written: Written,
  position: number,
  filling?: Filling,
): Expectation | undefined {
  if (written.kind === "rubric") {
    const { name: id, description = `rubric: ${id}` } = written;
    return {
      id,
      behaviorIds: [id],
      severity: "material",
      description,
      kind: "criterion",
      criterionKey: id,
    };
  }
  const { id = `expect-${position}`, description } = written;
  if (written.kind === "check") {
    return holding(id, description ?? `check: ${written.check.op}`, written.check);
  }
  const parts = written.parts.flatMap((part) => compilePart(written, part, filling) ?? []);
  if (parts.length < written.parts.length) return undefined;
  const { path, negated, ignoreCase } = written;
  const phrases = parts.map(({ phrase }) => phrase).join(", ");
  const words = [path, negated && "not", phrases, ignoreCase && "(ignoring case)"].filter(Boolean);
  return holding(id, description ?? words.join(" "), all(parts.map(({ check }) => check)));
}

export function holding(id: string, description: string, check: Check): CheckExpectation {
  const polarity = "expects-hold";
  return {
    id,
    behaviorIds: [id],
    severity: "material",
    description,
    kind: "check",
    check,
    polarity,
  };
}

function compilePart(
  written: Comparisons,
  { operator, entry }: Comparisons["parts"][number],
  filling: Filling | undefined,
): { check: Check; phrase: string } | undefined {
  try {
    const values = valuesOf(operator, entry, filling?.columns ?? new Map());
    const check = toCheck({ ...written, operator, values });
    return { check, phrase: `${operator}: ${spell(operator, values)}` };
  } catch (error) {
    if (!(error instanceof ComparisonError)) throw error;
    const [name] = placeholdersIn(entry.raw);
    if (name === undefined) return entry.report(error.message);
    return filling?.row.report(`${operator} with {{${name}}} ${error.message}`, "column");
  }
}

function valuesOf(operator: Operator, entry: Entry, columns: Columns): Value[] {
  const isExact = operator === "equals" || operator === "oneOf";
  const blank = placeholdersIn(entry.raw).find((name) => columnOf(columns, name).text === "");
  if (blank !== undefined && !isExact) refuse(`would check nothing, as ${blank} is empty here`);
  const template = entry.value;
  if (operator === "matches" && !isOnePlaceholder(template.json)) {
    return [typedValue(fillText(template.text, columns, escapePattern))];
  }
  if (operator !== "contains" && operator !== "oneOf") return [fillValue(template, columns)];
  const values = Array.isArray(entry.raw)
    ? entry.items().map(({ value }) => fillValue(value, columns))
    : itemsOf(operator, fillValue(template, columns));
  return values.length > 0 ? values : refuse("is an empty list, and so checks nothing");
}

function itemsOf(operator: "contains" | "oneOf", value: Value): Value[] {
  const readings: Json[] = operator === "oneOf" ? readingsOf(value) : [value.json];
  const items = readings.find(Array.isArray)?.map(typedValue);
  return items ?? (operator === "contains" ? [value] : refuse('must be a list: ["a", "b"]'));
}

function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function spell(operator: Operator, values: Value[]): string {
  const items = values.map(({ text, json }) =>
    typeof json === "string" && operator !== "matches" ? JSON.stringify(text) : text,
  );
  return items.length > 1 || operator === "oneOf" ? `[${items.join(", ")}]` : items.join("");
}
