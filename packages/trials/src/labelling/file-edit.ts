import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { digestBytes } from "@plumbline/contracts";
import { readJson, writeAtomic, writeJson } from "@plumbline/io";
import { holdsItems, ItemsFile } from "./label-rows.js";

/** Rows that were added to a label file. It keeps little of the file, since undo holds many of these. */
export type FileEdit = {
  path: string;
  /** The digest of the whole file, with the rows. */
  digest: string;
  /** What the file held before: its length, if that is still its start. */
  before: Buffer | number | undefined;
  /** The new lines, a character for each byte. Empty where they cannot be told apart. */
  lines: string;
  /** The new items of a long form's JSON. */
  items?: object[];
};

async function contentOf(path: string): Promise<Buffer | undefined> {
  return existsSync(path) ? readFile(path) : undefined;
}

/** `file` is the name by which the evaluation knows `path`. */
export async function editFile(
  path: string,
  file: string,
  append: () => Promise<void>,
): Promise<FileEdit> {
  const itemsNow = async (): Promise<object[] | undefined> =>
    holdsItems(file) ? (await readJson(path, ItemsFile)).items : undefined;
  const [before, known] = [await contentOf(path), await itemsNow()];
  await append();
  const after = await readFile(path);
  const isStart = before?.equals(after.subarray(0, before.length));
  return {
    path,
    digest: digestBytes(after),
    before: isStart ? before?.length : before,
    lines: known ? "" : newLines(before?.toString("latin1") ?? "", after.toString("latin1")),
    items: (await itemsNow())?.slice(known?.length),
  };
}

/** Takes the rows out, and leaves all that was written since. False if they are no longer as they were added. */
export async function revertEdit(edit: FileEdit): Promise<boolean> {
  const { path, before, lines, items } = edit;
  const now = await contentOf(path);
  if (!now) return false;
  if (digestBytes(now) === edit.digest) {
    if (before === undefined) await rm(path);
    else await writeAtomic(path, typeof before === "number" ? now.subarray(0, before) : before);
    return true;
  }
  if (items) return removeItems(path, items);
  const text = now.toString("latin1");
  const at = lines ? `\n${text}`.lastIndexOf(`\n${lines}`) : -1;
  if (at < 0) return false;
  await writeAtomic(path, Buffer.from(text.slice(0, at) + text.slice(at + lines.length), "latin1"));
  return true;
}

/** A new column lengthens the earlier lines, and never changes their number. */
function newLines(before: string, after: string): string {
  const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
  const isUtf16 = after.includes("\n\0") || after.includes("\0\n");
  // A file that is new, or was empty, starts with a header unless it is JSON Lines.
  const kept = before === "" ? Number(!after.startsWith("{")) : linesOf(before).length;
  return isUtf16 || !after.endsWith("\n") ? "" : linesOf(after).slice(kept).join("");
}

async function removeItems(path: string, added: readonly object[]): Promise<boolean> {
  const file = await readJson(path, ItemsFile);
  for (const item of added) {
    const at = file.items.findLastIndex((one) => isDeepStrictEqual(one, item));
    if (at < 0) return false;
    file.items.splice(at, 1);
  }
  await writeJson(path, file);
  return true;
}
