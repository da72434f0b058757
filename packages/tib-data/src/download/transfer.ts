import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hashFile } from "@plumbline/io";
import { resolveInside } from "../data/folder.js";
import { sha256 } from "../json/write.js";
import type { Hub, RemoteFile } from "./hub.js";
import { askHub, HubError, type RetryOptions } from "./retry.js";

export const PARTIAL_FOLDER = ".partial";

export type Transfer = RetryOptions & {
  hub: Hub;
  commit: string;
  output: string;
  /** How many bytes of the file are on disk now. */
  onBytes(file: RemoteFile, bytes: number): void;
};

/** Fetches one file. It gets its name only once its checksum is right. */
export async function transferFile(file: RemoteFile, transfer: Transfer): Promise<void> {
  const { output } = transfer;
  await makeFolders(output, file.path);
  // Named for the content too, so that a part of another revision is never continued.
  const partial = join(output, PARTIAL_FOLDER, sha256(`${file.oid} ${file.path}`));
  let furthest = sizeOf(partial);
  const advanced = (): boolean => {
    const before = furthest;
    furthest = Math.max(furthest, sizeOf(partial));
    return furthest > before;
  };
  const attempt = async (): Promise<void> => {
    await fetchRest(file, partial, transfer);
    if (await matches(partial, file)) return;
    const isShort = sizeOf(partial) < file.size;
    if (!isShort) await rm(partial);
    const fault = isShort ? "the reply ended early" : "the content does not match its checksum";
    throw new HubError(fault, { transient: true });
  };
  await askHub(file.path, attempt, { ...transfer, advanced });
  await rename(partial, join(output, file.path));
}

async function fetchRest(file: RemoteFile, partial: string, transfer: Transfer): Promise<void> {
  const { hub, commit, onBytes } = transfer;
  const handle = await open(partial, "a");
  try {
    let bytes = sizeOf(partial);
    if (bytes >= file.size) return onBytes(file, file.size);
    const response = await hub.open(commit, file.path, bytes);
    if (response.status !== 206) bytes = 0;
    await handle.truncate(bytes);
    for await (const chunk of response.body ?? []) {
      await handle.appendFile(chunk);
      bytes += chunk.length;
      // More than was listed cannot be right, and must not fill the disk.
      if (bytes > file.size) return;
      onBytes(file, bytes);
    }
  } finally {
    await handle.close();
  }
}

/** One level at a time, so that a symbolic link in the output folder leads nothing outside it. */
async function makeFolders(output: string, path: string): Promise<void> {
  const parent = dirname(path);
  if (parent === ".") return;
  await makeFolders(output, parent);
  await mkdir(join(output, parent), { recursive: true });
  await resolveInside(output, parent);
}

export async function matches(path: string, { size, oid, lfs }: RemoteFile): Promise<boolean> {
  if (statSync(path, { throwIfNoEntry: false })?.size !== size) return false;
  if (lfs) return (await hashFile(path)) === lfs.oid;
  return (await hashFile(path, createHash("sha1").update(`blob ${size}\0`))) === oid;
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
