import { writeJson } from "@plumbline/io";
import {
  type Agreement,
  applyGate,
  type Gate,
  type GateFailure,
  measureAgreement,
} from "@plumbline/judge-calibration";
import type { JudgeClient, Usage } from "@plumbline/judge-client";
import { digest, STATES, type State } from "@plumbline/tib-data";
import { UnansweredError, withClient } from "../asking/client.js";
import type { AskingOptions } from "../asking/options.js";
import { blindQuestion } from "../asking/questions.js";
import { reviewerMethod } from "../asking/reviewer.js";
import { type CalibrationVerdict, readCalibration } from "../folder/calibration-file.js";
import { DEFAULT_PROMPTS, protocolDigest } from "../protocol.js";
import { folderFile } from "../review-paths.js";
import { type Label, labelBatches, readLabels } from "./labels.js";

/** An organizer's labelled documents, and what the blind annotator must reach on them. */
export type CalibrationOptions = { labels: string; gate: Gate };

/** `blind` is null where the annotator gave no usable answer; `note` is its quote, or the reason. */
export type Miss = Label & { blind: State | null; note: string };

/** The content of `judge_calibration.json`. Rows and columns of `statistics` follow `states`. */
export type AnnotatorCalibration = CalibrationVerdict & {
  gate: Gate;
  states: readonly State[];
  statistics: Agreement;
  misses: Miss[];
};

type Options = AskingOptions &
  CalibrationOptions & { onProgress?(batches: { done: number; total: number }): void };

/** Has the blind annotator read an organizer's labelled documents, and gates its agreement. */
export function calibrateAnnotator(
  options: Options,
): Promise<{ calibration: AnnotatorCalibration; usage: Usage }> {
  return withClient(options, async (client) => ({
    calibration: await runCalibration(client, options),
    usage: client.usage(),
  }));
}

export async function runCalibration(
  client: JudgeClient,
  options: Options,
): Promise<AnnotatorCalibration> {
  const labels = await readLabels(options.labels);
  // Only an earlier calibration is replaced: reading refuses any other file of that name.
  await readCalibration(options.output);
  const calibration = gateAnnotator(await annotate(labels, client, options), client, options);
  await writeJson(folderFile(options.output, "calibration"), calibration);
  return calibration;
}

/** Measures how far the annotator's readings agree with the labels, and applies the gate. */
export function gateAnnotator(
  items: readonly Miss[],
  client: JudgeClient,
  { gate, prompts = DEFAULT_PROMPTS }: Pick<Options, "gate" | "prompts">,
): AnnotatorCalibration {
  const levels = STATES.map((_, level) => level);
  const pairs = items.map(({ expected, blind }) => ({
    expected: STATES.indexOf(expected),
    actual: blind && STATES.indexOf(blind),
  }));
  const statistics = measureAgreement({ levels, pairs });
  const { passed, failures } = applyGate({ levels, statistics }, gate);
  return {
    version: 1,
    reviewer_method: reviewerMethod(client.identity),
    protocol_sha256: protocolDigest(digest(prompts.blind)),
    labels_sha256: digest(items.map(({ line, blind, note, ...label }) => digest(label)).sort()),
    passed,
    failures: failures.map(describeFailure),
    labels: statistics.n,
    agreement: statistics.agreement.rate,
    agreement_interval: statistics.agreement.interval95,
    gate,
    states: STATES,
    statistics,
    misses: items.filter(({ expected, blind }) => blind !== expected),
  };
}

async function annotate(
  labels: readonly Label[],
  client: JudgeClient,
  { prompts = DEFAULT_PROMPTS, signal, onProgress }: Options,
): Promise<Miss[]> {
  const batches = labelBatches(labels);
  let done = 0;
  onProgress?.({ done, total: batches.length });
  const replies = await Promise.all(
    batches.map(async (batch) => {
      const question = blindQuestion(batch, { prompts, purpose: "calibration" });
      const answer = await client.ask({ ...question, signal });
      onProgress?.({ done: ++done, total: batches.length });
      return { batch, answer };
    }),
  );
  const readings = replies.flatMap(({ batch, answer }) => {
    // A request that never reached the annotator says nothing about it.
    if (answer.status === "unanswered" && ["unavailable", "over-budget"].includes(answer.kind)) {
      throw new UnansweredError("the calibration is not finished", answer);
    }
    return batch.labels.map((label, at): Miss => {
      if (answer.status === "unanswered") return { ...label, blind: null, note: answer.reason };
      const { states = [], quotes = [] } = answer.value[at] ?? {};
      return { ...label, blind: states[0] ?? null, note: quotes[0] ?? "" };
    });
  });
  return readings.sort((a, b) => a.line - b.line);
}

function describeFailure(failure: GateFailure): string {
  // `positive` is the lowest level, so the gate's two sides are that state and the others.
  if (failure.rule === "side") {
    const states = failure.side === "failing" ? "positive" : "negative or unknown";
    return `the annotator read ${failure.right} of the ${failure.labels} ${states} labels as such, which is under half`;
  }
  if (failure.rule !== "every-level") return failure.message;
  return `the annotator matched none of the ${failure.labels} ${STATES[failure.level]} labels`;
}
