import { randomUUID } from "node:crypto";

/** Opens a string that stands for a number. No model can guess it. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]+)"`, "g");
/** A string ends at a quote behind an even number of backslashes. */
const STRING_OR_LONG_NUMBER = /"[\s\S]*?"(?<=[^\\](?:\\\\)*")|-?\d[\d.]{15}[\d.eE+-]*/g;

/**
 * Parses valid JSON for `stringifyKeepingDigits`. Anthropic gives a call's arguments as data, in
 * which `JSON.parse` would round a long ID.
 */
export function parseKeepingDigits(text: string): unknown {
  if (!/\d[\d.]{15}/.test(text)) return JSON.parse(text);
  const mark = (token: string): string => (token.startsWith('"') ? token : `"${MARK}${token}"`);
  return JSON.parse(text.replace(STRING_OR_LONG_NUMBER, mark));
}

export function stringifyKeepingDigits(value: unknown): string {
  return JSON.stringify(value).replace(MARKED, "$1");
}
