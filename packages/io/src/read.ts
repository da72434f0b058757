import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { z } from "zod";
import { checkShape, errorCode, errorMessage, InputError } from "./problems.js";

export const MEBIBYTE: number = 2 ** 20;
export const MAX_FILE_BYTES: number = 256 * MEBIBYTE;
/** Deeper JSON is refused, since code that walks it would overflow the stack. */
export const MAX_NESTING = 200;

export type ReadOptions = {
  /** Larger files are refused unread. Default 256 MiB. */
  maxBytes?: number;
  /** The name to use in messages. Default: the path. */
  name?: string;
};

/** Rejects with an `InputError` if the file is missing, unreadable or over `maxBytes`. */
export async function readBytes(path: string, options: ReadOptions = {}): Promise<Buffer> {
  await checkFile(path, options);
  return readFile(path).catch((cause) => {
    throw unreadableError(options.name ?? path, cause);
  });
}

/** Rejects unless the path is a regular file of at most `maxBytes`. */
export async function checkFile(path: string, options: ReadOptions): Promise<void> {
  const { maxBytes = MAX_FILE_BYTES, name: file = path } = options;
  const stats = await stat(path).catch((cause) => {
    throw unreadableError(file, cause);
  });
  if (!stats.isFile()) {
    const advice = stats.isFIFO() ? "; save the pipe's output as a file, and name that" : "";
    throw new InputError({ file, message: `is not a regular file${advice}` });
  }
  if (stats.size > maxBytes) {
    const message = `holds ${stats.size} bytes; the limit is ${maxBytes / MEBIBYTE} MiB`;
    throw new InputError({ file, message });
  }
}

/** What to throw where the system could not read a user's file. */
export function unreadableError(file: string, cause: unknown): InputError {
  const message = errorCode(cause) === "ENOENT" ? "no such file" : errorMessage(cause);
  return new InputError({ file, message }, { cause });
}

/** Reads UTF-8, or UTF-16 with its byte order mark. */
export async function readText(path: string, options: ReadOptions = {}): Promise<string> {
  return decodeText(await readBytes(path, options), options.name ?? path);
}

/** `readText`, of bytes that came from elsewhere. */
export function decodeText(bytes: Uint8Array, file: string): string {
  return createDecoder(bytes, file)(bytes, { stream: false });
}

type Decoder = (bytes: Uint8Array | undefined, options: { stream: boolean }) => string;

/** Decodes, piece by piece, the file that begins with `start`. */
export function createDecoder(start: Uint8Array, file: string): Decoder {
  const decoder = new TextDecoder(getBOMEncoding(start) ?? "utf-8", { fatal: true });
  return (bytes, options) => {
    try {
      return decoder.decode(bytes, options);
    } catch (cause) {
      const message = 'is not UTF-8 text; save it with that encoding (in Excel, "CSV UTF-8")';
      throw new InputError({ file, message }, { cause });
    }
  };
}

/** The start of a file, as UTF-8. Empty for what is missing, unreadable or no regular file. */
export function readHead(path: string, maxBytes: number = MEBIBYTE): string {
  let file: number | undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return "";
    // A pipe that takes the file's place meanwhile must not keep us waiting.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    return buffer.toString("utf8", 0, readSync(file, buffer));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Reads and checks a file. Rejects with an `InputError` that lists each fault with its place. */
export async function readJson<T>(
  path: string,
  schema: z.ZodType<T>,
  options: ReadOptions = {},
): Promise<T> {
  const file = options.name ?? path;
  return checkShape(parseJson(await readText(path, options), file), schema, { file });
}

/** Parses JSON that starts on `firstLine` of `file`, so that a syntax error names its line. */
export function parseJson(text: string, file: string, firstLine = 1): unknown {
  const tooDeep = offsetPastNesting(text);
  if (tooDeep !== undefined) {
    const message = `nests deeper than the limit of ${MAX_NESTING} levels`;
    throw new InputError({ file, line: firstLine + linesBefore(text, tooDeep), message });
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = errorMessage(cause);
    const line = firstLine + linesBefore(text, offsetOfError(text, reason));
    // V8's excerpt may span lines, and a problem takes one.
    const message = `is not valid JSON: ${reason.replace(/\s+/g, " ")}`;
    throw new InputError({ file, line, message }, { cause });
  }
}

/** Looks before parsing, which would take gigabytes on a file of open brackets. */
function offsetPastNesting(text: string): number | undefined {
  let depth = 0;
  let isQuoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_NESTING) return at;
  }
  return undefined;
}

function offsetOfError(text: string, reason: string): number {
  // V8 gives a position, or an excerpt centred on the fault, or neither at the end of the input.
  const position = /at position (\d+)/.exec(reason)?.[1];
  const excerpt = /, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(reason)?.[1];
  let offset = text.trimEnd().length;
  if (excerpt !== undefined) offset = text.indexOf(excerpt) + excerpt.length / 2;
  if (position !== undefined) offset = Number(position);
  return offset;
}

export function linesBefore(text: string, offset: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1))
    count++;
  return count;
}

/** Whether recursive code, such as a schema, could overflow the stack on this value. */
export function nestsTooDeeply(value: unknown, levelsLeft: number = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levelsLeft === 0) return true;
  return Object.values(value).some((child) => nestsTooDeeply(child, levelsLeft - 1));
}
