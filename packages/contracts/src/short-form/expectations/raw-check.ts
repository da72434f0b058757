import { type Columns, fillColumns, fillValue } from "../../columns/template.js";
import {
  listValue,
  numberOf,
  objectValue,
  partsOf,
  readingsOf,
  structureIn,
  typedValue,
  type Value,
} from "../../columns/value.js";
import { type Faults, fault } from "../../faults.js";
import {
  type Check,
  isJsonObject,
  type Json,
  parseEvidencePointer,
  placeholdersIn,
  pointersOf,
} from "../../model/index.js";
import { checkFaults } from "../../schemas/check-rules.js";
import { CALL } from "../targets/subject.js";
import { refuse } from "./checks.js";
import { filledPattern, itemsOf, refuseBlankColumns, searchedFor } from "./expected-values.js";

/** What is wrong with a `check:`, once it holds no placeholder. */
export function* rawCheckFaults(check: Check): Faults {
  yield* checkFaults(check, "check");
  for (const pointer of pointersOf(check)) {
    if ((parseEvidencePointer(pointer)?.stepId ?? CALL) === CALL) continue;
    const message = `${pointer} must start with /interactions/${CALL}/, a case's one step`;
    yield fault("schema", "check", message);
  }
}

/** A `check:` as written, with a case's columns in it. Each is read as its operator needs it. */
export function fillCheck(written: Value, columns: Columns): Value {
  refuseBlankColumns(written, columns);
  return fillNode(written, columns);
}

function fillNode(node: Value, columns: Columns): Value {
  const parts = new Map(partsOf(node));
  const operands = itemsOf(parts.get("operands") ?? typedValue([]));
  const op = parts.get("op")?.text ?? "";
  const build = (filled: Value[]): Value =>
    objectValue(
      [...parts].map(([key, part]) => [
        key,
        key === "operands" ? listValue(filled) : fillPart(key, part, columns),
      ]),
    );
  if (["not", "all", "any"].includes(op)) {
    return build(operands.map((operand) => fillNode(operand, columns)));
  }
  const subject = operands.map(({ json }) => isJsonObject(json) && json.pointer).find(Boolean);
  const [first = [], second] = operands.map((operand) =>
    fillOperand(operand, { op, readsText: isText(subject) }, columns),
  );
  const pairs = first.flatMap((one) => second?.map((other) => [one, other]) ?? [[one]]);
  if (pairs.length <= 1) return build(pairs[0] ?? []);
  return objectValue([
    ["op", typedValue("any")],
    ["operands", listValue(pairs.map(build))],
  ]);
}

function fillPart(key: string, part: Value, columns: Columns): Value {
  if (key === "predicate") return fillNode(part, columns);
  if (key === "pattern") return typedValue(filledPattern(part.text, columns));
  if (key === "collection") return fillPointer(part, columns);
  return typeof part.json === "string"
    ? typedValue(fillColumns(part.text, columns))
    : fillValue(part, columns);
}

function fillPointer({ json }: Value, columns: Columns): Value {
  const written = isJsonObject(json) ? String(json.pointer) : "";
  const asToken = (text: string): string => text.replaceAll("~", "~0").replaceAll("/", "~1");
  return typedValue({ pointer: fillColumns(written, columns, asToken) });
}

type Leaf = { op: string; readsText: boolean };

/** One operand for each thing that a cell may mean, such as the text 42 and the number. */
function fillOperand(operand: Value, leaf: Leaf, columns: Columns): Value[] {
  const [[kind, template] = ["", operand]] = partsOf(operand);
  if (kind === "pointer") return [fillPointer(operand, columns)];
  if (kind !== "literal") return [operand];
  return literalsFor(template, leaf, columns).map((literal) => objectValue([["literal", literal]]));
}

function literalsFor(template: Value, { op, readsText }: Leaf, columns: Columns): Value[] {
  const value = fillValue(template, columns);
  if (placeholdersIn(template.json).length === 0) return [value];
  if (op === "less-than" || op === "greater-than") {
    const number = numberOf(value) ?? refuse(`must be a number, not "${value.text}"`);
    return [{ ...value, json: number, spelled: value.text }];
  }
  if (op === "set-membership") {
    const members = Array.isArray(template.json)
      ? itemsOf(template).map((member) => fillValue(member, columns))
      : itemsOf(structureIn(value) ?? refuse('must be a list, as JSON: ["a", "b"]'));
    return [listValue(members.flatMap((member) => meaningsOf(member, readsText)))];
  }
  if (op !== "containment") return meaningsOf(value, readsText);
  const [only = value, ...more] = searchedFor(template, columns);
  if (more.length > 0) refuse("needs text, not a list; use contains, which takes each item");
  // In a text it is found as text, and in a list as what it is.
  const data = meaningsOf(only, readsText).filter(({ json }) => typeof json !== "string");
  return [typedValue(only.text), ...data];
}

function meaningsOf(value: Value, readsText: boolean): Value[] {
  if (readsText) return [typedValue(value.text)];
  if (!value.untyped) return [value];
  return readingsOf(value).map((json) =>
    typeof json === "string"
      ? typedValue(json)
      : (structureIn(value) ?? { ...value, json, spelled: value.text }),
  );
}

function isText(pointer: Json | undefined): boolean {
  const channel = typeof pointer === "string" && parseEvidencePointer(pointer)?.channel;
  return channel === "output" || channel === "output-text";
}
