import {
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  STATES,
  toNumber,
} from "@plumbline/tib-data";
import { SUPPORT_LEVELS } from "../gates/support.js";

// Each function gives the benchmark's spelling of what has exactly one meaning, and leaves anything
// else as it is, for the strict reader to turn down.

type Spellings = ReadonlyMap<string, Json>;

const DECIMAL = /^\s*\d+(\.\d+)?\s*$/;

const spellings = (values: readonly Json[], others: Record<string, Json> = {}): Spellings =>
  new Map([...values.map((value) => [String(value), value] as const), ...Object.entries(others)]);

const STATE = spellings(STATES);
const NULL = spellings([null]);
const BOOLEAN = spellings([true, false]);
const SUPPORT = spellings(SUPPORT_LEVELS, {
  fully_supported: "supported",
  partially_supported: "partial",
  partly_supported: "partial",
  not_supported: "unsupported",
});

/** A blind reply, such as `{"Labels": [["0", "Positive ", 1.0, "negative"]]}`, in strict form. */
export function respellLabels(reply: Json): Json {
  return respellList(reply, "labels", (row) => {
    if (!Array.isArray(row)) return row;
    const items = row.map((item) => numberOf(wordOf(wordOf(item, STATE), NULL)));
    // Only a positive cites a segment, so the null after another state says nothing.
    return items.flatMap((item, at) => {
      const isUncited = isState(item) && (at === items.length - 1 || isState(items[at + 1]));
      return isUncited && item !== "positive" ? [item, null] : [item];
    });
  });
}

/** A quality reply in strict form. Ids are the participant's text, and are never respelled. */
export function respellAssessments(reply: Json, findingIds: readonly string[]): Json {
  const respellField = (key: string, value: Json): Json => {
    if (key === "finding_id" || key === "rationale") return value;
    if (key === "support") return wordOf(value, SUPPORT);
    if (key === "task_fulfilled") return wordOf(value, BOOLEAN);
    if (key === "reference_match") return wordOf(value, NULL);
    if (key !== "duplicate_of") return numberOf(value);
    return findingIds.some((id) => wordOf(id, NULL) === null) ? value : wordOf(value, NULL);
  };
  return respellList(reply, "findings", (entry) => {
    if (!isJsonObject(entry)) return entry;
    const fields = Object.entries({ reference_match: null, ...withPlainKeys(entry) });
    return Object.fromEntries(fields.map(([key, value]) => [key, respellField(key, value)]));
  });
}

function respellList(reply: Json, key: string, respell: (item: Json) => Json): Json {
  if (!isJsonObject(reply)) return reply;
  const fields = withPlainKeys(reply);
  const list = fields[key];
  return Array.isArray(list) ? { ...fields, [key]: list.map(respell) } : reply;
}

/** Two spellings of one key may disagree, so then none is changed. */
function withPlainKeys(object: JsonObject): JsonObject {
  const plain = Object.fromEntries(Object.entries(object).map(([k, v]) => [plainWord(k), v]));
  return Object.keys(plain).length === Object.keys(object).length ? plain : object;
}

function wordOf(value: Json, known: Spellings): Json {
  const meaning = typeof value === "string" ? known.get(plainWord(value)) : undefined;
  return meaning === undefined ? value : meaning;
}

function numberOf(value: Json): Json {
  if (isJsonNumber(value)) return toNumber(value);
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : value;
}

function plainWord(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/\.$/, "")
    .replace(/[\s-]+/g, "_");
}

function isState(value: Json | undefined): boolean {
  return STATES.some((state) => state === value);
}
