import {
  type CallsCheck,
  type ExpectedCall,
  isJsonObject,
  type Json,
  parseJsonText,
  type ToolCall,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { type Evidence, howToAdd, ownValue, stepsCoveredBy } from "./evidence.js";
import { foldCase, looksSame } from "./json-text.js";
import { safeJson, safeText } from "./quote.js";

const MOST_CALLS_SHOWN = 12;
const LONGEST_CALL = 240;

/** A call that only `nearly` fits, as `"5"` does `5`, passes neither with nor without `not`. */
type Fit = "fits" | "nearly" | "differs";

/** A turn that reported no list leaves open what else was called. */
function callsMade(check: CallsCheck, evidence: Evidence): { calls: ToolCall[]; isWhole: boolean } {
  const steps = stepsCoveredBy(check, evidence);
  return {
    calls: steps.flatMap(({ toolCalls = [] }) => toolCalls),
    isWhole: steps.length > 0 && steps.every(({ toolCalls }) => toolCalls !== undefined),
  };
}

export function resolveCalls(check: CallsCheck, evidence: Evidence): boolean | "empty" {
  const { calls, isWhole } = callsMade(check, evidence);
  const { mode, literal: expected } = check;
  if (calls.some(({ malformed }) => malformed)) return false;
  if (mode === "none")
    return !calls.some((call) => isForbidden(call, check)) && (isWhole || "empty");

  let found = 0;
  for (const call of calls) {
    const next = expected[found];
    if (next && fitOf(call, next, check) === "fits") found += 1;
    else if (mode === "exactly" && isWhole) return false;
  }
  const hasAll = found === expected.length;
  return isWhole || (hasAll && mode === "in-order") ? hasAll : "empty";
}

/** The calls that were expected, and those that were made. */
export function explainCalls(
  check: CallsCheck,
  evidence: Evidence,
): { lead: string; actual: string } {
  const { mode, literal: expected } = check;
  const names = expected.map((call) => shown(call, evidence));
  const leads = {
    none: `no call to ${names.join(" or ")}`,
    exactly: names.length > 0 ? `only ${names.join(", then ")}` : "no tool call",
    "in-order": `${names.length > 1 ? "calls" : "a call"} to ${names.join(", then ")}`,
  };
  return { lead: leads[mode], actual: describeMade(check, evidence) };
}

function describeMade(check: CallsCheck, evidence: Evidence): string {
  const { calls, isWhole } = callsMade(check, evidence);
  const broken = calls.find(({ malformed }) => malformed);
  if (broken) {
    const place = `call ${calls.indexOf(broken) + 1}`;
    return `malformed arguments in ${place}: ${shown(broken, evidence)}`;
  }
  const forbidden = check.mode === "none" ? calls.filter((one) => isForbidden(one, check)) : [];
  if (!isWhole && forbidden.length === 0)
    return `no list of tool calls${howToAdd("toolCalls", evidence)}`;
  if (calls.length === 0) return "no tool call";

  const isRelevant = (call: ToolCall): boolean =>
    check.literal.some(({ name }) => nameFit(call.name, name) !== "differs");
  const kept = calls.length > MOST_CALLS_SHOWN ? calls.filter(isRelevant) : calls;
  const listed = [forbidden, kept, calls].find(({ length }) => length > 0) ?? [];
  const words = listed.slice(0, MOST_CALLS_SHOWN).map((call) => {
    // Its arguments would only crowd out the calls that matter.
    if (!isRelevant(call)) return shown({ name: call.name }, evidence);
    const isUntold = call.arguments === null && check.literal.some((one) => one.arguments);
    return shown(call, evidence) + (isUntold ? " (its arguments are not reported)" : "");
  });
  return (
    words.join(", then ") + (words.length < calls.length ? `, among ${calls.length} calls` : "")
  );
}

function shown({ name, arguments: given }: ExpectedCall | ToolCall, evidence: Evidence): string {
  const written = given == null ? "" : `(${safeJson(given, evidence)})`;
  return truncate(safeText(name, evidence) + written, LONGEST_CALL);
}

function isForbidden(call: ToolCall, check: CallsCheck): boolean {
  return check.literal.some((expected) => fitOf(call, expected, check) !== "differs");
}

function fitOf(call: ToolCall, expected: ExpectedCall, { ignoreCase }: CallsCheck): Fit {
  const byName = nameFit(call.name, expected.name);
  if (byName === "differs" || expected.arguments === undefined) return byName;
  // Arguments that are not reported by name may be any.
  if (!isJsonObject(call.arguments)) return "nearly";
  const { arguments: asData, asText = asData } = expected;
  return worstOf([byName, valueFit(call.arguments, [asData, asText], ignoreCase)]);
}

/** Frameworks respell a name, and put its server's before it: `mcp__shop__issueRefund`. */
function nameFit(name: string, expected: string): Fit {
  if (name === expected) return "fits";
  const [own, wanted] = [partsOf(name), partsOf(expected)];
  const isAlike = own.slice(0, wanted.length).every((part, at) => part === wanted[at]);
  // In `Billing-issue_refund` the hyphen is no part of the tool's own name.
  const hasPlugin = expected.includes("_") && name.endsWith(`-${expected}`);
  return isAlike || hasPlugin ? "nearly" : "differs";
}

/** From the tool's own name outwards. */
function partsOf(name: string): string[] {
  return foldCase(name)
    .split(/__|[.:/]/)
    .map((part) => part.replace(/[\s_-]/g, ""))
    .reverse();
}

/** An object may have more keys than expected. A list has just the items expected, in order. */
function valueFit(actual: Json | undefined, readings: Json[], ignoreCase?: boolean): Fit {
  const [expected = null] = readings;
  if (readings.some((reading) => looksSame(actual, reading, ignoreCase))) return "fits";
  if (actual === undefined) return expected === null ? "nearly" : "differs";
  if (typeof expected !== "object" || expected === null)
    return [actual]
      .flat()
      .flatMap(looseForms)
      .some((one) => looseForms(expected).includes(one))
      ? "nearly"
      : "differs";

  const isList = Array.isArray(expected);
  const isAlike = isList
    ? Array.isArray(actual) && actual.length === expected.length
    : isJsonObject(actual);
  if (!isAlike) return "differs";
  const at = (parent: Json, key: string): Json | undefined => ownValue<Json>(Object(parent), key);
  const fits = Object.keys(expected).map((key) => {
    const inner = readings.map((one) => (typeof one === "object" ? at(one, key) : undefined));
    return valueFit(
      at(actual, key),
      inner.filter((one) => one !== undefined),
      ignoreCase,
    );
  });
  return worstOf(fits);
}

/** What a tool may well take for the same value: another type, letter case or spacing. */
function looseForms(value: Json): string[] {
  if (typeof value !== "string") return [foldCase(JSON.stringify(value))];
  const number = parseJsonText(value);
  const isShortNumber = typeof number === "number" && value.length <= 15;
  return [foldCase(value.trim()), ...(isShortNumber ? [String(number)] : [])];
}

function worstOf(fits: Fit[]): Fit {
  return (["differs", "nearly"] as const).find((fit) => fits.includes(fit)) ?? "fits";
}
