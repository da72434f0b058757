import { existsSync } from "node:fs";
import { InputError, writeAtomic } from "@plumbline/io";
import { findRun } from "./find-run.js";
import type { RunFolder } from "./run-folder.js";

/** Lies in the latest run's folder, so the next run that starts leaves it behind. */
const MARK = "followed-by-failed-start";

/**
 * Starts a run. If that fails before there is a folder to show for it, the run before it is marked,
 * so that it is not taken for the result.
 */
export async function notingFailedStart<T>(path: string, start: () => Promise<T>): Promise<T> {
  const latest = (): Promise<RunFolder | undefined> => findRun(path).catch(() => undefined);
  const before = await latest();
  try {
    return await start();
  } catch (error) {
    if (before && before.directory === (await latest())?.directory) {
      // Why the run failed matters more than why this could not be written.
      await writeAtomic(before.path(MARK), "").catch(() => {});
    }
    throw error;
  }
}

export function refuseAfterFailedStart(latest: RunFolder): void {
  if (!existsSync(latest.path(MARK))) return;
  throw new InputError({
    file: latest.directory,
    rule: "outdated-run",
    message: `a later \`tea-evaluate run\` could not start; run again, or name this run with --run ${latest.manifest.invocationId}`,
  });
}
