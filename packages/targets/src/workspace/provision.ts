import { chmodSync, lstatSync, readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { isWithin, realPath } from "@plumbline/io";
import type { Scratch } from "@plumbline/sandbox";
import type { Entry } from "./capture.js";
import { isProvisioned, type Snapshot } from "./snapshot.js";

const MAX_COPIED_ENTRIES = 2_000;
const MAX_COPIED_BYTES = 64 * 2 ** 20;

/** A provisioned folder's place in a workspace, and what to fill it with. */
export type Provision = { kind: "provision"; path: string; content: Entry[] };

/**
 * Confined, a provisioned folder is an empty mount point. Unconfined, it is a folder of links, so
 * that adding or removing packages changes only the workspace.
 */
export async function planProvisions(
  snapshot: Snapshot,
  scratch: Scratch,
  confined: boolean,
): Promise<Provision[]> {
  const provisions: Provision[] = [];
  for (const [place, source] of snapshot.provisioned) {
    const path = relative(snapshot.original, place);
    const content = confined ? [] : linksTo(await shield(source, scratch), place, source, snapshot);
    provisions.push({ kind: "provision", path, content });
  }
  return provisions;
}

/** A read-only copy for the whole run, unless making it would delay the run. */
async function shield(source: string, scratch: Scratch): Promise<string> {
  const files = listIfSmall(source);
  if (!files) return source;
  // The name stays, since Node finds a package's dependencies by it.
  const copy = join(scratch.next("provision"), relative(dirname(source), source));
  await cp(source, copy, { recursive: true });
  for (const { path, mode } of files) chmodSync(join(copy, path), mode & 0o555);
  return copy;
}

function listIfSmall(source: string): { path: string; mode: number }[] | undefined {
  const found: { path: string; mode: number }[] = [];
  const queue = ["."];
  let bytes = 0;
  for (const path of queue) {
    const stats = lstatSync(join(source, path));
    if (stats.isFile() || stats.isDirectory()) found.push({ path, mode: stats.mode });
    else if (!stats.isSymbolicLink()) return undefined;
    if (stats.isDirectory())
      for (const name of readdirSync(join(source, path))) queue.push(join(path, name));
    bytes += stats.size;
    if (queue.length > MAX_COPIED_ENTRIES || bytes > MAX_COPIED_BYTES) return undefined;
  }
  return found;
}

function linksTo(copy: string, place: string, source: string, snapshot: Snapshot): Entry[] {
  return readdirSync(source, { withFileTypes: true }).flatMap((child): Entry[] => {
    const { name } = child;
    const path = relative(snapshot.original, join(place, name));
    // A monorepo links its own packages from here. They must lead to the workspace's, mutated or not.
    if (child.isDirectory() && name.startsWith("@")) {
      const scoped = linksTo(join(copy, name), join(place, name), join(source, name), snapshot);
      return [{ kind: "folder", path }, ...scoped];
    }
    const real = child.isSymbolicLink() ? realPath(join(source, name)) : undefined;
    const isOwnPackage =
      real && isWithin(snapshot.original, real) && !isProvisioned(snapshot, real);
    return [
      { kind: "link", path, target: isOwnPackage ? relative(place, real) : join(copy, name) },
    ];
  });
}
