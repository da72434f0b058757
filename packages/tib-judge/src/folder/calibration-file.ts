import { existsSync } from "node:fs";
import { readJson } from "@plumbline/io";
import * as z from "zod";
import { StoredJudge } from "../asking/reviewer.js";
import { folderFile } from "../review-paths.js";

const Verdict = z.object({
  version: z.literal(1),
  reviewer_method: StoredJudge,
  protocol_sha256: z.string(),
  labels_sha256: z.string(),
  passed: z.boolean(),
  failures: z.array(z.string()),
  labels: z.int(),
  agreement: z.number().nullable(),
  agreement_interval: z.tuple([z.number(), z.number()]),
});

/** The part of a calibration that a report repeats. It holds no document. */
export type CalibrationVerdict = z.infer<typeof Verdict>;

export async function readCalibration(folder: string): Promise<CalibrationVerdict | undefined> {
  const file = folderFile(folder, "calibration");
  return existsSync(file) ? readJson(file, Verdict) : undefined;
}
