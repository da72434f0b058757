import { compareCodePoints, quoted } from "../text.js";
import { type Cell, tidy } from "./cells.js";

const WORD = /(?<![\p{L}\p{N}])(?:\p{L}{3,}|no|ok)(?![\p{L}\p{N}])/giu;
const PLAIN_LETTERS = 5;
const RARE_SHARE = 0.05;

/** What is left of a label without its case, spacing and final period. */
export function labelKey(text: string): string {
  return withoutPeriod(tidy(text)).toLowerCase();
}

/**
 * "Pro", "pro." and "PRO " would be three groups, so all take the commonest spelling. But "mW" is
 * not "MW", nor is grade "a" grade "A". With `isQuantity`, 5.0 is 5 though other cells hold words.
 */
export function readLabels(
  cells: readonly Cell[],
  isQuantity: boolean,
): { values: string[]; notes: string[] } {
  const written = cells.map((cell) => {
    const whole = isQuantity ? /^([1-9]\d*|0)\.00?$/.exec(cell.text)?.[1] : undefined;
    return whole === undefined ? cell : { ...cell, text: whole };
  });
  const keys = written.map(({ text }) => labelKey(text));
  if (keys.every((key) => key === "true" || key === "false")) return { values: keys, notes: [] };

  const commonest = new Map<string | undefined, Cell>();
  for (const [at, cell] of written.entries()) {
    const usual = commonest.get(keys[at]);
    if (usual === undefined || isPreferred(cell, usual)) commonest.set(keys[at], cell);
  }
  const notes = new Map<boolean, string>();
  const values = written.map(({ text, rows }, at) => {
    const usual = commonest.get(keys[at]);
    if (usual === undefined || usual.text === text) return text;
    const isSame = isSpellingOf(usual, { text, rows });
    const outcome = isSame ? "is read as" : "is kept apart from";
    const note = `has values that differ only in case, spacing or a final period; ${quoted(text)} ${outcome} ${quoted(usual.text)}`;
    if (!notes.has(isSame)) notes.set(isSame, note);
    return isSame ? usual.text : tidy(text);
  });
  return { values, notes: [...notes.values()] };
}

/** A tie goes to "Pro" before "PRO" and "pro", whatever the order of the rows. */
function isPreferred(a: Cell, b: Cell): boolean {
  const byCase = Number(isOneCase(b.text)) - Number(isOneCase(a.text));
  return (
    (a.rows - b.rows ||
      b.text.length - a.text.length ||
      byCase ||
      compareCodePoints(b.text, a.text)) > 0
  );
}

function isSpellingOf(usual: Cell, other: Pick<Cell, "text" | "rows">): boolean {
  const [a, b] = [tidy(usual.text), tidy(other.text)];
  if (a === b) return true;
  const letters = a.match(WORD)?.join("").length ?? 0;
  if (letters >= PLAIN_LETTERS) return true;
  // Mixed case on both sides is meant, as in Mbps and MBps.
  const isSameCase = withoutPeriod(a) === withoutPeriod(b);
  if (letters > 0) return isSameCase || isOneCase(a) || isOneCase(b);
  // In a short code, case and period count, unless the spelling is a rare slip: one "ca" among "CA".
  const isRare = other.rows < usual.rows && other.rows <= Math.max(1, usual.rows * RARE_SHARE);
  return isRare && /\p{L}/u.test(b) && (isSameCase || isOneCase(b));
}

function isOneCase(text: string): boolean {
  return text === text.toLowerCase() || text === text.toUpperCase();
}

function withoutPeriod(text: string): string {
  return text.replace(/(?<=[^.])\.$/, "");
}
