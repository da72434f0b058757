import { hash } from "node:crypto";
import { compareCodePoints, quoted } from "../text.js";
import { WholeFloat, writtenKeyOrder } from "./value.js";

type Layout = { comma: string; colon: string; indent?: string; sortKeys?: true };

const CANONICAL: Layout = { comma: ",", colon: ":", sortKeys: true };
const MESSAGE: Layout = { comma: ", ", colon: ": " };
const FILE: Layout = { comma: ",", colon: ": ", indent: "  " };

/** The value holds a lone surrogate or an overflowed float, neither of which Python can write. */
export class UnwritableError extends Error {
  override readonly name = "UnwritableError";
}

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** The benchmark's digest: SHA-256 of the JSON with sorted keys and no spaces. */
export function digest(value: unknown): string {
  return sha256(toText(value, CANONICAL, ""));
}

/** One line, as sent to agents and judges. In every form a `Map` is written as an object. */
export function messageForm(value: unknown): string {
  return toText(value, MESSAGE, "");
}

/** A line of stdout: the message form in ASCII. */
export function lineForm(value: unknown): string {
  const escaped = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, "0");
  return messageForm(value).replace(/[^ -~]/g, (unit) => `\\u${escaped(unit)}`);
}

/** The content of a file: indented, with a final newline. */
export function fileForm(value: unknown): string {
  return `${toText(value, FILE, "\n")}\n`;
}

/** Python's spelling of a finite float. */
function floatForm(value: number): string {
  if (!Number.isFinite(value)) throw new UnwritableError("a number is too large for a double");
  if (Object.is(value, -0)) return "-0.0";
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e16))
    return Number.isInteger(value) ? `${value}.0` : `${value}`;
  const [digits, power] = value.toExponential().split("e");
  const exponent = Number(power);
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function toText(value: unknown, layout: Layout, margin: string): string {
  if (typeof value !== "object" || value === null || value instanceof WholeFloat) {
    return scalarForm(value);
  }
  const inner = margin + (layout.indent ?? "");
  const joined = (members: string[]): string =>
    members.length === 0 ? "" : inner + members.join(layout.comma + inner) + margin;
  if (Array.isArray(value)) {
    const whole = layout === CANONICAL ? listOfStrings(value) : undefined;
    return whole ?? `[${joined(Array.from(value, (item) => toText(item, layout, inner)))}]`;
  }
  const keys = keysOf(value);
  const members: string[] = [];
  for (const key of layout.sortKeys ? keys.sort(compareCodePoints) : keys) {
    const item = value instanceof Map ? value.get(key) : Reflect.get(value, key);
    if (item !== undefined)
      members.push(stringForm(key) + layout.colon + toText(item, layout, inner));
  }
  return `{${joined(members)}}`;
}

export function scalarForm(value: unknown): string {
  if (typeof value === "string") return stringForm(value);
  if (typeof value === "number") return Number.isSafeInteger(value) ? `${value}` : floatForm(value);
  return value instanceof WholeFloat ? floatForm(value.value) : String(value ?? null);
}

function keysOf(object: object): string[] {
  if (object instanceof Map) return [...object.keys()];
  const written = writtenKeyOrder.get(object);
  return written ? [...new Set([...written, ...Object.keys(object)])] : Object.keys(object);
}

function stringForm(text: string): string {
  if (text.isWellFormed()) return JSON.stringify(text);
  throw new UnwritableError(`${quoted(text)} holds half of a surrogate pair`);
}

/** Lists of document ids are most of a submission, and the engine writes them much faster. */
function listOfStrings(value: unknown[]): string | undefined {
  if (!value.every((item) => typeof item === "string")) return undefined;
  const text = JSON.stringify(value);
  return text.includes("\\ud") ? undefined : text;
}
