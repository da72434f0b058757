import { isJsonObject } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { TARGET_KINDS } from "./subject.js";

type Parts = Record<string, Entry>;

/** The keys whose own keys are laid over one by one, and what a lone text stands for in each. */
const BLOCKS: Record<string, string | undefined> = {
  model: "model",
  prompt: "file",
  http: undefined,
  mcp: undefined,
  skill: undefined,
  read: undefined,
};

type Model = Record<string, unknown>;

const CREDENTIALS = ["apiKeyEnv", "headers"];
/** What no longer holds once a model differs in some way. One service's key must never go to another. */
const VOIDED: [wayOf: (model: Model) => unknown, keys: string[]][] = [
  [({ model }) => model, ["prices"]],
  [({ baseUrl }) => String(baseUrl).replace(/\/+$/, ""), ["prices"]],
  [({ baseUrl }) => URL.parse(String(baseUrl))?.origin, CREDENTIALS],
  [
    providerOf,
    [...CREDENTIALS, "prices", "baseUrl", "agentCommand", "agentArgs", "environmentKeys", "login"],
  ],
];

/** A variant laid over `target`. One of another kind stands alone, and `null` removes a key. */
export function overlay(target: Entry, variant: Entry): Entry {
  const [under, over] = [partsOf(target, "function"), partsOf(variant, "function")];
  if (Object.keys(over).length === 0) return target;
  const kindOf = (parts: Parts): string | undefined =>
    [...TARGET_KINDS, "function"].find((kind) => kind in parts);
  if (!kindOf(under) || (kindOf(over) ?? kindOf(under)) !== kindOf(under)) return variant;

  const voided = voidedKeys(under, over);
  const blocks = Object.entries(BLOCKS).flatMap(([key, short]) => {
    const [below, above] = [under[key], over[key]];
    const given = [above, below].filter((one) => one !== undefined);
    if (!given[0] || !given.every((one) => isBlock(one, short))) return [];
    const kept = Object.entries(partsOf(below, short)).filter(
      ([name]) => !["model", "prompt", "skill"].includes(key) || !voided.includes(name),
    );
    const parts = { ...Object.fromEntries(kept), ...partsOf(above, short) };
    return [[key, given[0].madeOf(parts)]];
  });
  return variant.madeOf({ ...under, ...over, ...Object.fromEntries(blocks) });
}

/** A model's settings may stand under `model`, or inside `prompt` or `skill`. */
function voidedKeys(under: Parts, over: Parts): string[] {
  const modelIn = ({ prompt, skill, model }: Parts): Model => {
    const parts = { ...partsOf(prompt, "file"), ...partsOf(skill), ...partsOf(model, "model") };
    return Object.fromEntries(Object.entries(parts).map(([key, { raw }]) => [key, raw]));
  };
  const [before, changes] = [modelIn(under), modelIn(over)];
  const after = { ...before, ...changes };
  const voided = VOIDED.flatMap(([wayOf, keys]) => (wayOf(before) === wayOf(after) ? [] : keys));
  // Left in the other place, a key's old value could win.
  return [...Object.keys(changes), ...voided];
}

/** OpenAI's two APIs are one service's. */
function providerOf({ agent, agentCommand }: Model): string {
  return String(agent ?? (agentCommand ? "custom" : "openai")).replace(/-responses$/, "");
}

function isBlock({ raw }: Entry, short: string | undefined): boolean {
  return isJsonObject(raw) || (short !== undefined && typeof raw === "string");
}

/** An object's keys. Any other value is that of the key `short`. */
function partsOf(entry: Entry | undefined, short?: string): Parts {
  if (entry?.raw === undefined || entry.raw === null) return {};
  if (isJsonObject(entry.raw))
    return Object.fromEntries(Object.keys(entry.raw).map((key) => [key, entry.at(key)]));
  const fits = short === "function" ? typeof entry.raw === "function" : short !== undefined;
  return short && fits ? { [short]: entry } : {};
}
