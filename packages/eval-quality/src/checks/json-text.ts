import {
  canonicalNumber,
  type ExactJson,
  isExactObject,
  membersOf,
  Numeral,
  visibleText,
} from "@plumbline/contracts";

/** How the texts, keys and long numbers of a value are written. */
type Spelling = {
  text(text: string): string;
  key(key: string): string;
  numeral(numeral: Numeral): string;
};

const AS_IS: Spelling = { text: String, key: String, numeral: String };
const AS_SEEN: Spelling = { text: visibleText, key: visibleText, numeral: canonicalNumber };
const IN_ANY_CASE: Spelling = { ...AS_SEEN, text: (text) => foldCase(visibleText(text)) };

/**
 * Canonical JSON for any value that a target can print. Unlike the form used for digests it accepts
 * `1e999` and lone surrogates, so that a strange answer fails a check instead of ending the run.
 */
export function jsonText(value: ExactJson, spelling: Spelling = AS_IS): string {
  if (typeof value === "string") return JSON.stringify(spelling.text(value));
  if (value instanceof Numeral) return spelling.numeral(value);
  if (Array.isArray(value)) return `[${value.map((item) => jsonText(item, spelling)).join()}]`;
  if (!isExactObject(value)) return String(value);
  const members = membersOf(value)
    .map(([key, member]) => [spelling.key(key), member] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, member]) => `${JSON.stringify(key)}:${jsonText(member, spelling)}`);
  return `{${members.join()}}`;
}

/** One text for all the values that a person would call the same. */
export function comparedText(value: ExactJson, ignoreCase = false): string {
  return jsonText(value, ignoreCase ? IN_ANY_CASE : AS_SEEN);
}

/** Character for character. An absent value is the same as nothing, not even another absent one. */
export function isSame(a: ExactJson | undefined, b: ExactJson | undefined): boolean {
  return a !== undefined && b !== undefined && (a === b || jsonText(a) === jsonText(b));
}

/** As `isSame`, but Unicode form, line ends and colour codes make no difference. */
export function looksSame(
  a: ExactJson | undefined,
  b: ExactJson | undefined,
  ignoreCase = false,
): boolean {
  if (a === undefined || b === undefined) return false;
  return a === b || comparedText(a, ignoreCase) === comparedText(b, ignoreCase);
}

/**
 * Ends in upper case, where a letter's form does not depend on its place in the word. The Turkish
 * `İ` loses its dot, since nothing says whether an `i` is Turkish.
 */
export function foldCase(text: string): string {
  return text.toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize("NFC");
}
