import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { InputError, type Problem, readText } from "@plumbline/io";
import type { JudgeIdentity } from "@plumbline/judge-client";
import { digest, referenceSha256 } from "@plumbline/tib-data";
import { limitsOf } from "../asking/options.js";
import { addressOf, modelOf } from "../asking/reviewer.js";
import { differingKeys, type JudgeConfig, readConfig } from "../folder/config.js";
import { folderFile } from "../folder/paths.js";
import { DEFAULT_PROMPTS, ORIGINAL_DIGESTS, protocolDigest } from "../protocol.js";
import { DEFAULT_BUDGET, type JudgeOptions } from "./options.js";

/** As long as 128 random bits in hex. */
const MIN_SHARED_SEED_LENGTH = 32;
/** Raising one of these cannot alter an answer that is already complete. */
const RAISABLE = ["max_output_tokens", "max_input_chars"];

/** The output folder's configuration if the options fit it, or a new one. Nothing is written. */
export async function settleConfig(
  options: JudgeOptions,
  identity: JudgeIdentity,
): Promise<{ config: JudgeConfig; isNew: boolean }> {
  const { data, output, prompts = DEFAULT_PROMPTS, auditDocuments = DEFAULT_BUDGET } = options;
  const stored = await readConfig(output);
  const limits = limitsOf(options.judge);
  const wanted: JudgeConfig = {
    model: modelOf(identity),
    base_url: addressOf(identity),
    system_sha256: digest(prompts.quality),
    reference_sha256: await referenceSha256(data, options.references),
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
  if (stored === undefined) return { config: wanted, isNew: true };
  const problems = changeProblems(stored, wanted, folderFile(output, "config"));
  if (problems.length === 0) return { config: stored, isNew: false };
  if (await onlyFailed(output)) return { config: wanted, isNew: true };
  throw new InputError(problems);
}

function chooseSeed(known: string | undefined, { selection, output }: JudgeOptions): string {
  if (selection?.shard === undefined) return known ?? randomBytes(32).toString("hex");
  if (known !== undefined && known.length >= MIN_SHARED_SEED_LENGTH) return known;
  // A seed derived from the inputs would be shared too, but a participant could compute it.
  const message = `shards need one secret audit seed of ${MIN_SHARED_SEED_LENGTH} characters or more; make it with \`openssl rand -hex 32\` once submissions are final, and give it to every shard as JUDGE_AUDIT_SEED`;
  throw new InputError({ file: output, message });
}

/** Whether every request from this folder failed, as after a mistyped URL or model name. */
async function onlyFailed(folder: string): Promise<boolean> {
  if (!existsSync(folderFile(folder, "rejected"))) return false;
  if ((await readdir(folder)).some((name) => name.endsWith(".blind.json"))) return false;
  const answers = await readText(folderFile(folder, "answers")).catch(() => undefined);
  // A journal's first line is its header.
  return answers?.trim().split("\n").length === 1;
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
