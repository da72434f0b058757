import {
  appendFileSync,
  closeSync,
  fdatasync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
} from "node:fs";
import { dirname } from "node:path";
import type { LineSpan } from "./read-lines.js";
import { makeFolder, WriteError } from "./write.js";

const SYNC_AFTER_MS = 500;
const NEWLINE = 0x0a;

export type LineFile = { append(line: string): LineSpan; close(): void };

/** A line survives a kill at once, and a power cut within about a second. */
export function appendLines(path: string): LineFile {
  const writing = <T>(work: () => T): T => {
    try {
      return work();
    } catch (cause) {
      throw new WriteError(path, cause);
    }
  };
  makeFolder(dirname(path));
  const descriptor = writing(() => openSync(path, "a+"));
  let { size } = fstatSync(descriptor);
  if (size === 0) syncFolder(dirname(path));
  let midLine = size > 0 && byteAt(descriptor, size - 1) !== NEWLINE;
  let unsynced: { since: number; timer: NodeJS.Timeout } | undefined;
  let syncFailure: unknown;

  function sync(): void {
    clearTimeout(unsynced?.timer);
    unsynced = undefined;
    fdatasync(descriptor, (error) => {
      syncFailure ??= error;
    });
  }

  return {
    append(line) {
      const text = `${midLine ? "\n" : ""}${line}\n`;
      const offset = midLine ? fstatSync(descriptor).size + 1 : size;
      const length = Buffer.byteLength(line);
      // A full disk can leave part of a line, which must not swallow the next one.
      midLine = true;
      writing(() => appendFileSync(descriptor, text));
      midLine = false;
      size = offset + length + 1;
      if (syncFailure) throw new WriteError(path, syncFailure);
      unsynced ??= { since: Date.now(), timer: setTimeout(sync, SYNC_AFTER_MS).unref() };
      // No timer fires while a busy caller keeps appending.
      if (Date.now() - unsynced.since >= SYNC_AFTER_MS) sync();
      return [offset, length];
    },
    close() {
      clearTimeout(unsynced?.timer);
      try {
        writing(() => fsyncSync(descriptor));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

/** A new file's name is on the device only once its folder is. */
function syncFolder(folder: string): void {
  try {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    // Windows and some network file systems cannot sync a folder.
  }
}

function byteAt(descriptor: number, position: number): number | undefined {
  const buffer = Buffer.alloc(1);
  readSync(descriptor, buffer, 0, 1, position);
  return buffer[0];
}
