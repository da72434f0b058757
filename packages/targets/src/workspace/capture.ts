import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  type Stats,
  symlinkSync,
} from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import { digestJson } from "@plumbline/contracts";
import { errorMessage, isWithin, realPath } from "@plumbline/io";
import { WorkspaceError } from "../errors.js";
import { createPacer } from "./pacer.js";

const MAX_ENTRIES = 200_000;
const MAX_GIBIBYTES = 4;
/** An old version of the labels is as telling as the present one. */
const HISTORIES = [".git", ".hg", ".jj", ".svn"];
const WAY_OUT = "remove it, have git ignore it, or provision the folder that holds it";

/** Paths are `/`-separated and relative to the top of the tree, which is `.`. */
export type Entry =
  | { kind: "folder"; path: string }
  | { kind: "file"; path: string; executable: boolean }
  | { kind: "link"; path: string; target: string };

export type CaptureOptions = {
  from: string;
  to: string;
  /** Where these files belong, which is what their absolute links refer to. */
  home: string;
  /** Links that leave the tree are refused under this path, and dropped elsewhere. */
  root: string;
  /** Given a path under `home`. */
  includes(path: string): boolean;
  /** Given the files that are included, the paths under `home` to leave out after all. */
  withheld(files: string[]): Promise<string[]>;
  signal?: AbortSignal;
};

/** Copies a tree. Entries come with each folder before its content. */
export async function capture(
  options: CaptureOptions,
): Promise<{ entries: Entry[]; digest: string; withheld: string[] }> {
  try {
    const listed = await list(options);
    const withheld = await options.withheld(
      listed.flatMap(({ kind, path }) => (kind === "file" ? path : [])),
    );
    const entries = without(listed, withheld, options.home);
    const contents: unknown[] = [];
    const pace = createPacer();
    for (const entry of entries) {
      await pace();
      options.signal?.throwIfAborted();
      createEntry(entry, options.from, options.to);
      // Folders are left out: git keeps no empty ones, so they differ between clones.
      if (entry.kind === "link") contents.push(entry);
      if (entry.kind === "file") contents.push([entry, hash(join(options.to, entry.path))]);
    }
    return { entries, digest: digestJson(contents), withheld };
  } catch (cause) {
    options.signal?.throwIfAborted();
    throw new WorkspaceError(`the project cannot be copied: ${errorMessage(cause)}`, { cause });
  }
}

/** Makes under `to` the entry that lies under `from`. */
export function createEntry(entry: Entry, from: string, to: string): void {
  const path = join(to, entry.path);
  if (entry.kind === "folder") mkdirSync(path, { recursive: true });
  else if (entry.kind === "link") symlinkSync(entry.target, path);
  else copyFileSync(join(from, entry.path), path, constants.COPYFILE_FICLONE);
}

async function list(options: CaptureOptions): Promise<Entry[]> {
  const entries: Entry[] = [];
  const pace = createPacer();
  let bytes = 0;
  const visit = async (path: string): Promise<void> => {
    await pace();
    options.signal?.throwIfAborted();
    const stats = lstatSync(join(options.from, path));
    const entry = describe(path, stats, options);
    if (entry) entries.push(entry);
    bytes += stats.size;
    if (entries.length > MAX_ENTRIES || bytes > MAX_GIBIBYTES * 2 ** 30) {
      throw new Error(
        `it holds more than ${MAX_ENTRIES} files or ${MAX_GIBIBYTES} GiB; ` +
          "name a smaller root, or provision its large folders",
      );
    }
    if (!stats.isDirectory()) return;
    for (const name of readdirSync(join(options.from, path)).sort()) {
      const child = posix.join(path, name);
      if (!HISTORIES.includes(name) && options.includes(join(options.home, child)))
        await visit(child);
    }
  };
  await visit(".");
  return entries;
}

function without(entries: Entry[], paths: string[], home: string): Entry[] {
  const gone = new Set(paths.map((path) => relative(home, path).replaceAll(sep, "/")));
  return entries.filter(({ path }) => {
    if (gone.has(posix.dirname(path))) gone.add(path);
    return !gone.has(path);
  });
}

function describe(
  path: string,
  stats: Stats,
  { from, home, root }: CaptureOptions,
): Entry | undefined {
  if (stats.isDirectory()) return { kind: "folder", path };
  if (stats.isFile()) return { kind: "file", path, executable: (stats.mode & 0o100) !== 0 };
  if (!stats.isSymbolicLink()) throw new Error(`${path} is a pipe, socket or device; ${WAY_OUT}`);

  const folder = dirname(join(home, path));
  const written = resolve(folder, readlinkSync(join(from, path)));
  const target = isWithin(home, written) ? written : realPath(written);
  if (isWithin(home, target))
    return { kind: "link", path, target: relative(folder, target) || "." };
  if (isWithin(root, folder)) throw new Error(`${path} is a link out of it; ${WAY_OUT}`);
  return undefined;
}

/** In pieces, since a file may be larger than memory. */
function hash(path: string): string {
  const sum = createHash("sha256");
  const piece = Buffer.allocUnsafe(2 ** 16);
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, piece); size > 0; size = readSync(file, piece))
      sum.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return sum.digest("hex");
}
