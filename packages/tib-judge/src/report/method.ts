import { dirname } from "node:path";
import { groupBy } from "@plumbline/helpers";
import type { Problem } from "@plumbline/io";
import { digest } from "@plumbline/tib-data";
import { type CalibrationVerdict, readCalibration } from "../folder/calibration-file.js";
import { type JudgeConfig, readConfig } from "../folder/config.js";
import { DEFAULT_PROMPTS, DEFAULT_PROTOCOL, ORIGINAL_DIGESTS } from "../protocol.js";
import type { ReviewMethod } from "../score/score-task.js";

const KNOWN_WORDINGS = [
  { name: "plumbline", protocol: DEFAULT_PROTOCOL, qualityPrompt: digest(DEFAULT_PROMPTS.quality) },
  { name: "original", ...ORIGINAL_DIGESTS },
] as const;

const SHARED = {
  reviewer_method: "judge",
  protocol_sha256: "protocol",
  seed: "audit seed",
  budget: "audit budget",
} as const;

/** How the reviews of a report were made. The seed is left out, as the report may be published. */
export type AuditMethod = {
  /** Whose prompts: ours, those of TextInsightBench's own program, or an organizer's. */
  protocol: "plumbline" | "original" | "custom";
  protocol_sha256: string;
  quality_prompt_sha256: string | null;
  audit_documents: number;
  /** More than one means that the service changed its model during the run. */
  served_models: string[];
  calibration: CalibrationVerdict | null;
};

/** The two known protocols, and the one that the review folder was configured with. */
export async function acceptedProtocols(reviews: string | undefined): Promise<string[]> {
  const config = reviews === undefined ? undefined : await configIfReadable(reviews);
  const known = KNOWN_WORDINGS.map(({ protocol }) => protocol);
  return [...new Set(config ? [...known, config.evidence_protocol_sha256] : known)];
}

/** Names each review that was made otherwise than most. A chosen seed could pick a kind sample. */
export function mixedMethods(methods: readonly ReviewMethod[]): Problem[] {
  return (Object.keys(SHARED) as (keyof typeof SHARED)[]).flatMap((key) => {
    const [usual, ...others] = [...groupBy(methods, (one) => String(one[key])).values()].sort(
      (a, b) => b.length - a.length,
    );
    return others.flat().map((method) => {
      const values = key === "seed" ? "" : ` (${method[key]}, not ${usual?.[0]?.[key]})`;
      const message = `has another ${SHARED[key]} than ${usual?.[0]?.file}${values}; the reviews of one report must all be made alike`;
      return { file: method.file, message };
    });
  });
}

export async function describeMethod(
  { file, reviewer_method, protocol_sha256, budget }: ReviewMethod,
  servedModels: string[],
): Promise<AuditMethod> {
  const config = await configIfReadable(dirname(file));
  const calibration = await readCalibration(dirname(file));
  const known = KNOWN_WORDINGS.find(({ protocol }) => protocol === protocol_sha256);
  const qualityPrompt =
    config?.evidence_protocol_sha256 === protocol_sha256
      ? config.system_sha256
      : known?.qualityPrompt;
  const isOfThisJudge =
    calibration?.reviewer_method === reviewer_method &&
    calibration.protocol_sha256 === protocol_sha256;
  return {
    protocol: known && known.qualityPrompt === qualityPrompt ? known.name : "custom",
    protocol_sha256,
    quality_prompt_sha256: qualityPrompt ?? null,
    audit_documents: budget,
    served_models: servedModels,
    calibration: isOfThisJudge ? calibration : null,
  };
}

/** Reviews carry all that their scores need, so scoring does not depend on this file. */
function configIfReadable(folder: string): Promise<JudgeConfig | undefined> {
  return readConfig(folder).catch(() => undefined);
}
