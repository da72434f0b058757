import { chmod, mkdir, readFile, readlink, symlink, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { readHead } from "@plumbline/io";
import { type Entry, isMounted, type ListRules, listFolder } from "./list.js";

type CopyRules = ListRules & { isPrivate(path: string, text: string): boolean };

/** All paths are those of the originals. */
export type FolderCopy = {
  /** The files that the agent may read, apart from packages. */
  files: string[];
  /** Packages and large files. The copy has only an empty place for each. */
  mounted: string[];
  hidden: string[];
};

/**
 * Copies what an agent may see of a folder. Unlike the folder itself, the copy gains no reviews
 * and takes no edits while the run lasts, and it has no sockets or pipes.
 */
export async function copyFolder(
  folder: string,
  to: string,
  rules: CopyRules,
): Promise<FolderCopy> {
  const { entries, hidden } = await listFolder(folder, rules);
  const copy: FolderCopy = { files: [], mounted: [], hidden };

  async function copyFile(entry: Entry, place: string): Promise<void> {
    const { path, mode } = entry;
    const content = isMounted(entry) ? "" : await readFile(path).catch(() => undefined);
    if (content === undefined) return;
    const isOfReport = isMarkdown(entry) && hidden.includes(path.replace(/md$/, "html"));
    if (isOfReport || rules.isPrivate(path, content.toString() || readHead(path)))
      return void hidden.push(path);
    await writeFile(place, content);
    await chmod(place, (mode & 0o777) | 0o400);
    copy.files.push(path);
    if (isMounted(entry)) copy.mounted.push(path);
  }

  for (const entry of entries.toSorted((a, b) => Number(isMarkdown(a)) - Number(isMarkdown(b)))) {
    rules.signal?.throwIfAborted();
    const { path, kind } = entry;
    const place = join(to, relative(folder, path));
    if (kind === "file") await copyFile(entry, place);
    else if (kind === "link") await symlink(await readlink(path), place);
    else await mkdir(place);
    if (kind === "packages") copy.mounted.push(path);
  }
  return copy;
}

/** A report's Markdown is known by the page beside it, so it comes last. */
function isMarkdown({ kind, path }: Entry): boolean {
  return kind === "file" && path.endsWith(".md");
}
