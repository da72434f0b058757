import type { Dirent } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, isWithin } from "@plumbline/io";
import { holdsPackages } from "../file-kinds.js";
import { hasPrivateName, holdsAnswers, privateFolderKind } from "./private-files.js";

const MAX_COPIED_FILE_BYTES = 8 * 2 ** 20;
/** Each is a mount, and bubblewrap slows with the square of their number. */
const MAX_MOUNTED = 500;
const MAX_ENTRIES = 50_000;
const MAX_COPIED_BYTES = 2 ** 30;
const CACHE = /^(?:__pycache__|\.(?:mypy|pytest|ruff)_cache|\.turbo)$/;
/** What a version manager keeps in a home. Its other dot files hold logins. */
const VERSION_MANAGER = /^\.(?:nvm|fnm|volta|asdf|pyenv|rbenv|nodenv)$/;

export type ListRules = {
  home: string;
  /** Real paths that are left out, whatever they hold. */
  excluded: readonly string[];
  signal?: AbortSignal;
};

export type Entry = {
  path: string;
  kind: "folder" | "packages" | "link" | "file";
  size: number;
  mode: number;
};

/** What lies in a folder, parents first, less what its name or its folder marks as private. */
export async function listFolder(
  root: string,
  { home, excluded, signal }: ListRules,
): Promise<{ entries: Entry[]; hidden: string[] }> {
  const entries: Entry[] = [];
  const hidden: string[] = [];
  const totals = { bytes: 0, mounted: 0 };

  function add(entry: Entry): void {
    entries.push(entry);
    if (isMounted(entry)) totals.mounted++;
    else totals.bytes += entry.size;
    const excess =
      (entries.length > MAX_ENTRIES && "50,000 files") ||
      (totals.mounted > MAX_MOUNTED && "500 package folders and files over 8 MiB") ||
      (totals.bytes > MAX_COPIED_BYTES && "1 GiB in files of up to 8 MiB");
    if (excess) throw refusal(root, `holds more than ${excess}`);
  }

  async function visitFolder(path: string): Promise<void> {
    const folder = { path, size: 0, mode: 0 };
    const isManager = dirname(path) === home && VERSION_MANAGER.test(basename(path));
    // `python -m venv .` makes a project's own folder look like one of packages.
    const isPackages = path === root ? basename(path) === "node_modules" : holdsPackages(path);
    if (isManager || isPackages) return add({ ...folder, kind: "packages" });
    const children = await readdir(path, { withFileTypes: true }).catch((): Dirent[] => []);
    const kind = privateFolderKind(
      path,
      children.map(({ name }) => name),
    );
    if (kind && path === root) throw refusal(root, `is ${kind}`);
    if (kind || (path !== root && holdsAnswers(path))) return void hidden.push(path);
    add({ ...folder, kind: "folder" });
    for (const child of children) await visit(join(path, child.name), child);
  }

  async function visit(path: string, entry: Dirent): Promise<void> {
    signal?.throwIfAborted();
    if (CACHE.test(entry.name)) return;
    if (isPersonal(path, home) || excluded.some((one) => isWithin(one, path))) hidden.push(path);
    else if (entry.isDirectory()) await visitFolder(path);
    else if (entry.isSymbolicLink()) add({ path, kind: "link", size: 0, mode: 0 });
    else if (entry.isFile()) {
      const stats = await lstat(path).catch(() => undefined);
      if (stats) add({ path, kind: "file", size: stats.size, mode: stats.mode });
    }
  }

  await visitFolder(root);
  return { entries, hidden };
}

function isPersonal(path: string, home: string): boolean {
  const name = basename(path);
  const isLogin = dirname(path) === home && name.startsWith(".") && !VERSION_MANAGER.test(name);
  return (isLogin || hasPrivateName(path)) && !holdsPackages(path);
}

export function refusal(folder: string, fault: string): InputError {
  const message = `${fault}; give --confine a folder that holds only the agent`;
  return new InputError({ file: folder, message });
}

export function isMounted({ kind, size }: Entry): boolean {
  return kind === "packages" || size > MAX_COPIED_FILE_BYTES;
}
