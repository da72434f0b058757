export const REDACTED = "[redacted]";

/** Gives back the very same value where it has nothing to remove. */
export type Redactor = {
  text(text: string): string;
  /** Covers every string, key and number in plain JSON data. */
  json<T>(value: T): T;
};

/** A much longer pattern does not compile, and the error would quote the secret. */
const MAX_PATTERN_LENGTH = 20_000;

/** As `\n`, `&amp;` and the like; any character may also be written by its code. */
const SHORT_ESCAPES: Record<string, string> = {
  "\n": String.raw`\r\n|\\{1,4}n`,
  "\r": String.raw`\\{1,4}r`,
  "\t": String.raw`\\{1,4}t`,
  " ": String.raw`\+`,
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/**
 * Replaces each secret with `[redacted]`: in any letter case, in base64, and however JSON, a URL or
 * HTML spells its characters.
 *
 * @example
 * createRedactor(["s3cret/key"]).text("GET /?key=s3cret%2Fkey"); // "GET /?key=[redacted]"
 */
export function createRedactor(secrets: Iterable<string>): Redactor {
  const sources = [...new Set([...secrets].map((secret) => secret.trim()))]
    .filter((secret) => secret !== "")
    // One secret may begin with another.
    .sort((a, b) => b.length - a.length)
    .flatMap((secret) => [secret, ...inBase64(secret)])
    .flatMap((secret) => joinWithinLimit([...secret].map(spellingsOf), ""));
  if (sources.length === 0) return { text: (text) => text, json: (value) => value };
  const patterns = joinWithinLimit(sources, "|").map((source) => new RegExp(source, "gi"));
  const text = (written: string): string =>
    patterns.reduce((rest, pattern) => rest.replace(pattern, REDACTED), written);
  return { text, json: (value) => mapText(value, text) };
}

/** Changes every string, key and number of JSON data, and copies only the parts that change. */
export function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (typeof value === "number") {
    const changed = change(String(value));
    return (changed === String(value) ? value : changed) as T;
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapText(item, change));
    return items.every((item, index) => item === value[index]) ? value : (items as T);
  }
  let entries: [string, unknown][] | undefined;
  for (const [position, key] of Object.keys(value).entries()) {
    const item = value[key as keyof T];
    const [newKey, newItem] = [change(key), mapText(item, change)];
    if (newKey === key && newItem === item) continue;
    entries ??= Object.entries(value);
    entries[position] = [newKey, newItem];
  }
  return entries ? (Object.fromEntries(entries) as T) : value;
}

/** One pattern, or several. Halving leaves no part of a secret short enough to match by chance. */
function joinWithinLimit(parts: string[], separator: string): string[] {
  const joined = parts.join(separator);
  if (joined.length <= MAX_PATTERN_LENGTH) return [joined];
  const middle = Math.floor(parts.length / 2);
  return [parts.slice(0, middle), parts.slice(middle)].flatMap((half) =>
    joinWithinLimit(half, separator),
  );
}

/** Encoders differ in what they escape, so each character may take any of its forms. */
function spellingsOf(character: string): string {
  if (/^[a-z\d]$/i.test(character)) return character;
  const units = character.split("").map((unit) => hex(unit.charCodeAt(0), 4));
  const code = character.codePointAt(0) ?? 0;
  const forms = [
    SHORT_ESCAPES[character],
    // JSON inside JSON doubles the backslashes, and a URL inside a URL encodes the % again.
    units.map((unit) => String.raw`\\{1,4}u${unit}`).join(""),
    [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join(""),
    `&#(?:0?${code}|x${hex(code, 2)});`,
    (`"'/\\`.includes(character) ? String.raw`\\{0,3}` : "") +
      units.map((unit) => `\\u${unit}`).join(""),
  ];
  return `(?:${forms.filter(Boolean).join("|")})`;
}

/** The part of its base64 that does not depend on its neighbours, at each of the three offsets. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const parts = [0, 1, 2].map((skipped) => {
    const whole = Math.floor((bytes.length - skipped) / 3) * 3;
    return bytes.subarray(skipped, skipped + whole).toString("base64");
  });
  // A shorter part could turn up by chance.
  return parts.filter(({ length }) => length >= 12);
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, "0");
}
