import { existsSync, realpathSync } from "node:fs";
import { InputError } from "@plumbline/io";
import type { JudgeClient } from "@plumbline/judge-client";
import { readRunRecord, requireFolder, selectTasks, type Task } from "@plumbline/tib-data";
import { type Limits, limitsOf } from "../asking/options.js";
import type { RaisedLimits, Wording } from "../asking/questions.js";
import { reviewerMethod } from "../asking/reviewer.js";
import { runOnOtherData } from "../folder/changed-data.js";
import type { JudgeConfig } from "../folder/config.js";
import type { PrepareInput } from "../prepare-task.js";
import { DEFAULT_PROMPTS } from "../protocol.js";
import { checkBudget } from "../sample/draw.js";
import { DEFAULT_BUDGET, type JudgeOptions } from "./options.js";
import { settleConfig } from "./settle-config.js";

/** What the tasks of one `judge` command share. */
export type Run = {
  client: JudgeClient;
  input: PrepareInput;
  limits: Limits;
  wording: Wording;
  signal: AbortSignal | undefined;
};

/** Finds what can be wrong before the output folder is touched, and returns the tasks to judge. */
export async function checkInputs(options: JudgeOptions): Promise<Task[]> {
  const { data, submissions, output, selection = {} } = options;
  checkBudget(options.auditDocuments ?? DEFAULT_BUDGET);
  await requireFolder(submissions);
  const run = await readRunRecord(submissions);
  for (const problem of runOnOtherData(submissions, run, data)) options.onWarning?.(problem);
  if (existsSync(output) && realpathSync(output) === realpathSync(submissions)) {
    throw new InputError({
      file: output,
      message: "holds the submissions; reviews need their own folder",
    });
  }
  return selectTasks(data, selection);
}

export async function planRun(
  options: JudgeOptions,
  client: JudgeClient,
): Promise<Run & { isNew: boolean }> {
  const { data, submissions, output, prompts = DEFAULT_PROMPTS, fresh = false, signal } = options;
  const { config, isNew } = await settleConfig(options, client.identity);
  const limits = limitsOf(options.judge);
  const method = reviewerMethod(client.identity);
  return {
    client,
    input: {
      data: data.path,
      submissions,
      output,
      config,
      reviewerMethod: method,
      fresh,
      prompts,
      maxInputChars: limits.maxInputChars,
    },
    limits,
    wording: { prompts, raised: raisedLimits(config, limits), purpose: "audit" },
    signal,
    isNew,
  };
}

function raisedLimits(
  config: JudgeConfig,
  { maxInputChars, maxOutputTokens }: Limits,
): RaisedLimits {
  return {
    max_output_tokens: maxOutputTokens > config.max_output_tokens ? maxOutputTokens : undefined,
    max_input_chars: maxInputChars > config.max_input_chars ? maxInputChars : undefined,
  };
}
