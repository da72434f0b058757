import { readFileSync } from "node:fs";
import { decodeText, readHead } from "@plumbline/io";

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
