import type { Task } from "@plumbline/tib-data";
import { keylessClient } from "../asking/client.js";
import {
  blindWork,
  type CostEstimate,
  estimateCost,
  totalWork,
  type Work,
} from "../asking/estimate.js";
import { blindQuestion } from "../asking/questions.js";
import type { BlindBatch } from "../blind/request.js";
import { labelBatches, readLabels } from "../calibration/labels.js";
import { timesReplaced } from "../folder/replaced.js";
import type { ReadyTask } from "../prepare-task.js";
import { eachTask, type TaskLine } from "./each-task.js";
import type { JudgeOptions } from "./options.js";
import { checkInputs, planRun, type Run } from "./run.js";

/** A rule of thumb. Reasoning tokens come on top. */
const TOKENS_PER_ASSESSMENT = 300;
/** A context must not come out too small: ids, numbers and other scripts are denser than English. */
const LEAST_BYTES_PER_TOKEN = 2.5;

type Planned = { status: "planned"; largest_request_chars: number; context_tokens: number } & Work;

export type PlanLine = TaskLine<Planned>;

export type JudgePlan = CostEstimate & {
  tasks: PlanLine[];
  /** The context that the largest quality request needs: its input and the output limit. */
  context_tokens: number;
};

/** Counts and sizes what `judgeSubmissions` would ask. It sends nothing and writes nothing. */
export async function planJudging(
  options: JudgeOptions & { onResult?(line: PlanLine): void },
): Promise<JudgePlan> {
  const tasks = await checkInputs(options);
  const run = await planRun(options, keylessClient(options));
  const labels = options.calibration ? await readLabels(options.calibration.labels) : [];
  const calibration = await unansweredWork(labelBatches(labels), run);
  const plan = (task: Task, ready: ReadyTask): Promise<Planned> => planTask(task, ready, run);
  const lines = await eachTask(tasks, run, plan, options.onResult);

  const planned = lines.filter((line) => line.status === "planned");
  return {
    tasks: lines,
    ...estimateCost([calibration, ...planned], options.judge),
    context_tokens: planned.reduce((most, line) => Math.max(most, line.context_tokens), 0),
  };
}

async function planTask(task: Task, ready: ReadyTask, run: Run): Promise<Planned> {
  const { outline } = ready;
  const quality = {
    requests: 1,
    input_chars: outline.qualityChars,
    estimated_output_tokens: TOKENS_PER_ASSESSMENT * ready.audit.findings.length,
  };
  const trial = timesReplaced(run.input.output, task);
  const work = totalWork([await unansweredWork(outline.batches, run, trial), quality]);
  return {
    status: "planned",
    ...work,
    largest_request_chars: outline.largestChars,
    context_tokens:
      Math.ceil(outline.qualityBytes / LEAST_BYTES_PER_TOKEN) + run.limits.maxOutputTokens,
  };
}

async function unansweredWork(
  batches: readonly BlindBatch[],
  { client, wording }: Run,
  trial = 0,
): Promise<Work> {
  const stored = await Promise.all(
    batches.map((one) => client.peek({ ...blindQuestion(one, wording), trial })),
  );
  const unanswered = batches.filter((_, at) => stored[at] === undefined);
  return totalWork(unanswered.map((batch) => blindWork(batch, wording.prompts)));
}
