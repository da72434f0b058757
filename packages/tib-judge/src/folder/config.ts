import { existsSync } from "node:fs";
import { readJson } from "@plumbline/io";
import { digest } from "@plumbline/tib-data";
import * as z from "zod";
import { folderFile } from "../review-paths.js";

const JudgeConfig = z.looseObject({
  model: z.string(),
  base_url: z.string(),
  system_sha256: z.string(),
  reference_sha256: z.string(),
  tasks_sha256: z.string(),
  max_output_tokens: z.int(),
  max_input_chars: z.int(),
  difficulty: z.string(),
  effective_tasks_sha256: z.string(),
  audit_documents: z.int(),
  audit_seed: z.string().min(1),
  evidence_protocol_sha256: z.string(),
});

/** What is frozen when a review folder is first used. */
export type JudgeConfig = z.infer<typeof JudgeConfig>;

export async function readConfig(folder: string): Promise<JudgeConfig | undefined> {
  const file = folderFile(folder, "config");
  return existsSync(file) ? readJson(file, JudgeConfig) : undefined;
}

export function differingKeys(one: JudgeConfig, other: JudgeConfig): string[] {
  return Object.keys({ ...one, ...other }).filter((key) => digest(one[key]) !== digest(other[key]));
}
