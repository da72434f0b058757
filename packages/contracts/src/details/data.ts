import { formatPlace } from "@plumbline/io";
import {
  type ExactJson,
  isExactObject,
  isFaithful,
  type Json,
  Numeral,
  parseExact,
  RepeatedKey,
} from "../model/index.js";

export type Place = readonly (string | number)[];

/** What a target reported cannot be read. The message starts with the place: `toolCalls[1]`. */
export class DetailError extends Error {
  constructor(place: Place, problem: string) {
    super(`${formatPlace(place)} ${problem}`);
  }
}

/** Plain JSON in which a number that would lose digits, such as a long ID, is text. */
export function faithfulJson(value: ExactJson, place: Place): Json {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Numeral) return isFaithful(value) ? Number(value.text) : value.text;
  if (value instanceof RepeatedKey) throw new DetailError(place, `has the key ${value.key} twice`);
  if (!isExactObject(value)) return value.map((item) => faithfulJson(item, place));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, faithfulJson(member, place)]),
  );
}

/** The list or object that a text holds as JSON, as a CSV cell does. Any other value is itself. */
export function unwrapped(value: Json, place: Place): Json {
  const parsed = typeof value === "string" && /^\s*[[{]/.test(value) && parseExact(value);
  return parsed ? faithfulJson(parsed, place) : value;
}

/** As `unwrapped`, for a value that must be a list. One object counts as a list of one. */
export function listIn(value: Json, place: Place, what: string): Json[] {
  const data = unwrapped(value, place);
  if (typeof data === "object" && data !== null) return Array.isArray(data) ? data : [data];
  throw new DetailError(place, `must be a list of ${what}, as JSON`);
}
