import { createReadStream, existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { INVOCATION_ID, JOURNAL_START } from "@plumbline/contracts";
import { writeAtomic } from "@plumbline/io";

const FILE = ".gitignore";
const EVERYTHING = "*\n";
const HEADING = "# Only what tea-evaluate writes here.";
const ALWAYS = [
  `/${FILE}`,
  "/????????T?????????Z-????????/",
  "/accepting/",
  "/labelling/.lock-*",
  "/label-splits/",
];
const SHARED_JOURNALS = ["answers.jsonl", "grades.jsonl"];

/** Makes a run's folder, which ignores itself even where the user keeps `runs/.gitignore`. */
export async function makeIgnoredFolder(directory: string): Promise<void> {
  await ignoreInGit(dirname(directory));
  await writeAtomic(join(directory, FILE), EVERYTHING);
}

/** Hides our own files in `runs/` from git. Other tools use that name too. */
export async function ignoreInGit(runs: string): Promise<void> {
  const path = join(runs, FILE);
  const present = existsSync(path) ? await readFile(path, "utf8") : undefined;
  if (present !== undefined && !isOurs(present, runs)) return;
  const lines = [HEADING, ...ALWAYS];
  for (const name of SHARED_JOURNALS) {
    if (await isFreeOrOurs(join(runs, name))) lines.push(`/${name}`);
  }
  const wanted = `${lines.join("\n")}\n`;
  if (present !== wanted) await writeAtomic(path, wanted);
}

/** The first release wrote `*`, and its run folders have no file of their own. */
function isOurs(content: string, runs: string): boolean {
  const isOfFirstRelease = (name: string): boolean =>
    INVOCATION_ID.test(name) &&
    existsSync(join(runs, name, "run.json")) &&
    !existsSync(join(runs, name, FILE));
  if (content === EVERYTHING) return readdirSync(runs).some(isOfFirstRelease);
  const known = [HEADING, ...ALWAYS, ...SHARED_JOURNALS.map((name) => `/${name}`), ""];
  return content.startsWith(HEADING) && content.split("\n").every((line) => known.includes(line));
}

async function isFreeOrOurs(path: string): Promise<boolean> {
  if (!existsSync(path)) return true;
  const start = text(createReadStream(path, { end: JOURNAL_START.length - 1 }));
  return start.then((read) => JOURNAL_START.startsWith(read)).catch(() => false);
}
