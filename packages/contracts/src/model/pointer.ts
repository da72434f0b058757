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

/** What lies at `tokens`, or `undefined` where it is absent. */
export function valueAt(root: Json | undefined, tokens: readonly string[]): Json | undefined {
  let value = root;
  for (const token of tokens) {
    if (Array.isArray(value))
      value = /^(?:0|[1-9]\d*)$/.test(token) ? value[Number(token)] : undefined;
    else if (isJsonObject(value) && Object.hasOwn(value, token)) value = value[token];
    else return undefined;
  }
  return value;
}
