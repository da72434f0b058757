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
  return new Map(membersIn(object).map(([key, value]) => [JSON.parse(key), value]));
}

/** The keys of an object that may be faulty or cut short, with their escapes as written. */
export function keysIn(object: string): string[] {
  return membersIn(object).map(([key]) => key.slice(1, -1));
}

function membersIn(object: string): [key: string, value: string][] {
  const members: [string, string][] = [];
  for (let end = 0; end === 0 || object[end] === ","; ) {
    const colon = endOfPart(object, end + 1);
    if (object[colon] !== ":") break;
    const key = object.slice(end + 1, colon).trim();
    end = endOfPart(object, colon + 1);
    members.push([key, object.slice(colon + 1, end).trim()]);
  }
  return members;
}
