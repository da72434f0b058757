import type { Json } from "@plumbline/contracts";

/** A value as it is written in an argument, a header or a URL. */
export function textOf(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An array stands for its items. */
export function textsOf(value: Json): string[] {
  return Array.isArray(value) ? value.map(textOf) : [textOf(value)];
}
