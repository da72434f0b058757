import { chmodSync, lstatSync, lutimesSync, mkdirSync, readdirSync, type Stats } from "node:fs";
import { rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeTree } from "@plumbline/sandbox";
import { createEntry, type Entry } from "./capture.js";
import { createPacer } from "./pacer.js";
import type { Provision } from "./provision.js";
import { pathIn, type Snapshot } from "./snapshot.js";

/** The file clock ticks in milliseconds. From an old date, even the quickest write shows. */
const LONG_AGO = new Date("2000-01-01T00:00:00Z");

/** A disposable copy of a snapshot, with the private folders that go with it. */
export type Workspace = {
  /** Holds all the rest. */
  folder: string;
  files: string;
  /** The project root within `files`. */
  cwd: string;
  home: string;
  temp: string;
  /** Makes the workspace equal to the snapshot, rewriting only what differs. */
  restore(): Promise<void>;
  /** Replaces a file, named by its path in the user's project, until the next restore. */
  overwrite(path: string, content: Buffer): Promise<void>;
};

type Part = { entry: Entry | Provision; path: string; stamp?: Stats };

export function createWorkspace(
  folder: string,
  snapshot: Snapshot,
  provisions: Provision[],
): Workspace {
  const files = join(folder, "project");
  const home = join(folder, "home");
  const temp = join(folder, "tmp");
  const parts = new Map<string, Part>();
  for (const entry of [...snapshot.entries, ...provisions.flatMap(withParents)]) {
    const path = join(files, entry.path);
    if (!parts.has(path)) parts.set(path, { entry, path });
  }

  function removeAdditions(path: string): void {
    chmodSync(path, 0o755);
    const children = readdirSync(path).map((name) => join(path, name));
    for (const child of children) if (!parts.has(child)) removeTree(child);
  }

  function recreate({ entry, path }: Part, found: Stats | undefined): void {
    if (found) removeTree(path);
    const entries: Entry[] =
      entry.kind === "provision"
        ? [{ kind: "folder", path: entry.path }, ...entry.content]
        : [entry];
    for (const one of entries) createEntry(one, snapshot.folder, files);
  }

  async function restore(): Promise<void> {
    const pace = createPacer();
    const touched = new Set<Part | undefined>();
    // Folders come first, so no path below leads through a link that a target has planted.
    for (const part of parts.values()) {
      const found = lstatSync(part.path, { throwIfNoEntry: false });
      if (isUnchanged(part.stamp, found)) continue;
      if (part.entry.kind === "folder" && found?.isDirectory()) removeAdditions(part.path);
      else recreate(part, found);
      await pace();
      touched.add(part).add(parts.get(dirname(part.path)));
    }
    for (const part of touched) if (part) part.stamp = stamp(part.path);
    empty(home);
    empty(temp);
  }

  async function overwrite(original: string, content: Buffer): Promise<void> {
    const path = pathIn(files, snapshot, original);
    const { mode } = await stat(path);
    await rm(path);
    await writeFile(path, content, { mode });
  }

  const cwd = pathIn(files, snapshot, snapshot.root);
  return { folder, files, cwd, home, temp, restore, overwrite };
}

function withParents(entry: Entry | Provision): (Entry | Provision)[] {
  const path = dirname(entry.path);
  return path === "." || path === ".."
    ? [entry]
    : [...withParents({ kind: "folder", path }), entry];
}

function stamp(path: string): Stats {
  lutimesSync(path, LONG_AGO, LONG_AGO);
  return lstatSync(path);
}

function isUnchanged(before: Stats | undefined, now: Stats | undefined): boolean {
  if (!before || !now) return false;
  return (["ino", "mode", "size", "mtimeMs", "ctimeMs"] as const).every(
    (field) => before[field] === now[field],
  );
}

function empty(folder: string): void {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  const isUsable = found?.isDirectory() && (found.mode & 0o700) === 0o700;
  if (isUsable && readdirSync(folder).length === 0) return;
  removeTree(folder);
  mkdirSync(folder);
}
