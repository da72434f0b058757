import { existsSync } from "node:fs";
import { InputError } from "@plumbline/io";
import {
  codePointLength,
  loadSubmission,
  messageForm,
  summarizeProblems,
  type Task,
  type ValidSubmission,
} from "@plumbline/tib-data";
import { requestLength } from "./asking/questions.js";
import { type BlindBatch, blindBatches } from "./blind/request.js";
import { type BlindPass, readBlindFile } from "./folder/blind-file.js";
import type { JudgeConfig } from "./folder/config.js";
import type { Oversized } from "./folder/oversized-file.js";
import { readReview } from "./folder/review-file.js";
import type { Prompts } from "./protocol.js";
import { expectedAnnotations, qualityMaterial, qualityPayload } from "./quality/request.js";
import { blindPath, reviewPath } from "./review-paths.js";
import { type Audit, type Binding, bindingOf, conditionsOf, drawAudit } from "./sample/audit.js";
import { TooManyQuotationsError } from "./sample/draw.js";

export type PrepareInput = {
  data: string;
  submissions: string;
  output: string;
  config: JudgeConfig;
  reviewerMethod: string;
  fresh: boolean;
  prompts: Prompts;
  maxInputChars: number;
};

/** The requests that a task still needs, with their sizes. */
export type Outline = {
  /** The blind pass of an earlier run. If there is one, there are no batches. */
  finished: BlindPass | undefined;
  batches: BlindBatch[];
  qualityChars: number;
  qualityBytes: number;
  largestChars: number;
};

/** All that is needed to ask about one task. */
export type ReadyTask = {
  status: "ready";
  binding: Binding;
  audit: Audit;
  material: string;
  outline: Outline;
};

export type Settled =
  | { status: "missing" | "reused" }
  | { status: "abstained"; api_calls: 0 }
  | { status: "error"; error: string };

export type Prepared = ReadyTask | Settled | ({ status: "oversized" } & Oversized);

/** Validates a task's submission, once, and draws its audit unless there is nothing to ask. */
export async function prepareTask(task: Task, input: PrepareInput): Promise<Prepared> {
  const loaded = await loadSubmission({ path: input.data }, task, input.submissions);
  if (loaded.status === "missing") return loaded;
  if (loaded.status === "invalid") {
    return { status: "error", error: summarizeProblems(loaded.problems) };
  }
  const file = reviewPath(input.output, task);
  if (existsSync(file) && !input.fresh) {
    await checkReusable(file, loaded, input);
    return { status: "reused" };
  }
  if (loaded.findings.length === 0) return { status: "abstained", api_calls: 0 };
  return drawAndSize(loaded, input);
}

async function drawAndSize(valid: ValidSubmission, input: PrepareInput): Promise<Prepared> {
  const oversized = (error: string): Prepared => ({
    status: "oversized",
    submission_sha256: valid.sha256,
    error,
  });
  const { audit_seed: seed, audit_documents: budget } = input.config;
  let audit: Audit;
  try {
    audit = drawAudit(valid, { seed, budget });
  } catch (error) {
    if (error instanceof TooManyQuotationsError) return oversized(error.message);
    throw error;
  }
  const drawn = { binding: bindingOf(valid), audit, material: qualityMaterial(valid, audit) };
  const outline = await outlineTask(valid.task, drawn, input);
  if (outline.largestChars <= input.maxInputChars) return { status: "ready", ...drawn, outline };
  return oversized(
    `the largest request would hold up to ${outline.largestChars} characters, over the limit of ${input.maxInputChars}, so nothing was sent; raise --max-input-chars to that if the model can take it`,
  );
}

async function checkReusable(
  file: string,
  valid: ValidSubmission,
  { config, reviewerMethod }: PrepareInput,
): Promise<void> {
  const protocols = [config.evidence_protocol_sha256];
  const terms = { referenceSha256: config.reference_sha256, protocols };
  const { check, reviewerMethod: method } = await readReview(file, valid, terms);
  const isSameSample = check.seed === config.audit_seed && check.budget === config.audit_documents;
  if (isSameSample && method === reviewerMethod) return;
  const message = "was made with another judge, seed or budget than this folder's";
  throw new InputError({ file, message });
}

/** Sizes every request of a task, so that one that cannot be sent is found before any is paid. */
async function outlineTask(
  task: Task,
  drawn: Pick<ReadyTask, "binding" | "audit" | "material">,
  { output, config, fresh, prompts }: PrepareInput,
): Promise<Outline> {
  const { audit, material } = drawn;
  const finished = fresh ? undefined : await readBlindFile(blindPath(output, task), drawn, config);
  const batches = finished ? [] : blindBatches(audit.documents, conditionsOf(audit));
  const annotations = finished?.check.annotations ?? expectedAnnotations(audit, batches);
  const quality = prompts.quality + messageForm(qualityPayload(material, audit, annotations));
  const qualityChars = codePointLength(quality);
  const blindChars = batches.map(({ payload }) => requestLength(prompts.blind, payload));
  return {
    finished,
    batches,
    qualityChars,
    qualityBytes: Buffer.byteLength(quality),
    largestChars: Math.max(qualityChars, ...blindChars),
  };
}
