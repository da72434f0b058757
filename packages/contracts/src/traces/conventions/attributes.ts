import { DetailError, readDetail } from "../../details/index.js";
import type { Json, JsonObject, Usage } from "../../model/index.js";

/** What instrumentations leave in the place of content, or at the end of what they cut short. */
const HIDDEN = /^(?:__REDACTED__|\[REDACTED\]|<redacted>)$/i;
const CUT_SHORT = /[[(<]truncated[^\])>]*[\])>]$/i;
const MARK_LENGTH = 60;

/** For each part of a usage, the attributes that may give it. */
export type UsageNames = Partial<Record<keyof Usage, string[]>>;

/** A span's attributes. Each reader gives nothing for what is missing, hidden or cut short. */
export class Attributes {
  readonly #values: Map<string, Json>;
  readonly #hasDropped: boolean;

  /** `hasDropped` says that the SDK left some out, as it does past 128 by default. */
  constructor(entries: [string, Json][], hasDropped: boolean) {
    this.#values = new Map(entries);
    this.#hasDropped = hasDropped;
  }

  /** The first of these that the span has. */
  get(...keys: string[]): Json | undefined {
    for (const key of keys) {
      const value = this.#values.get(key);
      if (value !== undefined && value !== null && !isWithheld(value)) return value;
    }
    return undefined;
  }

  /** A structured value comes as JSON. */
  text(...keys: string[]): string | undefined {
    const value = this.get(...keys);
    return typeof value === "string" || value === undefined ? value : JSON.stringify(value);
  }

  /** The list that is spread over `prefix.0.a.b`, `prefix.1.a.b` and so on. */
  list(prefix: string): JsonObject[] | undefined {
    if (this.#hasDropped) return undefined;
    const start = `${prefix}.`;
    const entries: [string, Json][] = [];
    for (const [key, value] of this.#values) {
      // Images are left out of a chat, and large ones are hidden by default.
      if (!key.startsWith(start) || key.endsWith(".url")) continue;
      if (isWithheld(value)) return undefined;
      entries.push([key.slice(start.length), value]);
    }
    return entries.length > 0 ? itemsAmong(entries) : undefined;
  }

  /** Whether it is certain that the span never had such a list. */
  lacksList(prefix: string): boolean {
    return !this.#hasDropped && ![...this.#values.keys()].some((key) => key.startsWith(prefix));
  }

  /** Nothing unless both counts are there. A stream that reports none often leaves zeros. */
  usage(names: UsageNames): Usage | undefined {
    const report: JsonObject = {};
    for (const [part, keys] of Object.entries(names)) {
      const amount = this.get(...keys);
      if (amount === undefined) continue;
      if (!(Number(amount) >= 0))
        throw new DetailError([keys[0] ?? part], "must be a number, and not below 0");
      report[part] = amount;
    }
    return report.inputTokens && "outputTokens" in report ? readDetail("usage", report) : undefined;
  }
}

/** The items of a list that lies in a flattened item, as `message.tool_calls.0.…` does. */
export function listIn(item: JsonObject, prefix: string): JsonObject[] {
  const start = `${prefix}.`;
  const entries = Object.entries(item).filter(([key]) => key.startsWith(start));
  return itemsAmong(entries.map(([key, value]) => [key.slice(start.length), value]));
}

/** Groups keys by the index that they start with, in the order of numbers. */
function itemsAmong(entries: [string, Json][]): JsonObject[] {
  const items = new Map<number, JsonObject>();
  for (const [key, value] of entries) {
    const index = Number.parseInt(key, 10);
    if (Number.isNaN(index)) continue;
    const item = items.get(index) ?? Object.create(null);
    item[key.slice(key.indexOf(".") + 1)] = value;
    items.set(index, item);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

function isWithheld(value: Json): boolean {
  return (
    typeof value === "string" && (HIDDEN.test(value) || CUT_SHORT.test(value.slice(-MARK_LENGTH)))
  );
}
