import {
  type ExactJson,
  isExactObject,
  JSON_STRING,
  membersOf,
  stringifyExact,
  visibleText,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import type { Evidence } from "./evidence.js";

/** A headline shows some 120 characters, so what matters must start well before that. */
const MAX_LEAD = 70;
const CONTEXT = 30;
/** Two texts that differ only in one of these would look the same. */
const UNSEEN = /(?! )[\p{Zs}\u00ad\u200b\u2060\ufeff]/gu;

/** Text as checks saw it, less its secrets. One may lie across a colour code, or hold a `\r`. */
export function safeText(text: string, { redact = String }: Evidence): string {
  return redact(visibleText(redact(text)));
}

export function quote(value: ExactJson | undefined, evidence: Evidence): string {
  return value === undefined ? "absent" : shown(wholeText(value, evidence), 0, value);
}

/**
 * The part of a text that `locate` finds. It looks in what is left once secrets are removed, and
 * where it finds nothing there, a secret was the part.
 */
export function quoteAround(
  text: string,
  locate: (text: string) => number,
  evidence: Evidence,
): string {
  const safe = safeText(text, evidence);
  const at = locate(safe);
  if (at >= 0) return shown(safe, at, text);
  const seen = visibleText(text);
  return shown(safe, safe === seen ? 0 : sharedLength(safe, seen), text);
}

/** Two values, each from shortly before the place where they differ. */
export function quoteDifference(
  values: [ExactJson, ExactJson],
  fold: (text: string) => string,
  evidence: Evidence,
): [string, string] {
  const [a, b] = values;
  const [first, second] = [wholeText(a, evidence), wholeText(inOrderOf(a, b), evidence)];
  const at = sharedLength(fold(first), fold(second));
  return [shown(first, at, a), shown(second, at, b)];
}

/** `value` with its keys in the order of `model`, since their order is no difference. */
function inOrderOf(model: ExactJson | undefined, value: ExactJson): ExactJson {
  if (Array.isArray(model) && Array.isArray(value)) {
    return value.map((item, at) => inOrderOf(model[at], item));
  }
  if (!isExactObject(model) || !isExactObject(value)) return value;
  const shared = membersOf(model).flatMap(([key, member]) => {
    const own = Object.hasOwn(value, key) ? value[key] : undefined;
    return own === undefined ? [] : [[key, inOrderOf(member, own)] as const];
  });
  const ordered = Object.fromEntries(shared);
  return { ...ordered, ...value, ...ordered };
}

function wholeText(value: ExactJson, evidence: Evidence): string {
  return typeof value === "string" ? safeText(value, evidence) : safeJson(value, evidence);
}

/** A value as JSON text, less its secrets. */
export function safeJson(value: ExactJson, evidence: Evidence): string {
  const { redact = String } = evidence;
  const safe = (string: string): string => JSON.stringify(safeText(JSON.parse(string), evidence));
  // A secret may also be a number.
  return redact(stringifyExact(value).replace(JSON_STRING, safe));
}

function shown(text: string, at: number, value: ExactJson): string {
  const part =
    at > MAX_LEAD ? `…${text.slice(at - CONTEXT).replace(/^[\udc00-\udfff]/, "")}` : text;
  const written = truncate(typeof value === "string" ? JSON.stringify(truncate(part)) : part);
  return written.replace(UNSEEN, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
