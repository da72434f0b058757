import { readFileSync } from "node:fs";
import { decodeText, readHead } from "@plumbline/io";
import { isJsonObject, type Json, valueAt } from "../model/index.js";

/** The start of a file as text, without the zero bytes of UTF-16. Empty where it cannot be read. */
export function headOf(path: string, bytes = 4096): string {
  return readHead(path, bytes).replaceAll("\0", "");
}

/** The whole text, or none. With thousands of small files, not waiting for each is much quicker. */
export function textOf(path: string): string {
  try {
    return decodeText(readFileSync(path), path);
  } catch {
    return "";
  }
}

/** The rubrics and preferences of a short form that may have any fault, as they are written. */
export function criteriaIn(top: Json | undefined): Json[] {
  return ["rubrics", "preferences"].flatMap((key) => {
    const named = valueAt(top, [key]);
    return isJsonObject(named) ? Object.values(named) : [];
  });
}

/** The files that one of them names: its labels, and what it was tuned with. */
export function filesOf(criterion: Json): string[] {
  return ["labels", "examples", "tunedOn"]
    .map((key) => valueAt(criterion, [key]))
    .filter((name) => typeof name === "string");
}
