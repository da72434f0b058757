import { type Columns, columnOf, fillValue } from "../../columns/template.js";
import { dataOf, partsOf, readingsOf, structureIn, type Value } from "../../columns/value.js";
import {
  type CallsCheck,
  type ExpectedCall,
  isJsonObject,
  isLong,
  isNumber,
  type Json,
  onlyPlaceholder,
  readNumber,
} from "../../model/index.js";
import { suggest } from "../nearest.js";
import { channel, refuse } from "./checks.js";
import { itemsOf, refuseBlankColumns } from "./expected-values.js";

const CALL_FORM = "must be a tool's name, { name, arguments }, or a list of these";
const TOOL_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.:/-]*(?: [\p{L}\p{N}_.:/-]+)*$/u;

export type CallOptions = {
  negated: boolean;
  exactly: boolean;
  ignoreCase: boolean;
  /** The target's tools, where the evaluation declares them. */
  tools?: string[];
};

/** The check of `calls`, for one case. */
export function callsCheck(template: Value, columns: Columns, options: CallOptions): CallsCheck {
  const { negated, exactly, ignoreCase, tools } = options;
  refuseBlankColumns(template, columns);
  const literal = itemsOf(structured(template, columns)).map((item) =>
    expectedCall(item, columns, onlyPlaceholder(template.json) === undefined),
  );
  if (literal.length === 0 && !exactly)
    refuse("is an empty list, and so checks nothing; to expect no call, add exactly: true");
  // Under `not`, a misspelt name would hold for ever.
  const unknown = tools && literal.find(({ name }) => !tools.includes(name))?.name;
  if (tools && unknown) refuse(`names no tool ${unknown}; ${suggest(unknown, tools, "tools")}`);
  return {
    op: "calls",
    operands: [channel("transcript")],
    mode: negated ? "none" : exactly ? "exactly" : "in-order",
    literal,
    ...(ignoreCase && { ignoreCase }),
  };
}

/** A column that stands alone may hold the list, or one call, as JSON. */
function structured(template: Value, columns: Columns): Value {
  const name = onlyPlaceholder(template.json);
  if (name === undefined) return template;
  const cell = columnOf(columns, name);
  return structureIn(cell) ?? cell;
}

/** Braces in what a column brought in stay text, so only a `template` is filled. */
function expectedCall(item: Value, columns: Columns, isTemplate: boolean): ExpectedCall {
  const fill = (value: Value): Value => (isTemplate ? fillValue(value, columns) : value);
  const parts = new Map(isJsonObject(item.json) ? partsOf(item) : [["name", item]]);
  const [written, given] = [parts.get("name"), parts.get("arguments")];
  const stray = [...parts.keys()].find((key) => key !== "name" && key !== "arguments");
  if (stray) refuse(`has the key ${stray}; it ${CALL_FORM}`);
  const name = written && fill(written).json;
  if (typeof name !== "string" || !TOOL_NAME.test(name.trim())) return refuse(CALL_FORM);
  if (given === undefined) return { name: name.trim() };

  const [asData, asText] = [dataIn, ({ text }: Value) => text].map((ofCell) =>
    isTemplate ? filledIn(given, columns, ofCell) : dataOf(given),
  );
  if (!isJsonObject(asData)) return refuse("needs its arguments by name: { order: A1234 }");
  const differs = isJsonObject(asText) && JSON.stringify(asText) !== JSON.stringify(asData);
  return { name: name.trim(), arguments: asData, ...(differs && { asText }) };
}

/** `ofCell` reads a value of which nothing says whether the text or the data is meant. */
function filledIn(template: Value, columns: Columns, ofCell: (cell: Value) => Json): Json {
  const parts = partsOf(template).map(
    ([key, part]) => [key, filledIn(part, columns, ofCell)] as const,
  );
  if (Array.isArray(template.json)) return parts.map(([, part]) => part);
  if (isJsonObject(template.json)) return Object.fromEntries(parts);
  const value = fillValue(template, columns);
  return value.untyped ? ofCell(value) : dataOf(value);
}

/** A long number stays text, as it does in a call. */
function dataIn(cell: Value): Json {
  const structure = structureIn(cell);
  if (structure) return dataOf(structure);
  const number = readNumber(cell.text);
  return isNumber(number) && isLong(number) ? cell.text : (readingsOf(cell).at(-1) ?? cell.text);
}
