import { existsSync } from "node:fs";
import * as z from "zod";
import { appendLines } from "./append-lines.js";
import { isFolder } from "./paths.js";
import { InputError } from "./problems.js";
import { readHead } from "./read.js";
import { type LineSpan, lineReader, readLineAt, readLines } from "./read-lines.js";
import { requireZod4 } from "./zod-version.js";

/** What a journal holds. Its first line gives the name and version; `entry` reads all versions. */
export type JournalFormat<T> = { name: string; version: number; entry: z.ZodType<T> };

export type Journal<T> = {
  /**
   * Returns once the entry would survive a `kill -9`. It reaches the device within a second. The
   * span says where it lies, provided that no other process appends to the file.
   */
  append(entry: T): LineSpan;
  close(): void;
};

const Header = z.object({ journal: z.string(), version: z.int() });

/** Opens an append-only file of JSON lines, creating it if need be. Any other file is refused. */
export function openJournal<T extends object>(path: string, format: JournalFormat<T>): Journal<T> {
  const version = checkJournal(path, format);
  const file = appendLines(path);
  // An earlier release must not take this version's entries for its own.
  if (version !== format.version) file.append(headerOf(format));
  return { append: (entry) => file.append(lineOf(entry)), close: file.close };
}

/** Yields a journal's entries in order, passing over lines that are no entry and those that a kill cut short. */
export async function* readJournal<T>(path: string, format: JournalFormat<T>): AsyncGenerator<T> {
  for await (const { entry } of scanJournal(path, format)) yield entry;
}

/** `readJournal`, with the place of each entry. */
export async function* scanJournal<T>(
  path: string,
  format: JournalFormat<T>,
): AsyncGenerator<{ entry: T; span: LineSpan }> {
  checkJournal(path, format);
  if (!existsSync(path)) return;
  for await (const { text, span } of readLines(path)) {
    const entry = entryIn(text, format, path);
    if (entry !== undefined) yield { entry, span };
  }
}

/** The entry at a span, unless the file is gone or a power cut took that part of it. */
export function readJournalAt<T>(
  path: string,
  format: JournalFormat<T>,
  span: LineSpan,
): T | undefined {
  return existsSync(path) ? entryIn(readLineAt(path, span), format, path) : undefined;
}

/** `readJournalAt` for many entries, of a journal that this process does not append to. */
export function journalReader<T>(
  path: string,
  format: JournalFormat<T>,
): (span: LineSpan) => T | undefined {
  const lineAt = lineReader(path);
  return (span) => {
    try {
      return entryIn(lineAt(span), format, path);
    } catch (error) {
      if (existsSync(path)) throw error;
      return undefined;
    }
  };
}

function entryIn<T>(text: string, format: JournalFormat<T>, path: string): T | undefined {
  const value = parseWholeLine(text);
  if (value === undefined || versionIn(value, format, path) !== undefined) return undefined;
  return format.entry.safeParse(value).data;
}

/**
 * Throws an `InputError` for a later version, and for a file or folder that only shares a journal's name.
 * Gives the version that the file's opening declares, if any.
 */
export function checkJournal<T>(path: string, format: JournalFormat<T>): number | undefined {
  requireZod4(format.entry);
  const refusal = (what: string): InputError =>
    new InputError({
      file: path,
      message: `is ${what}, where Plumbline keeps a journal; move or rename it`,
    });
  if (isFolder(path)) throw refusal("a folder");
  const lines = readHead(path)
    .split("\n")
    // A power cut can leave zeros in place of the last lines.
    .map((line) => line.replaceAll("\0", "").trim())
    .filter((line) => line !== "");
  let isJournal = lines.length === 0;
  for (const line of lines) {
    const value = parseWholeLine(line);
    const version = value && versionIn(value, format, path);
    if (version !== undefined) return version;
    isJournal ||= value ? format.entry.safeParse(value).success : isTornHeader(line, format);
  }
  if (isJournal) return undefined;
  throw refusal("a file of your own");
}

/** Newer versions of Node end a line at these two characters too. */
function lineOf(entry: object): string {
  return JSON.stringify(entry).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

function headerOf<T>({ name, version }: JournalFormat<T>): string {
  return JSON.stringify({ journal: name, version });
}

/** A lone brace opens any indented JSON file. */
function isTornHeader<T>(line: string, format: JournalFormat<T>): boolean {
  return line !== "{" && headerOf(format).startsWith(line);
}

function versionIn<T>(value: object, format: JournalFormat<T>, file: string): number | undefined {
  const header = "journal" in value ? Header.safeParse(value).data : undefined;
  if (header?.journal !== format.name) return undefined;
  if (header.version <= format.version) return header.version;
  throw new InputError({
    file,
    message: `holds ${header.journal} version ${header.version}; this release reads ${format.name} version ${format.version}`,
  });
}

function parseWholeLine(text: string): object | undefined {
  try {
    return Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}
