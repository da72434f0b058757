import {
  type ExactJson,
  isExactObject,
  markWords,
  memberOf,
  valuesIn,
  visibleText,
  withoutJsonEscapes,
} from "@plumbline/contracts";
import type { Source } from "./evidence.js";
import { findText } from "./find-text.js";
import { looksSame } from "./json-text.js";

/** Each text and key of a value, at any depth. A whole answer takes in an MCP tool's structured result. */
export function textsIn(root: ExactJson, source?: Source): string[] {
  const structured = source?.channel === "output-text" && source.observation.structuredOutput;
  if (structured) return [...textsIn(root), withoutJsonEscapes(structured)];
  return valuesIn(root).flatMap((value) => {
    if (isExactObject(value)) return Object.keys(value);
    return typeof value === "string" ? value : [];
  });
}

/** An answer's own ends were trimmed, so they stand for any space at the ends of what is sought. */
export function answerHolds(answer: string, sought: string, ignoreCase = false): boolean {
  const seen = visibleText(sought);
  const core = seen.trim();
  const untrimmed = core === "" || core === seen ? answer : seen.replace(core, () => answer);
  return findText(untrimmed, sought, ignoreCase) >= 0;
}

/**
 * Whether a list or an object holds something, at any depth. A list of single words holds labels or
 * IDs: `safe` in `["unsafe"]` is too little to pass on, and too much for a forbidden word.
 */
export function structureHolds(
  structure: ExactJson,
  sought: ExactJson,
  ignoreCase = false,
): boolean | "unclear" {
  const values = valuesIn(structure);
  if (typeof sought !== "string") {
    return values.some((value) => includes(value, sought, ignoreCase));
  }
  const isSpelled = (value: ExactJson): boolean =>
    !isStructure(value) &&
    typeof value !== "string" &&
    looksSame(String(value), sought, ignoreCase);
  if (values.some(isSpelled)) return true;

  const found = textsIn(structure).filter((text) => findText(text, sought, ignoreCase) >= 0);
  const items = new Set(Array.isArray(structure) ? structure : []);
  const isPartOfLabel = (text: string): boolean =>
    items.has(text) &&
    !/\s/.test(text) &&
    findText(delimited(text), delimited(sought), ignoreCase) < 0;
  return found.length > 0 && (found.every(isPartOfLabel) ? "unclear" : true);
}

export function isStructure(value: ExactJson | undefined): boolean {
  return Array.isArray(value) || isExactObject(value);
}

/** A list or an object may have more in it than is sought. */
function includes(value: ExactJson | undefined, sought: ExactJson, ignoreCase: boolean): boolean {
  if (Array.isArray(sought)) {
    return (
      Array.isArray(value) &&
      sought.every((item) => value.some((own) => includes(own, item, ignoreCase)))
    );
  }
  if (!isExactObject(sought)) return !isStructure(value) && looksSame(value, sought, ignoreCase);
  return (
    isExactObject(value) &&
    Object.entries(sought).every(([key, member]) =>
      includes(memberOf(value, key), member, ignoreCase),
    )
  );
}

function delimited(text: string): string {
  return markWords(visibleText(text));
}
