import { columnKey } from "@plumbline/io";
import { columnOf, isBlank, namesColumn } from "../columns/template.js";
import { DETAILS } from "../model/index.js";
import { CASE_KEYS, type CaseRow } from "./case-rows.js";
import { nearest, suggest } from "./nearest.js";
import { namesDetail } from "./recorded.js";
import { ExpectationSchema, SCRIPT } from "./schema.js";

/** The `columnKey`s under which we, and other tools, keep a row's checks. */
const CHECKS =
  /^(?:(?:expect|expectation|assert|assertion|check)s?|(?:must|should)?(?:not)?(?:i?contains?(?:all|any)?|equals)|(?:must|should)(?:not)?(?:include|match|equal)|(?:not)?(?:matches|regex)|oneof|lessthan|greaterthan|(?:llm)?rubrics?)\d*$/;
/** promptfoo's. Their underscores tell them from an ordinary `expected`. */
const PROMPTFOO = /^__(?:expected|prefix|suffix)/i;

/** Inline, a key that nothing reads is a slip. A function may read any but a misplaced check. */
export function reportUnusedKeys(
  { row, names, sources = [], recording }: CaseRow,
  used: string[],
  hasFunction: boolean,
): void {
  const isRead = (name: string): boolean =>
    CASE_KEYS.includes(name) ||
    isUsed(name, [...used, ...sources]) ||
    (recording !== undefined && namesDetail(name));
  // A name that `columns` gives is no key of the case.
  for (const name of names.filter((one) => row.at(one).raw !== undefined && !isRead(one))) {
    if (hasFunction && !isMisplacedCheck(name, row.at(name).raw)) continue;
    const advice = Object.hasOwn(ExpectationSchema.shape, name)
      ? "it belongs under expect"
      : suggest(name, recording ? [...new Set([...CASE_KEYS, ...DETAILS])] : CASE_KEYS, "keys");
    row.at(name).report(`unknown key, and nothing uses it as {{${name}}}; ${advice}`);
  }
}

export function holdsChecks(column: string): boolean {
  return PROMPTFOO.test(column) || CHECKS.test(columnKey(column));
}

/** In a file, further columns are notes. Left as a note, a check would pass unchecked. */
export function reportUnreadChecks(
  { row, columns, expect, sources = [] }: CaseRow,
  used: string[],
  checkColumns: string[],
): void {
  for (const name of checkColumns) {
    const { text } = columnOf(columns, name);
    const isRead = (name === "expect" && expect.length > 0) || isUsed(name, [...used, ...sources]);
    if (isRead || isBlank(text) || text === "[]") continue;
    row.report(
      `nothing reads ${name}; write JSON under expect, such as {"contains": "yes"}, use it as "{{${name}}}", or rename it if it is a note`,
      "column",
    );
  }
}

function isMisplacedCheck(name: string, value: unknown): boolean {
  if (name === "script") return typeof value !== "string" || SCRIPT.test(value);
  const isSlip = nearest(name, ["expect"]) !== undefined && !/^expected/i.test(name);
  return holdsChecks(name) || (isSlip && typeof value === "object");
}

function isUsed(column: string, used: string[]): boolean {
  return used.some((name) => name === column || namesColumn(name, column));
}
