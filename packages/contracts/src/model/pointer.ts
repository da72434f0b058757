import { isJsonObject, type Json } from "./json.js";
import { Channel } from "./observation.js";

/** For `artifact` the first token names the file; for `call-inputs`, the input channel. */
export type EvidencePointer = { stepId: string; channel: Channel; tokens: string[] };

const CHANNELS: ReadonlySet<string> = new Set(Channel.options);
/** Every trial reads the same few pointers, several times each. */
const parsed = new Map<string, EvidencePointer>();
const MOST_REMEMBERED = 1_000;

/** The decoded tokens of an RFC 6901 pointer. */
export function pointerTokens(pointer: string): string[] {
  const tokens = pointer.split("/").slice(1);
  if (!pointer.includes("~")) return tokens;
  return tokens.map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Splits `/interactions/STEP/CHANNEL/…`; `undefined` for any other pointer. */
export function parseEvidencePointer(pointer: string): EvidencePointer | undefined {
  if (!pointer.startsWith("/interactions/")) return undefined;
  const known = parsed.get(pointer);
  if (known) return known;
  const [, stepId, channel = "", ...tokens] = pointerTokens(pointer);
  if (!stepId || !CHANNELS.has(channel)) return undefined;
  const result = { stepId, channel: channel as Channel, tokens };
  if (parsed.size < MOST_REMEMBERED) parsed.set(pointer, result);
  return result;
}

/** Stands for `[*]`. No JSON pointer can hold it, or the `~-1` that stands for `[-1]`. */
export const EVERY_ITEM = "~*";

/** What lies at `tokens`, or `undefined` where it is absent. */
export function valueAt(root: Json | undefined, tokens: readonly string[]): Json | undefined {
  return follow<Json>(root, tokens, (parent, key) =>
    isJsonObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined,
  );
}

/** Follows a path through lists, and by `memberOf` through all else. */
export function follow<Value>(
  root: Value | undefined,
  tokens: readonly string[],
  memberOf: (parent: Value, key: string) => Value | undefined,
): Value | undefined {
  let value = root;
  for (const [position, token] of tokens.entries()) {
    if (value === undefined) return undefined;
    if (!Array.isArray(value)) value = memberOf(value, token);
    else if (token === EVERY_ITEM) return fromEach(value, tokens.slice(position + 1), memberOf);
    else
      value = /^(?:0|(?:~-)?[1-9]\d*)$/.test(token)
        ? value.at(Number(token.replace("~", "")))
        : undefined;
  }
  return value;
}

/**
 * One flat list, with null for an item that lacks the value. Where all lack it, the path is wrong,
 * and an empty list would pass every `not`.
 */
function fromEach<Value>(
  items: Value[],
  rest: readonly string[],
  memberOf: (parent: Value, key: string) => Value | undefined,
): Value | undefined {
  const found = items.map((item) => follow(item, rest, memberOf));
  if (found.length > 0 && found.every((one) => one === undefined)) return undefined;
  const isNested = rest.includes(EVERY_ITEM);
  return (isNested ? found.flatMap((one) => one ?? []) : found.map((one) => one ?? null)) as Value;
}
