import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { checkFile, type ReadOptions, unreadableError } from "../read.js";

/** The bytes that each kind of file starts with. `ole` is .xls, or a workbook with a password. */
const SIGNATURES = [
  ["gzip", "\x1f\x8b"],
  ["parquet", "PAR1\x15"],
  ["zip", "PK\x03\x04"],
  ["ole", "\xd0\xcf\x11\xe0"],
] as const;

type Container = (typeof SIGNATURES)[number][0] | "text";

export const OTHER_WORKBOOK =
  "is not an .xlsx workbook that can be read; save .xls, .ods and the like as .xlsx with no password, or as CSV UTF-8, and unpack a .zip";

/** By content, since pandas calls Parquet `.gzip` and many exports call text `.xls`. */
export async function containerOf(path: string, options: ReadOptions): Promise<Container> {
  await checkFile(path, options);
  const start = await buffer(createReadStream(path, { end: 7 })).catch((cause) => {
    throw unreadableError(options.name ?? path, cause);
  });
  return SIGNATURES.find(([, bytes]) => start.toString("latin1").startsWith(bytes))?.[0] ?? "text";
}

export function isJsonLines(path: string, start: string): boolean {
  return /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i.test(path) || /^\s*(?:\[\s*)?\{\s*"/.test(start);
}
