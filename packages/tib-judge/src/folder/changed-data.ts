import { join } from "node:path";
import type { Problem } from "@plumbline/io";
import { type DataFolder, type JsonObject, referenceSha256 } from "@plumbline/tib-data";
import type { JudgeConfig } from "./config.js";

/** The keys of a configuration that identify its data. Changed tasks change all three. */
export const DATA_KEYS: readonly string[] = [
  "tasks_sha256",
  "effective_tasks_sha256",
  "reference_sha256",
];

type Reviewed = { folder: string; config: JudgeConfig };

/** The one cause, if a folder was judged on other tasks, corpora or references than these. */
export async function changedData(
  { folder, config }: Reviewed,
  data: DataFolder,
  references: string | undefined,
): Promise<Problem | undefined> {
  const tasks = changedTasks({ folder, config }, data);
  if (tasks || config.reference_sha256 === (await referenceSha256(data, references))) return tasks;
  const otherwise = "or judge into a new folder";
  if (references === undefined) {
    const message = `was judged with --references, or the data's version in release.json has changed; give the same references and data, ${otherwise}`;
    return { file: folder, message };
  }
  if (config.reference_sha256 === (await referenceSha256(data))) {
    return { file: folder, message: `was judged without --references; leave it out, ${otherwise}` };
  }
  const message = `the references have changed since ${folder} was judged; restore them, ${otherwise}`;
  return { file: references, message };
}

/** `tasks.json` holds the digest of each corpus, so it changes with any of them. */
export function changedTasks({ folder, config }: Reviewed, data: DataFolder): Problem | undefined {
  if (config.tasks_sha256 === data.tasksSha256) return undefined;
  const message = `the data has changed since ${folder} was judged: these are other tasks or corpora; restore the data, or judge into a new folder`;
  return { file: join(data.path, "tasks.json"), message };
}

/** Such submissions may still be valid. Where they are not, this is the likely reason. */
export function runOnOtherData(
  submissions: string,
  run: JsonObject | null,
  data: DataFolder,
): Problem[] {
  if (typeof run?.tasks_sha256 !== "string" || run.tasks_sha256 === data.tasksSha256) return [];
  const message = `the data has changed since the agent ran: ${data.path} holds other tasks or corpora`;
  return [{ file: submissions, message }];
}
