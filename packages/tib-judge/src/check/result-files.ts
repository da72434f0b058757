import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { hashFile, InputError, readJson, writeAtomic, writeJson } from "@plumbline/io";
import * as z from "zod";
import type { Population } from "./groups.js";
import { labelsCsv } from "./labels-csv.js";
import type { LabelledSample } from "./sample.js";

/** The page comes last, so that it is there only when the others are. */
export const RESULT_FILES: readonly string[] = ["labels.csv", "result.json", "report.html"];

const RECORD = "written-files.json";

/** The SHA-256 of each result as we wrote it, which tells it from a user's own or edited file. */
const Written = z.object({ version: z.literal(1), files: z.record(z.string(), z.string()) });

async function writtenIn(folder: string): Promise<Record<string, string>> {
  const file = join(folder, RECORD);
  return existsSync(file) ? (await readJson(file, Written)).files : {};
}

/** Refuses a folder in which writing these files would replace something of the user's. */
export async function checkResultFiles(folder: string, names: readonly string[]): Promise<void> {
  const written = await writtenIn(folder);
  const problems = [];
  for (const name of names) {
    const file = join(folder, name);
    if (!existsSync(file)) continue;
    if (statSync(file).isFile() && (await hashFile(file)) === written[name]) continue;
    const what = name in written ? "has been edited since tib wrote it" : "is a file of your own";
    problems.push({ file, message: `${what}, so it is not replaced; move or rename it` });
  }
  if (problems.length > 0) throw new InputError(problems);
}

/** Call it before asking, so that a run that stops leaves no earlier result to be taken for its own. */
export async function removeResultFiles(folder: string, names: readonly string[]): Promise<void> {
  await checkResultFiles(folder, names);
  for (const name of names) await rm(join(folder, name), { force: true });
}

/** Writes the `RESULT_FILES`, the last of them only if there is a `page`. */
export async function writeResults(
  folder: string,
  population: Population,
  { result, samples }: { result: object; samples: readonly LabelledSample[] },
  page?: string,
): Promise<void> {
  await writeResultFile(folder, "labels.csv", () => labelsCsv(population, samples));
  await writeResultJson(folder, "result.json", result);
  if (page !== undefined) await writeResultFile(folder, "report.html", () => [page]);
}

export function writeResultJson(folder: string, name: string, value: object): Promise<void> {
  return writeResultFile(folder, name, () => [`${JSON.stringify(value, null, 2)}\n`]);
}

/** The digest is recorded first, so that a kill leaves no file that we would take for the user's. */
async function writeResultFile(
  folder: string,
  name: string,
  pieces: () => Iterable<string>,
): Promise<void> {
  await removeResultFiles(folder, [name]);
  const hash = createHash("sha256");
  for (const piece of pieces()) hash.update(piece);
  const files = { ...(await writtenIn(folder)), [name]: hash.digest("hex") };
  await writeJson(join(folder, RECORD), { version: 1, files });
  await writeAtomic(join(folder, name), pieces());
}
