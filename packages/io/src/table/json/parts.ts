/** A string, which may be cut short, or a mark that gives JSON its structure. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{},:]/gs;

/** Where the mark stands that ends the key or value at `start`. -1 if the text ends first. */
export function endOfPart(text: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match !== null; match = TOKEN.exec(text)) {
    const mark = text.charAt(match.index);
    if (mark === "[" || mark === "{") depth += 1;
    else if (mark !== '"' && depth === 0) return match.index;
    else if (mark === "]" || mark === "}") depth -= 1;
  }
  return -1;
}

/** The values of a valid JSON object as they are written, since `JSON.parse` rounds numbers. */
export function writtenValues(object: string): Map<string, string> {
  const values = new Map<string, string>();
  let start = 1;
  for (
    let colon = endOfPart(object, start);
    object[colon] === ":";
    colon = endOfPart(object, start)
  ) {
    const end = endOfPart(object, colon + 1);
    values.set(JSON.parse(object.slice(start, colon)), object.slice(colon + 1, end).trim());
    start = end + 1;
  }
  return values;
}
