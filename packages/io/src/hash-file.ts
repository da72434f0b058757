import { createHash, type Hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { unreadableError } from "./read.js";

/** A file's hash in hex, SHA-256 by default. The file may be larger than memory. */
export async function hashFile(path: string, hash: Hash = createHash("sha256")): Promise<string> {
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }))
      hash.update(chunk);
  } catch (cause) {
    throw unreadableError(path, cause);
  }
  return hash.digest("hex");
}
