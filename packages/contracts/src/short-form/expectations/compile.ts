import { PATH_FORM, toPointer } from "../../columns/json-path.js";
import { type Columns, fillColumns, fillValue } from "../../columns/template.js";
import { structureIn, type Value, ValueError } from "../../columns/value.js";
import {
  type Check,
  type CheckExpectation,
  describeCall,
  type Expectation,
  placeholdersIn,
  withExactLiterals,
} from "../../model/index.js";
import type { Entry } from "../entry.js";
import { budgetCheck } from "./budgets.js";
import { callsCheck } from "./calls.js";
import {
  all,
  ComparisonError,
  channel,
  isComparison,
  type Operator,
  refuse,
  schemaCheck,
  toCheck,
} from "./checks.js";
import { expectedValues, itemsOf, refuseBlankColumns } from "./expected-values.js";
import { fillCheck, rawCheckFaults } from "./raw-check.js";
import type { Comparisons, Part, RawCheck, Written } from "./read-expectation.js";

/** The case whose columns fill an expectation in. */
type Filling = { columns: Columns; row: Entry };
type Compiled = { check: Check; description: string };

const NO_COLUMNS: Columns = new Map();

export function compile(
  written: Written,
  position: number,
  filling?: Filling,
): Expectation | undefined {
  const { minimumPassRate } = written;
  const own = written.description && fillColumns(written.description, columnsOf(filling));
  const stated = {
    ...(own && { description: own }),
    ...(minimumPassRate !== undefined && { minimumPassRate }),
  };
  if (written.kind === "rubric") {
    const { name: id } = written;
    const where = written.path ? readPath(written.path, filling) : {};
    return (
      where && {
        id,
        behaviorIds: [id],
        severity: "material",
        description: [where.path, `rubric: ${id}`].filter(Boolean).join(" "),
        kind: "criterion",
        criterionKey: id,
        ...(where.pointer !== undefined && {
          evidence: channel(`output-json${where.pointer}`).pointer,
        }),
        ...stated,
      }
    );
  }
  const ownName = written.kind === "function" ? written.callee.id : undefined;
  const { id = ownName ?? `expect-${position}` } = written;
  if (written.kind === "function") {
    return {
      ...written.callee,
      id,
      behaviorIds: [id],
      severity: "material",
      description: describeTemplate(written),
      kind: "function",
      evidence: channel("output").pointer,
      ...(written.negated && { negated: true }),
      ...stated,
    };
  }
  const compiled =
    written.kind === "check" ? compileCheck(written, filling) : compileParts(written, filling);
  return compiled && Object.assign(holding(id, compiled.description, compiled.check), stated);
}

/** What an expectation is called before any case fills it in. */
export function describeTemplate(written: Written): string {
  if (written.description !== undefined) return written.description;
  if (written.kind === "rubric") return `rubric: ${written.name}`;
  if (written.kind === "check") return `check: ${written.op}`;
  if (written.kind === "function") {
    return `${written.negated ? "not " : ""}${written.id ?? written.callee.description}`;
  }
  const phrases = written.parts.map(({ operator, entry: { value } }) => {
    if (isComparison(operator))
      return spell(operator, operator === "equals" ? [value] : itemsOf(value));
    return operator === "schema" ? spellSchema(value) : `${operator}: ${value.text}`;
  });
  return describe(written, written.path?.value.text, phrases);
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

function columnsOf(filling: Filling | undefined): Columns {
  return filling?.columns ?? NO_COLUMNS;
}

function compileCheck({ entry, op }: RawCheck, filling: Filling | undefined): Compiled | undefined {
  return attempt("check", entry, filling, () => {
    const { json, text } = fillCheck(entry.value, columnsOf(filling));
    const check = withExactLiterals(json as Check, text);
    const [fault] = rawCheckFaults(check);
    return fault
      ? refuse(`is not valid: ${fault.message}`)
      : { check, description: `check: ${op}` };
  });
}

function compileParts(written: Comparisons, filling: Filling | undefined): Compiled | undefined {
  const where = written.path ? readPath(written.path, filling) : {};
  if (where === undefined) return undefined;
  const { path, pointer } = where;
  const parts = written.parts.flatMap(
    (part) =>
      attempt(part.operator, part.entry, filling, () =>
        compilePart(part, written, pointer, columnsOf(filling)),
      ) ?? [],
  );
  if (parts.length < written.parts.length) return undefined;
  const phrases = parts.map(({ phrase }) => phrase);
  return {
    check: all(parts.map(({ check }) => check)),
    description: describe(written, path, phrases),
  };
}

function compilePart(
  part: Part,
  written: Comparisons,
  pointer: string | undefined,
  columns: Columns,
): { check: Check; phrase: string } {
  const { negated, ignoreCase } = written;
  const { value: template } = part.entry;
  if (part.operator === "schema")
    return { check: schemaCheck(part.schema, pointer, negated), phrase: spellSchema(template) };
  const { operator } = part;
  if (operator === "calls") {
    const check = callsCheck(template, columns, written);
    const calls = check.literal.map(describeCall).join(", ");
    return { check, phrase: `calls: ${check.literal.length === 1 ? calls : `[${calls}]`}` };
  }
  if (!isComparison(operator)) {
    const limit = fillValue(template, columns);
    return { check: budgetCheck(operator, limit), phrase: `${operator}: ${limit.text}` };
  }
  const values = expectedValues(template, columns, { operator, negated, pointer });
  const check = toCheck({ operator, values, pointer, ignoreCase, negated });
  const guards = operator === "equals" && negated ? listGuard(values, pointer) : [];
  return { check: all([...guards, check]), phrase: spell(operator, values) };
}

/** No text equals a list, so `not` would pass whichever of its items the answer is. */
function listGuard([value]: Value[], pointer = ""): Check[] {
  const list = value && structureIn(value)?.json;
  if (!Array.isArray(list) || list.length === 0) return [];
  return [{ op: "has-type", operands: [channel(`output-json${pointer}`)], types: ["array"] }];
}

function readPath(
  entry: Entry,
  filling: Filling | undefined,
): { path?: string; pointer?: string } | undefined {
  return attempt("path", entry, filling, () => {
    refuseBlankColumns(entry.value, columnsOf(filling));
    const path = fillColumns(entry.value.text, columnsOf(filling));
    return { path, pointer: toPointer(path) ?? refuse(PATH_FORM) };
  });
}

/** A fault that a column brings in is the case's. Any other is reported where it is written. */
function attempt<T>(
  key: string,
  entry: Entry,
  filling: Filling | undefined,
  make: () => T,
): T | undefined {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof ComparisonError || error instanceof ValueError)) throw error;
    const [name] = placeholdersIn(entry.raw);
    if (name === undefined) return entry.report(error.message);
    return filling?.row.report(`${key} with {{${name}}} ${error.message}`, "column");
  }
}

function describe(written: Comparisons, path: string | undefined, phrases: string[]): string {
  const { negated, ignoreCase, exactly } = written;
  const words = [
    path,
    negated && "not",
    exactly && "exactly",
    phrases.join(", "),
    ignoreCase && "(ignoring case)",
  ];
  return words.filter(Boolean).join(" ");
}

function spell(operator: Operator, values: Value[]): string {
  const items = values.map(({ text, json }) =>
    typeof json === "string" && operator !== "matches" ? JSON.stringify(text) : text,
  );
  const isList = items.length > 1 || operator === "oneOf";
  return `${operator}: ${isList ? `[${items.join(", ")}]` : items.join("")}`;
}

function spellSchema({ json }: Value): string {
  return typeof json === "string" ? `schema: ${json}` : "fits the schema";
}
