import type { Answer, Answered } from "@plumbline/judge-client";
import { type Task, writeExact } from "@plumbline/tib-data";
import { UnansweredError } from "../asking/client.js";
import { blindQuestion, qualityQuestion, type RequestNote } from "../asking/questions.js";
import type { BlindBatch } from "../blind/request.js";
import { type BlindPass, checkOf, writeBlindFile } from "../folder/blind-file.js";
import { writeOversized } from "../folder/oversized-file.js";
import { timesReplaced } from "../folder/replaced.js";
import type { ReadyTask } from "../prepare-task.js";
import { SCORING_VERSION } from "../protocol.js";
import { qualityPayload, semanticAudit } from "../quality/request.js";
import { blindPath, reviewPath } from "../review-paths.js";
import type { Run } from "./run.js";

/** Takes one task from its sample to its review file, and returns how many replies that holds. */
export async function reviewTask(task: Task, ready: ReadyTask, run: Run): Promise<number> {
  try {
    return await writeReview(task, ready, run);
  } catch (error) {
    if (error instanceof UnansweredError && error.kind === "oversized") {
      await writeOversized(run.input.output, task, { ...ready.binding, error: error.message });
    }
    throw error;
  }
}

async function writeReview(task: Task, ready: ReadyTask, run: Run): Promise<number> {
  const { audit, binding, material } = ready;
  const { output, config, reviewerMethod } = run.input;
  const { finished, batches } = ready.outline;
  const trial = timesReplaced(output, task);
  const blind = finished ?? (await blindPass(batches, trial, run));
  if (!finished) await writeBlindFile(blindPath(output, task), binding, config, blind);

  const payload = qualityPayload(material, audit, blind.check.annotations);
  const question = qualityQuestion(payload, audit, run.wording);
  const quality = accepted(
    await run.client.ask({ ...question, trial, signal: run.signal }),
    "quality review",
  );

  const receipts = [...blind.receipts, ...receiptsOf(quality, config.model)];
  await writeExact(reviewPath(output, task), {
    task_id: task.task_id,
    submission_sha256: binding.submission_sha256,
    corpus_sha256: binding.corpus_sha256,
    reference_sha256: config.reference_sha256,
    scoring_version: SCORING_VERSION,
    reviewer_method: reviewerMethod,
    findings: quality.value,
    provider_receipts: receipts,
    task_sha256: binding.task_sha256,
    blind_check: blind.check,
    semantic_audit: {
      ...semanticAudit(audit, task.n_documents),
      document_ids: audit.documents.map(({ doc_id }) => doc_id),
    },
  });
  return receipts.length;
}

async function blindPass(
  batches: readonly BlindBatch[],
  trial: number,
  run: Run,
): Promise<BlindPass> {
  const { client, wording, signal, input } = run;
  const replies = await Promise.all(
    batches.map((batch) => client.ask({ ...blindQuestion(batch, wording), trial, signal })),
  );
  const answers = replies.map((reply, at) =>
    accepted(reply, `blind batch ${at + 1} of ${batches.length}`),
  );
  return {
    check: checkOf(
      input.config,
      answers.flatMap(({ value }) => value),
    ),
    receipts: answers.flatMap((answer) => receiptsOf(answer, input.config.model)),
  };
}

function accepted<T>(answer: Answer<T>, subject: string): Answered<T> {
  if (answer.status === "answered") return answer;
  throw new UnansweredError(subject, answer);
}

/** One for each reply that the model wrote, in the benchmark's form. */
function receiptsOf({ receipts }: Answered<unknown>, askedModel: string): object[] {
  return receipts
    .filter(({ stage, outcome }) => stage !== "probe" && outcome !== "failed")
    .map(({ model = askedModel, usage = null, responseId = null, tag = "{}" }) => {
      const { request_sha256, purpose, ...raised }: RequestNote = JSON.parse(tag);
      return { model, usage, request_sha256, response_id: responseId, ...raised };
    });
}
