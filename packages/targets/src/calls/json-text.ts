import { exactAt, parseAsWritten, parseExact, stringifyExact } from "@plumbline/contracts";

/** What lies at `tokens` of a JSON text: a string as it is, else JSON with its numbers as written. */
export function textAt(json: string, tokens: readonly string[]): string | undefined {
  const value = exactAt(parseExact(json), tokens) ?? undefined;
  if (value === undefined || typeof value === "string") return value;
  return stringifyExact(exactAt(parseAsWritten(json), tokens) ?? value);
}
