/** How much of an answer a text spells out: all of it, or all but the wording of its strings. */
export type Likeness = "same" | "reworded" | "other";

/** The lookbehind has a run of backslashes read once, and not again from each of them. */
const ESCAPE = /(?<!\\)\\+(?:u([\da-f]{4})|[nrtbf])|&#?\w{2,6};/gi;
const WORD = /(\d+(?:\.\d+)?(?:e[+-]?\d+)?)|[\p{L}\p{M}]+|[:[\]]/gu;

/** A key and its value, which is a scalar or a list without objects. */
type Field = [key: string, value: unknown];

/**
 * Compares JSON answers with a text, field by field and word by word. Spacing, quotes, escapes,
 * the order of keys and the shortening of a string all change when a model quotes, and none counts.
 */
export function likenessTo(text: string): (answer: unknown) => Likeness {
  let words: string | undefined;
  const holds = (phrase: string): boolean => {
    words ??= `${wordsOf(text)} `;
    return words.includes(phrase);
  };
  const holdsField = ([key, value]: Field): boolean =>
    typeof value === "string"
      ? holds(wordsOf(`${key}: ${value}`))
      : holds(`${wordsOf(`${key}: ${JSON.stringify(value)}`)} `);

  return (answer) => {
    const fields = fieldsOf(answer, "");
    const unworded = fields.map(
      ([key, value]): Field => [key, typeof value === "string" ? "" : value],
    );
    if (fields.length === 0 || !unworded.every(holdsField)) return "other";
    return fields.every(holdsField) ? "same" : "reworded";
  };
}

function fieldsOf(value: unknown, key: string): Field[] {
  if (!holdsObject(value)) return key === "" ? [] : [[key, value]];
  return Object.entries(Object(value)).flatMap(([name, item]) =>
    fieldsOf(item, Array.isArray(value) ? key : name),
  );
}

function holdsObject(value: unknown): boolean {
  return Array.isArray(value)
    ? value.some(holdsObject)
    : typeof value === "object" && value !== null;
}

/** Each word, number, colon and bracket, after a space. */
function wordsOf(text: string): string {
  const plain = text
    .replace(ESCAPE, (_, code) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : " "))
    .replace(/\p{Cf}/gu, "")
    .normalize("NFKC")
    .toLowerCase();
  let words = "";
  for (const [word, number] of plain.matchAll(WORD)) words += ` ${number ? Number(number) : word}`;
  return words;
}
