import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readJson, writeJson } from "@plumbline/io";
import type { Task } from "@plumbline/tib-data";
import * as z from "zod";
import { OVERSIZED_FOLDER } from "../review-paths.js";

const OversizedFile = z.object({
  version: z.literal(1),
  submission_sha256: z.string(),
  error: z.string(),
});

/**
 * A valid submission that is too large for the audit budget or for a request. It is put on record
 * because an agent can bring it about, and so it must not pass for a failure of the judge.
 */
export type Oversized = Omit<z.infer<typeof OversizedFile>, "version">;

const pathOf = (folder: string, task: Task): string =>
  join(folder, OVERSIZED_FOLDER, `${task.task_id}.json`);

export function writeOversized(
  folder: string,
  task: Task,
  { submission_sha256, error }: Oversized,
): Promise<void> {
  return writeJson(pathOf(folder, task), { version: 1, submission_sha256, error });
}

export function clearOversized(folder: string, task: Task): Promise<void> {
  return rm(pathOf(folder, task), { force: true });
}

/** Why this very submission could not be judged, if its size was the reason. */
export async function readOversized(
  folder: string,
  task: Task,
  submissionSha256: string,
): Promise<string | undefined> {
  const file = pathOf(folder, task);
  const record = existsSync(file) ? await readJson(file, OversizedFile) : undefined;
  return record?.submission_sha256 === submissionSha256 ? record.error : undefined;
}
