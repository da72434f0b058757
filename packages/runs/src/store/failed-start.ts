import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError, writeAtomic } from "@plumbline/io";
import { findRun } from "./find-run.js";
import type { RunFolder } from "./run-folder.js";

/** Lies in the latest run's folder, so the next run that starts leaves it behind. */
const MARK = "followed-by-failed-start";

/**
 * Starts a run. The run before it stays marked unless this one gets a folder of its own, so that
 * it is not taken for the result of a start that failed or was killed.
 */
export async function notingFailedStart<T>(path: string, start: () => Promise<T>): Promise<T> {
  const latest = (): Promise<RunFolder | undefined> => findRun(path).catch(() => undefined);
  const before = await latest();
  if (!before) return start();
  // Where nothing can be written, the run itself says so.
  await writeAtomic(before.path(MARK), "").catch(() => {});
  try {
    return await start();
  } finally {
    if ((await latest())?.directory !== before.directory)
      await rm(before.path(MARK), { force: true });
  }
}

/** Whether a later `run` began, and has no folder of its own. */
export function hasFailedStartAfter(directory: string): boolean {
  return existsSync(join(directory, MARK));
}

export function refuseAfterFailedStart(latest: RunFolder): void {
  if (!hasFailedStartAfter(latest.directory)) return;
  throw new InputError({
    file: latest.directory,
    rule: "outdated-run",
    message: `a later \`tea-evaluate run\` did not start; run again, or name this run with --run ${latest.manifest.invocationId}`,
  });
}
