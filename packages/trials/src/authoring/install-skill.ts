import { lstat, readdir, readFile, rm } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { digestBytes, digestJson } from "@plumbline/contracts";
import { writeAtomic, writeJson } from "@plumbline/io";

/** Holds the digest of what we wrote, which tells an earlier copy of ours from the user's work. */
const RECEIPT = ".installed.json";

export type SkillOutcome = "installed" | "updated" | "current" | "kept";

type Files = Map<string, Buffer>;

/** Copies a skill's folder, unless `destination` holds anything that we did not write. */
export async function installSkill(source: string, destination: string): Promise<SkillOutcome> {
  const ours = await readFiles(source);
  if (!(await lstat(destination).catch(() => undefined))) {
    await writeFiles(destination, ours);
    return "installed";
  }
  const theirs = await readFiles(destination).catch(() => undefined);
  if (!theirs) return "kept";
  const receipt = theirs.get(RECEIPT);
  theirs.delete(RECEIPT);
  if (digestOf(theirs) === digestOf(ours)) return "current";
  if (theirs.size > 0 && !receipt?.includes(digestOf(theirs))) return "kept";

  for (const name of theirs.keys()) await rm(join(destination, name));
  await writeFiles(destination, ours);
  return theirs.size > 0 ? "updated" : "installed";
}

async function readFiles(folder: string): Promise<Files> {
  const files: Files = new Map();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (entry.isDirectory()) continue;
    const path = join(entry.parentPath, entry.name);
    files.set(relative(folder, path).replaceAll(sep, "/"), await readFile(path));
  }
  return files;
}

async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [name, content] of files) await writeAtomic(join(folder, name), content);
  await writeJson(join(folder, RECEIPT), { version: 1, digest: digestOf(files) });
}

function digestOf(files: Files): string {
  return digestJson(
    Object.fromEntries([...files].map(([name, content]) => [name, digestBytes(content)])),
  );
}
