import { existsSync } from "node:fs";
import { readdir, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { mapConcurrently, sumBy } from "@plumbline/helpers";
import { InputError, lockFolder, makeFolder } from "@plumbline/io";
import type { Progress } from "../progress.js";
import { quotedList } from "../text.js";
import { connectHub, type HubAccess, type RemoteFile } from "./hub.js";
import { askHub, HubError } from "./retry.js";
import { matches, PARTIAL_FOLDER, type Transfer, transferFile } from "./transfer.js";

const FILES_AT_ONCE = 6;

export type SnapshotOptions = HubAccess & {
  repository: string;
  revision: string;
  output: string;
  wanted(path: string): boolean;
  /** In bytes. */
  onProgress?: (progress: Progress & { retries: number }) => void;
};

export type Snapshot = { commit: string; fetched: number; kept: number };

/** Copies the wanted files of one commit. Files already right are kept, and parts continued. */
export async function copySnapshot(options: SnapshotOptions): Promise<Snapshot> {
  const { repository, revision, output, signal } = options;
  const lock = lockFolder(output);
  const hub = connectHub(repository, options);
  try {
    const what = `${repository} at ${revision}`;
    const commit = await askHub(what, () => hub.commitOf(revision), { signal });
    const listed = await askHub(what, () => hub.filesAt(commit), { signal });
    const unsafe = listed.map(({ path }) => path).filter((path) => !isSafePath(path));
    if (unsafe.length > 0) {
      throw new HubError(`${what} lists paths outside the output folder: ${quotedList(unsafe)}`);
    }
    const files = listed.filter(({ path }) => options.wanted(path));
    const needed = await filesToFetch(files, output);
    makeFolder(join(output, PARTIAL_FOLDER));
    const transfer = { hub, commit, output, signal, ...progressOf(needed, options) };
    await mapConcurrently(needed, FILES_AT_ONCE, (file) => transferFile(file, transfer));
    await removeParts(join(output, PARTIAL_FOLDER));
    return { commit, fetched: needed.length, kept: files.length - needed.length };
  } finally {
    lock.release();
    await hub.close();
  }
}

/** A part is named by a digest. Anything else there is the user's, and stays. */
async function removeParts(folder: string): Promise<void> {
  const names = await readdir(folder);
  const parts = names.filter((name) => /^[0-9a-f]{64}$/.test(name));
  for (const name of parts) await rm(join(folder, name));
  if (parts.length === names.length) await rmdir(folder);
}

function isSafePath(path: string): boolean {
  const isPlainName = (name: string): boolean => !/^\.{0,2}$|[\\:\p{Cc}]/u.test(name);
  return path.split("/").every(isPlainName);
}

/** A wrong file is replaced only among right ones: any other folder is not an earlier download. */
async function filesToFetch(files: RemoteFile[], output: string): Promise<RemoteFile[]> {
  const pathOf = ({ path }: RemoteFile): string => join(output, path);
  const isRight = await mapConcurrently(files, FILES_AT_ONCE, (file) =>
    matches(pathOf(file), file),
  );
  const needed = files.filter((_, at) => !isRight[at]);
  const wrong = needed.filter((file) => existsSync(pathOf(file))).map(({ path }) => path);
  if (wrong.length <= files.length - needed.length) return needed;
  const message = `holds other data, and ${quotedList(wrong)} would be replaced; choose a fresh folder`;
  throw new InputError({ file: output, message });
}

function progressOf(
  files: RemoteFile[],
  { onProgress }: SnapshotOptions,
): Pick<Transfer, "onBytes" | "onRetry"> {
  const onDisk = new Map<RemoteFile, number>();
  const progress = { done: 0, total: sumBy(files, ({ size }) => size), retries: 0 };
  return {
    onBytes(file, bytes) {
      progress.done += bytes - (onDisk.get(file) ?? 0);
      onDisk.set(file, bytes);
      onProgress?.({ ...progress });
    },
    onRetry() {
      progress.retries += 1;
      onProgress?.({ ...progress });
    },
  };
}
