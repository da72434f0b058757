import { type Columns, fillColumns, fillValue } from "../../columns/template.js";
import {
  exactOf,
  parseStructure,
  partsOf,
  structureIn,
  typedValue,
  type Value,
} from "../../columns/value.js";
import { isJsonObject, onlyPlaceholder, parseJsonText, stringifyExact } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { markPlaceholders } from "./marks.js";
import { type Bound, bindObject } from "./subject.js";

/** JSON written as text is parsed first, so that no input can break out of its string. */
export function readBody(entry: Entry, body: Value, type: string | undefined): Value | undefined {
  const { json: text } = body;
  const isWrittenOut = typeof text === "string" && type?.includes("boundary=");
  if (type?.startsWith("multipart/") && !isWrittenOut) {
    return entry.report(
      "cannot be encoded as multipart; send it as application/x-www-form-urlencoded, or from a command such as curl -F",
    );
  }
  if (typeof text !== "string" || onlyPlaceholder(text) !== undefined) return body;
  if (!(type?.includes("json") ?? /^\s*(?:\{\s*"|\[)/.test(text))) return body;
  const advice = 'is not valid JSON; put each placeholder in quotes: {"q": "{{input}}"}';
  return entry.attempt(() => {
    const scalar = /^\s*[[{]/.test(text) ? undefined : parseJsonText(text);
    return scalar === undefined
      ? (parseStructure(text) ?? entry.report(advice))
      : typedValue(scalar);
  });
}

export function bindBody(template: Value, type: string | undefined, columns: Columns): Bound {
  if (type?.includes("x-www-form-urlencoded")) return raw(formOf(template, columns), type);
  const { json } = template;
  if (type?.includes("xml") && typeof json === "string" && onlyPlaceholder(json) === undefined) {
    return raw(fillColumns(json, columns, escapeXml), type);
  }
  const body = fillValue(template, columns);
  if (isJsonObject(body.json) && Object.keys(body.json).length > 0) return bindObject("body", body);
  if (type?.includes("json") ?? (typeof body.json === "object" && body.json !== null)) {
    return raw(stringifyExact(exactOf(body)), type ?? "application/json");
  }
  return raw(body.text, type ?? "text/plain; charset=utf-8");
}

function formOf(template: Value, columns: Columns): string {
  if (typeof template.json === "string" && onlyPlaceholder(template.json) === undefined) {
    const { marked, restore } = markPlaceholders(template.text);
    const fill = (part: string): string => fillColumns(restore(part), columns);
    return encodeForm(
      [...new URLSearchParams(marked)].map(([key, text]) => [fill(key), fill(text)]),
    );
  }
  // A case may give the whole form: its fields, or the text that they are encoded as.
  const form = fillValue(template, columns);
  const fields = structureIn(form);
  return fields ? encodeForm(partsOf(fields).map(([key, { text }]) => [key, text])) : form.text;
}

function encodeForm(fields: [string, string][]): string {
  return new URLSearchParams(fields).toString();
}

function escapeXml(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function raw(text: string, contentType: string): Bound {
  const base64 = Buffer.from(text).toString("base64");
  return { bindings: { rawBody: { kind: "raw", base64, contentType } } };
}
