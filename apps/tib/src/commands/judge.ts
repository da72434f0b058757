import type { Progress } from "@plumbline/display";
import { formatProblem, type Shard } from "@plumbline/io";
import { openData, selectTasks } from "@plumbline/tib-data";
import {
  type JudgeLine,
  type JudgeOptions,
  judgeSubmissions,
  type PlanLine,
  planJudging,
} from "@plumbline/tib-judge";
import { ExitCode } from "../exit-code.js";
import { calibrationClosing, printConfusion } from "../judging/calibration-view.js";
import { isUnfinished, judgeClosing, planClosing } from "../judging/closing.js";
import { type AskingFlags, askingOptions, gateOf } from "../judging/flags.js";
import { usageFacts, watchTraffic } from "../judging/traffic.js";
import { sameCommand } from "../next-step.js";
import { printLine, terminal, tibCommand, withProgress } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = AskingFlags & {
  data: string;
  submissions: string;
  references?: string;
  dryRun?: boolean;
  auditDocuments: number;
  auditSeed?: string;
  calibration?: string;
  taskId?: string;
  limit?: number;
  shard?: Shard;
};

export default async function judge(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const { submissions, references, auditDocuments, auditSeed, taskId, limit } = flags;
  const options: JudgeOptions = {
    ...(await askingOptions(flags)),
    selection: { taskId, limit, shard: flags.shard },
    data: await openData(flags.data),
    submissions,
    references,
    auditDocuments,
    auditSeed,
    calibration: flags.calibration ? { labels: flags.calibration, gate: gateOf(flags) } : undefined,
    signal,
    onWarning: (problem) => terminal.err.warning(formatProblem(problem)),
  };
  return flags.dryRun ? dryRun(options, flags) : run(options, flags);
}

async function run(options: JudgeOptions, flags: Flags): Promise<ExitCode> {
  const result = await withProgress("Judging tasks", (update) =>
    judgeSubmissions({
      ...options,
      onEvent: watchTraffic((counts) => update({ ...counts, total: taskCount(options) })),
      onInvalid: ({ task_id, error }) =>
        terminal.err.warning(`${task_id} cannot be judged: ${error}`),
      onChecked: ({ total }) => update({ done: 0, total }),
      onResult: lineReporter(options, flags, update),
      onCalibration(calibration) {
        printConfusion(calibration);
        if (calibration.passed) terminal.err.closing(calibrationClosing(calibration, flags.output));
      },
    }),
  );
  if (flags.json) printLine(result);
  if (result.calibration?.passed === false) {
    const closing = calibrationClosing(result.calibration, flags.output);
    const facts = [...usageFacts(result.usage), ...(closing.facts ?? [])];
    terminal.err.closing({
      ...closing,
      summary: [closing.summary ?? "", " No task was judged."],
      facts,
    });
    return ExitCode.failed;
  }
  const isFinished = !result.tasks.some(isUnfinished);
  const next = isFinished ? nextCommand(flags) : sameCommand();
  terminal.err.closing({ ...judgeClosing(result, flags.output), next });
  return isFinished ? ExitCode.ok : ExitCode.failed;
}

async function dryRun(options: JudgeOptions, flags: Flags): Promise<ExitCode> {
  const plan = await withProgress("Sizing tasks", (update) =>
    planJudging({ ...options, onResult: lineReporter(options, flags, update) }),
  );
  if (flags.json) printLine(plan);
  terminal.err.closing({ ...planClosing(plan), next: sameCommand() });
  return plan.tasks.some(isUnfinished) ? ExitCode.failed : ExitCode.ok;
}

function taskCount({ data, selection = {} }: JudgeOptions): number {
  return selectTasks(data, selection).length;
}

function lineReporter(
  options: JudgeOptions,
  { json }: Flags,
  update: Progress["update"],
): (line: JudgeLine | PlanLine) => void {
  const counts = { done: 0, reused: 0, total: taskCount(options) };
  return (line) => {
    if (!json) printLine(line);
    counts.done += 1;
    if (line.status === "reused") counts.reused += 1;
    update(counts);
  };
}

function nextCommand({ data, submissions, output, references, shard }: Flags): string {
  if (shard !== undefined) return `${tibCommand("merge", output)} OTHER_SHARDS --output reviews`;
  const inputs = ["--data", data, "--submissions", submissions, "--reviews", output];
  if (references !== undefined) inputs.push("--references", references);
  return tibCommand("evaluate", ...inputs, "--output", "report.json");
}
