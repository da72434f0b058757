import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { digestBytes } from "@plumbline/contracts";
import type { Evaluator } from "@plumbline/evaluators";
import { writeAtomic } from "@plumbline/io";
import type { RunFolder } from "@plumbline/runs";

const FILE = "repair-attempt.txt";

/** Records that this run tests a failed judge for a repair, and says how many runs now have. */
export async function countRepairAttempt(
  evaluator: Evaluator,
  { directory }: RunFolder,
): Promise<number> {
  const since = await evaluator.store?.forgottenAt();
  const judge = `${digestBytes(JSON.stringify([evaluator.judgeIdentity, since]))}\n`;
  await writeAtomic(join(directory, FILE), judge);
  const runs = dirname(directory);
  const paths = (await readdir(runs)).map((name) => join(runs, name, FILE));
  let attempts = 0;
  for (const path of paths.filter(existsSync))
    if ((await readFile(path, "utf8")) === judge) attempts++;
  return attempts;
}
