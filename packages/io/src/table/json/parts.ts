const MARK = /["[\]{},:]/g;
const IN_STRING = /"|\\./gs;

/** Where the mark stands that ends the key or value at `start`. -1 if the text ends first. */
export function endOfPart(text: string, start: number): number {
  let depth = 0;
  MARK.lastIndex = start;
  while (MARK.test(text)) {
    const mark = text[MARK.lastIndex - 1];
    if (mark === '"') MARK.lastIndex = endOfString(text, MARK.lastIndex);
    else if (mark === "[" || mark === "{") depth += 1;
    else if (depth === 0) return MARK.lastIndex - 1;
    else if (mark === "]" || mark === "}") depth -= 1;
  }
  return -1;
}

/** One pattern for the whole string would overflow the stack on millions of escapes. */
function endOfString(text: string, start: number): number {
  IN_STRING.lastIndex = start;
  for (let match = IN_STRING.exec(text); match !== null; match = IN_STRING.exec(text)) {
    if (match[0] === '"') return IN_STRING.lastIndex;
  }
  return text.length;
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
