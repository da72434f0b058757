import { existsSync } from "node:fs";
import { checkShape } from "@plumbline/io";
import { digest, readExact, writeExact } from "@plumbline/tib-data";
import * as z from "zod";
import type { Annotation } from "../blind/reply.js";
import type { Audit, Binding } from "../sample/audit.js";
import type { JudgeConfig } from "./config.js";
import { alignAnnotations, type BlindCheck, blindCheck, madeFor } from "./review-file.js";

/** A finished blind pass, with a receipt for each reply. */
export type BlindPass = { check: BlindCheck; receipts: unknown[] };

export function checkOf(config: JudgeConfig, annotations: Annotation[]): BlindCheck {
  const { evidence_protocol_sha256, audit_seed: seed, audit_documents: budget } = config;
  return { protocol_sha256: evidence_protocol_sha256, seed, budget, annotations };
}

export async function readBlindFile(
  file: string,
  { binding, audit }: { binding: Binding; audit: Audit },
  config: JudgeConfig,
): Promise<BlindPass | undefined> {
  if (!existsSync(file)) return undefined;
  const BlindFile = z.object({
    binding: z.object({
      task_sha256: madeFor(binding.task_sha256, "another version of the task"),
      submission_sha256: madeFor(binding.submission_sha256, "another submission"),
      corpus_sha256: madeFor(binding.corpus_sha256, "another corpus"),
      judge_config_sha256: madeFor(digest(config), "another judge_config.json"),
    }),
    check: blindCheck([config.evidence_protocol_sha256]),
    receipts: z.array(z.unknown()),
  });
  const { check, receipts } = checkShape(await readExact(file), BlindFile, { file });
  return { check: checkOf(config, alignAnnotations(audit, check.annotations, file)), receipts };
}

export function writeBlindFile(
  file: string,
  binding: Binding,
  config: JudgeConfig,
  pass: BlindPass,
): Promise<void> {
  return writeExact(file, {
    binding: { ...binding, judge_config_sha256: digest(config) },
    ...pass,
  });
}
