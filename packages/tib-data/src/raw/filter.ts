import { quoted } from "../text.js";
import type { Fault } from "./cells.js";
import type { Spelling } from "./column.js";
import { type Column, type Documents, unknownField } from "./documents.js";
import { EMPTY, listValues, type Value } from "./field.js";
import {
  type Condition,
  listsIn,
  misnamedCondition,
  parseFilter,
  unquoted,
  VALID_FORM,
} from "./filter-syntax.js";
import { findField } from "./names.js";
import { compareToBound, matchValues, readNumber } from "./typed.js";

export type Selection = { positions: Int32Array; notes: string[] };

/** For each of a column's values, whether it passes. */
type Test = { passes: boolean[]; passesEmpty: boolean; note?: string };

/** The values that a condition lists. Null stands for an empty cell. */
type Listed = { values: (Value | null)[]; note?: string };

const SIGNS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

/** The documents that pass every condition of every filter, if any do. */
export function selectDocuments(
  filters: readonly string[],
  documents: Documents,
): Selection | Fault {
  const isField = (name: string): boolean => findField(name, documents.origins) !== undefined;
  let positions: Int32Array = new Int32Array(documents.size).map((_, position) => position);
  const notes: string[] = [];
  for (const filter of filters) {
    const conditions = parseFilter(filter, isField);
    if ("message" in conditions) return conditions;
    for (const condition of conditions) {
      const selection = applyCondition(condition, positions, documents);
      if ("message" in selection) return selection;
      positions = selection.positions;
      notes.push(...selection.notes);
    }
  }
  return { positions, notes };
}

function applyCondition(
  condition: Condition,
  among: Int32Array,
  documents: Documents,
): Selection | Fault {
  const { name, operator, value, text } = condition;
  const field = findField(name, documents.origins);
  if (field === undefined) return { message: `${unknownField(name, documents)}; ${VALID_FORM}` };
  const column = documents.column(field);
  const test = testOf(condition, column, documents.spelling);
  if ("message" in test) {
    const next = misnamedCondition(value);
    if (next) return { message: `in ${quoted(text)}, ${unknownField(next, documents)}` };
    // A second operator or a list that did not read as one: the form is the likelier mistake.
    const form = /[=<>!|;,"]/.test(value) ? `; ${VALID_FORM}` : "";
    return { message: `in ${quoted(text)}, ${test.message}${form}` };
  }
  const { codes } = column;
  const positions = among.filter((at) => test.passes[codes[at] ?? EMPTY] ?? test.passesEmpty);
  if (positions.length === 0) {
    const others = among.length < documents.size ? " that passes the conditions before it" : "";
    return {
      message: `matches no row${others}: ${quoted(text)}; ${column.column} holds ${listValues(column)}`,
    };
  }
  const isSilent = operator !== "=" && !test.passesEmpty && unquoted(value) !== "";
  const empty = isSilent ? among.filter((at) => codes[at] === EMPTY).length : 0;
  const leftOut =
    empty > 0 && `${quoted(text)} also leaves out the rows with no ${column.column}: ${empty}`;
  return { positions, notes: [test.note, leftOut].filter((note) => typeof note === "string") };
}

function testOf({ operator, value }: Condition, column: Column, spelling: Spelling): Test | Fault {
  if (operator !== "=" && operator !== "!=") {
    const signs = compareToBound(column, unquoted(value), spelling);
    if ("message" in signs) return signs;
    return { passes: signs.map((sign) => SIGNS[operator].includes(sign)), passesEmpty: false };
  }
  const listed = listedValues(value, column, spelling);
  if ("message" in listed) return listed;
  const [values, isWanted] = [new Set(listed.values), operator === "="];
  return {
    passes: column.values.map((one) => values.has(one) === isWanted),
    // As in a finding's filters, an empty cell is neither equal nor unequal to a value.
    passesEmpty: isWanted && values.has(null),
    note: listed.note,
  };
}

/** Every item must be a value of the column: under `!=` or in a list, a misspelt one would go unseen. */
function listedValues(value: string, column: Column, spelling: Spelling): Listed | Fault {
  const match = (item: string): Listed["values"] | Fault => {
    if (column.values.includes(item)) return [item];
    return item !== "" && unquoted(item) === ""
      ? [null]
      : matchValues(column, unquoted(item), spelling);
  };
  const whole = match(value);
  // 1,200 is one number, also where no row has it.
  if (column.type === "number" && readNumber(column, value) !== undefined) {
    return "message" in whole ? whole : { values: whole };
  }
  const lists = listsIn(value).map((items) => items.map(match));
  const list = lists.find((items): items is Listed["values"][] => items.every(Array.isArray));
  if (Array.isArray(whole)) {
    const note = `${quoted(value)} is read as one value of ${column.column}; for a list, put each value in quotes`;
    return { values: whole, note: list && list.length > 1 ? note : undefined };
  }
  if (list) return { values: list.flat() };
  const nearest = lists.find((items) => items.some(Array.isArray));
  return nearest?.find((item) => "message" in item) ?? whole;
}
