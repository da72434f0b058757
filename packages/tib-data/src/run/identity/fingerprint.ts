import { createHash } from "node:crypto";
import { open, readFile, stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { isCredential } from "@plumbline/io";
import * as z from "zod";
import { sha256 } from "../../json/write.js";
import { withoutKeys } from "../keys.js";
import type { AgentFiles } from "./trace.js";

const MAX_WHOLE_BYTES = 32 * 2 ** 20;
const END_BYTES = 2 ** 20;

const Digests = z.record(z.string(), z.string());
export const Fingerprint = z.object({
  version: z.literal(1),
  /** With paths in the working directory made relative, so that a checkout may move. */
  command: z.array(z.string()),
  code: Digests,
  named: Digests,
  /** The named files that its code writes, though perhaps not for every task. */
  written: z.array(z.string()).optional(),
});

/** What tells one agent from another: the digests of its files, by their paths. */
export type Fingerprint = z.infer<typeof Fingerprint>;
type Digests = z.infer<typeof Digests>;

export async function fingerprintOf(
  files: AgentFiles,
  command: string[],
  cwd: string,
): Promise<Fingerprint> {
  const digests = async (paths: Set<string>): Promise<Digests> => {
    const all: Digests = {};
    for (const path of [...paths].sort()) {
      const digest = await digestOf(path).catch(() => undefined);
      if (digest) all[relative(cwd, path)] = digest;
    }
    return all;
  };
  const scripts = [...files.scripts].map(([place, script]) => [
    relative(cwd, place),
    sha256(withoutKeys([script]).join()),
  ]);
  return {
    version: 1,
    command: command.map((word) => word.replaceAll(`${cwd}/`, "./")),
    code: { ...(await digests(files.code)), ...Object.fromEntries(scripts) },
    named: await digests(files.named),
    written: [...files.named]
      .filter((path) => files.written.has(basename(path)))
      .map((path) => relative(cwd, path))
      .sort(),
  };
}

/** The files that differ. One that was only named may come and go, as an agent's output does. */
export function changedFiles(one: Fingerprint, other: Fingerprint): string[] {
  const changed = (here: Fingerprint, there: Fingerprint): string[] => {
    // By name and content, since the same files may be reached from another directory.
    const known = Object.entries({ ...there.code, ...there.named });
    const names = new Set(known.map(([path]) => basename(path)));
    const versions = new Set(known.map(([path, digest]) => basename(path) + digest));
    return Object.entries({ ...here.code, ...here.named })
      .filter(([path, digest]) => !versions.has(basename(path) + digest))
      .filter(
        ([path]) =>
          path in here.code || (names.has(basename(path)) && !isBeside(path, here, there)),
      )
      .map(([path]) => path);
  };
  return [...new Set([...changed(one, other), ...changed(other, one)])].sort();
}

/** Whether the file is new beside an unchanged one of the same name. */
function isBeside(path: string, here: Fingerprint, there: Fingerprint): boolean {
  const sameName = Object.keys(there.named).filter((one) => basename(one) === basename(path));
  return sameName.every((one) => here.named[one] === there.named[one]);
}

/** The same for a file that git checked out with other line endings. */
export function textDigest(content: Buffer): string {
  return sha256(Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
}

/** A large file, such as a model's weights, is known by its size and its two ends. */
async function digestOf(path: string): Promise<string> {
  const { size } = await stat(path);
  if (size <= END_BYTES) return textDigest(withoutWrittenKeys(await readFile(path)));
  if (size <= MAX_WHOLE_BYTES) return textDigest(await readFile(path));
  const hash = createHash("sha256").update(String(size));
  const file = await open(path);
  try {
    for (const position of [0, size - END_BYTES]) {
      hash.update((await file.read({ buffer: Buffer.alloc(END_BYTES), position })).buffer);
    }
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

/** Rotating a key that is written in a script makes no other agent. */
function withoutWrittenKeys(content: Buffer): Buffer {
  const isKey = (word: string): boolean => /\d/.test(word) && isCredential("", word);
  const text = content
    .toString("latin1")
    .replace(/[\w-]{20,}/g, (word) => (isKey(word) ? "" : word));
  return Buffer.from(text, "latin1");
}
