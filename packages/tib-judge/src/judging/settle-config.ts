import { randomBytes } from "node:crypto";
import { InputError, type Problem } from "@plumbline/io";
import type { JudgeIdentity } from "@plumbline/judge-client";
import { digest, referenceSha256 } from "@plumbline/tib-data";
import { limitsOf } from "../asking/options.js";
import { addressOf, modelOf, StoredJudge } from "../asking/reviewer.js";
import { changedData } from "../folder/changed-data.js";
import { differingKeys, type JudgeConfig, readConfig } from "../folder/config.js";
import { holdsAuditWork, missingConfig } from "../folder/contents.js";
import { checkShardFolder } from "../folder/shard-file.js";
import { DEFAULT_PROMPTS, ORIGINAL_DIGESTS, protocolDigest } from "../protocol.js";
import { folderFile } from "../review-paths.js";
import { DEFAULT_BUDGET, type JudgeOptions } from "./options.js";

/** As long as 128 random bits in hex. */
const MIN_SHARED_SEED_LENGTH = 32;
/** Raising one of these cannot alter an answer that is already complete. */
const RAISABLE = ["max_output_tokens", "max_input_chars"];

/**
 * The output folder's configuration if it is frozen and the options fit it, or else a new one. A
 * folder is frozen by its first usable answer. Nothing is written.
 */
export async function settleConfig(
  options: JudgeOptions,
  identity: JudgeIdentity,
): Promise<{ config: JudgeConfig; isNew: boolean }> {
  const { data, output, references } = options;
  const { prompts = DEFAULT_PROMPTS, auditDocuments = DEFAULT_BUDGET } = options;
  const stored = await readConfig(output);
  const isFrozen = await holdsAuditWork(output, options.calibration !== undefined);
  if (isFrozen && stored === undefined) {
    const consequence =
      "it has their seed and settings, so restore it, or judge into a new folder and pay again";
    throw new InputError(missingConfig(output, consequence));
  }
  const change =
    isFrozen && stored && (await changedData({ folder: output, config: stored }, data, references));
  if (change) throw new InputError(change);

  const limits = limitsOf(options.judge);
  const wanted: JudgeConfig = {
    model: modelOf(identity),
    base_url: addressOf(identity),
    system_sha256: digest(prompts.quality),
    reference_sha256: await referenceSha256(data, references),
    tasks_sha256: data.tasksSha256,
    max_output_tokens: limits.maxOutputTokens,
    max_input_chars: limits.maxInputChars,
    difficulty: "discovery",
    effective_tasks_sha256: data.effectiveTasksSha256,
    audit_documents: auditDocuments,
    audit_seed: chooseSeed(options.auditSeed || stored?.audit_seed, options),
    evidence_protocol_sha256: protocolDigest(digest(prompts.blind)),
    ...(identity.transport === "openai" ? {} : { transport: identity.transport }),
    ...(identity.temperature === undefined ? {} : { temperature: identity.temperature }),
    ...(identity.reasoningEffort && { reasoning_effort: identity.reasoningEffort }),
    ...(identity.scriptDigests?.length ? { script_sha256: identity.scriptDigests } : {}),
  };
  if (!isFrozen || stored === undefined) return { config: wanted, isNew: true };
  const frozen = { ...stored, base_url: StoredJudge.parse(stored.base_url) };
  const problems = changeProblems(frozen, wanted, folderFile(output, "config"));
  if (problems.length > 0) throw new InputError(problems);
  await checkShardFolder(output, options.selection?.shard);
  return { config: stored, isNew: false };
}

function chooseSeed(known: string | undefined, { selection, output }: JudgeOptions): string {
  if (selection?.shard === undefined) return known ?? randomBytes(32).toString("hex");
  if (known !== undefined && known.length >= MIN_SHARED_SEED_LENGTH) return known;
  // A seed derived from the inputs would be shared too, but a participant could compute it.
  const message = `shards need one secret audit seed of ${MIN_SHARED_SEED_LENGTH} characters or more; make it with \`openssl rand -hex 32\` once submissions are final, and give it to every shard as JUDGE_AUDIT_SEED`;
  throw new InputError({ file: output, message });
}

function changeProblems(stored: JudgeConfig, wanted: JudgeConfig, file: string): Problem[] {
  const advice = "use a new output folder";
  const isOriginal = (config: JudgeConfig): boolean =>
    config.evidence_protocol_sha256 === ORIGINAL_DIGESTS.protocol;
  if (isOriginal(stored) && !isOriginal(wanted)) {
    const message = `was written by the original tib, whose prompts differ; its reviews can be evaluated, but to judge more, ${advice}`;
    return [{ file, message }];
  }
  return differingKeys(stored, wanted).flatMap((place): Problem[] => {
    const [was, now] = [stored[place], wanted[place]];
    const isLimit = RAISABLE.includes(place);
    if (isLimit && Number(now) > Number(was)) return [];
    const show = (value: unknown): string => JSON.stringify(value) ?? "none";
    const change =
      place === "audit_seed"
        ? "is not the seed given"
        : `is ${show(was)}, but this run has ${show(now)}`;
    const remedy = isLimit ? "a limit can only be raised" : "restore the setting";
    return [{ file, place, message: `${change}; ${remedy}, or ${advice}` }];
  });
}
