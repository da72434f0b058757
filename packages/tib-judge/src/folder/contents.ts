import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Problem, readText } from "@plumbline/io";
import { readStoredAnswers } from "@plumbline/judge-client";
import type { Purpose, RequestNote } from "../asking/questions.js";
import { FOLDER_FILES, folderFile, isBlindFile } from "../review-paths.js";

/** The names of a review folder's blind passes and reviews. */
export async function taskFilesIn(folder: string): Promise<string[]> {
  const shared: string[] = Object.values(FOLDER_FILES);
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names.filter((name) => name.endsWith(".json") && !shared.includes(name));
}

/** Whether `tib judge` has written to this folder, even if its configuration is gone. */
export function isReviewFolder(folder: string): boolean {
  const files = ["config", "shard", "answers"] as const;
  return files.some((file) => existsSync(folderFile(folder, file)));
}

/**
 * Whether a folder holds reviews or answers that depend on its configuration. Only these freeze it.
 * `isCalibrating`: a calibration is about to use the folder, and may have done so before.
 */
export async function holdsAuditWork(folder: string, isCalibrating = false): Promise<boolean> {
  for (const name of await taskFilesIn(folder)) {
    if (isBlindFile(name) || (await isReview(join(folder, name)))) return true;
  }
  // A calibration comes before the configuration, so it can explain answers that name no purpose.
  const has = (file: keyof typeof FOLDER_FILES): boolean => existsSync(folderFile(folder, file));
  const mayBeCalibration = !has("config") && (isCalibrating || has("calibration"));
  const unnamed: Purpose = mayBeCalibration ? "calibration" : "audit";
  for await (const { receipts } of readStoredAnswers(folderFile(folder, "answers"))) {
    const { purpose = unnamed }: Partial<RequestNote> = JSON.parse(receipts[0]?.tag ?? "{}");
    if (purpose === "audit") return true;
  }
  return false;
}

/** What is wrong with a folder that holds audit work and no configuration. */
export function missingConfig(folder: string, consequence: string): Problem {
  const message = `is missing, though the folder holds reviews or paid answers; ${consequence}`;
  return { file: folderFile(folder, "config"), message };
}

async function isReview(file: string): Promise<boolean> {
  return (await readText(file).catch(() => "")).includes('"blind_check":');
}
