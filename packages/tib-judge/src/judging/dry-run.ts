import type { Task } from "@plumbline/tib-data";
import { keylessClient } from "../asking/client.js";
import { blindQuestion, requestLength } from "../asking/questions.js";
import type { BlindBatch } from "../blind/request.js";
import { labelBatches, readLabels } from "../calibration/labels.js";
import { timesReplaced } from "../folder/replaced.js";
import { sum } from "../lists.js";
import { eachTask, type TaskLine } from "./each-task.js";
import type { JudgeOptions } from "./options.js";
import type { Packet } from "./prepare.js";
import { checkInputs, planRun, type Run } from "./run.js";

/** Rules of thumb for English text and short replies. Reasoning tokens come on top. */
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_ROW_ITEM = 3;
const TOKENS_PER_ASSESSMENT = 300;
/** A context must not come out too small: ids, numbers and other scripts are denser than English. */
const LEAST_BYTES_PER_TOKEN = 2.5;

type Work = { requests: number; input_chars: number; estimated_output_tokens: number };
type Planned = { status: "planned"; largest_request_chars: number; context_tokens: number } & Work;

export type PlanLine = TaskLine<Planned>;

/** What is left to buy, repairs and retries aside. */
export type JudgePlan = Work & {
  tasks: PlanLine[];
  estimated_input_tokens: number;
  /** The context that the largest quality request needs: its input and the output limit. */
  context_tokens: number;
  /** Null without prices. */
  estimated_cost_usd: number | null;
  /** The cost if every reply ran to the output limit, as a reasoning model's can. */
  cost_at_output_limit_usd: number | null;
};

/** Counts and sizes what `judgeSubmissions` would ask. It sends nothing and writes nothing. */
export async function planJudging(
  options: JudgeOptions & { onResult?(line: PlanLine): void },
): Promise<JudgePlan> {
  const tasks = await checkInputs(options);
  const run = await planRun(options, keylessClient(options));
  const labels = options.calibration ? await readLabels(options.calibration.labels) : [];
  const calibration = await unbought(labelBatches(labels), run);
  const plan = (task: Task, packet: Packet): Promise<Planned> => planTask(task, packet, run);
  const lines = await eachTask(tasks, run, plan, options.onResult);

  const planned = lines.filter((line) => line.status === "planned");
  const work = total([calibration, ...planned]);
  const inputTokens = Math.ceil(work.input_chars / CHARACTERS_PER_TOKEN);
  const { prices } = options.judge;
  const cost = (outputTokens: number): number | null =>
    prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : null;
  return {
    tasks: lines,
    ...work,
    estimated_input_tokens: inputTokens,
    context_tokens: planned.reduce((most, line) => Math.max(most, line.context_tokens), 0),
    estimated_cost_usd: cost(work.estimated_output_tokens),
    cost_at_output_limit_usd: cost(work.requests * run.limits.maxOutputTokens),
  };
}

async function planTask(task: Task, packet: Packet, run: Run): Promise<Planned> {
  const { outline } = packet;
  const quality = {
    requests: 1,
    input_chars: outline.qualityChars,
    estimated_output_tokens: TOKENS_PER_ASSESSMENT * packet.audit.findings.length,
  };
  const trial = timesReplaced(run.input.output, task);
  const work = total([await unbought(outline.batches, run, trial), quality]);
  return {
    status: "planned",
    ...work,
    largest_request_chars: outline.largestChars,
    context_tokens:
      Math.ceil(outline.qualityBytes / LEAST_BYTES_PER_TOKEN) + run.limits.maxOutputTokens,
  };
}

async function unbought(
  batches: readonly BlindBatch[],
  { client, wording }: Run,
  trial = 0,
): Promise<Work> {
  const stored = await Promise.all(
    batches.map((one) => client.peek({ ...blindQuestion(one, wording), trial })),
  );
  return total(
    batches
      .filter((_, at) => stored[at] === undefined)
      .map(({ payload, documents, conditionCount }) => ({
        requests: 1,
        input_chars: requestLength(wording.prompts.blind, payload),
        estimated_output_tokens: TOKENS_PER_ROW_ITEM * documents.length * (1 + 2 * conditionCount),
      })),
  );
}

function total(parts: readonly Work[]): Work {
  const of = (key: keyof Work): number => sum(parts.map((part) => part[key]));
  return {
    requests: of("requests"),
    input_chars: of("input_chars"),
    estimated_output_tokens: of("estimated_output_tokens"),
  };
}
