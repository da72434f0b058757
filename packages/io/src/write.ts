import { createWriteStream, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { isFolder } from "./paths.js";
import { errorCode, errorMessage } from "./problems.js";

/** The system refused a write. Its own message names a temporary file, or no file at all. */
export class WriteError extends Error {
  override readonly name = "WriteError";
  readonly code: string | undefined;

  constructor(place: string, cause: unknown) {
    const code = errorCode(cause);
    const [, meaning] = [...getSystemErrorMap().values()].find(([name]) => name === code) ?? [];
    const why = meaning ? `${meaning} (${code})` : errorMessage(cause);
    super(`${place} cannot be written: ${why}`, { cause });
    this.code = code;
  }
}

/** Makes a folder and its parents. Node's `recursive` reports a read-only place as a missing one. */
export function makeFolder(path: string): void {
  if (isFolder(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (cause) {
    // Another process may have made it meanwhile.
    if (!isFolder(path)) throw new WriteError(path, cause);
  }
}

/**
 * Replaces a file in one step, so that a kill leaves the old content or the new. Content that comes
 * in pieces is never held whole.
 */
export async function writeAtomic(
  path: string,
  content: string | Buffer | Iterable<string> | AsyncIterable<string | Buffer>,
): Promise<void> {
  makeFolder(dirname(path));
  const written =
    typeof content === "string" || Buffer.isBuffer(content)
      ? writeFileAtomic(path, content)
      : writeFileAtomic(path, "", {
          tmpfileCreated: (temporary) => pipeline(content, createWriteStream(temporary)),
        });
  await written.catch((cause: unknown) => {
    throw new WriteError(path, cause);
  });
}

/** Writes indented JSON in one step, as `writeAtomic` does. */
export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}
