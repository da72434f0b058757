import type { Progress } from "@plumbline/display";
import {
  calibrationView,
  isUnfinished,
  judgePlanScreen,
  judgeScreen,
} from "@plumbline/reports/tib";
import { openData, selectTasks, type TaskSelection } from "@plumbline/tib-data";
import { type JudgeOptions, judgeSubmissions, planJudging } from "@plumbline/tib-judge";
import type { Context, Ending } from "../handler.js";
import { type AskingFlags, askingOptions, gateOf } from "../judge-flags.js";
import { printLine, terminal, warn, watchTraffic, withProgress } from "../output.js";
import { sameCommand } from "../same-command.js";

type Flags = AskingFlags &
  TaskSelection &
  Pick<JudgeOptions, "submissions" | "references" | "auditDocuments" | "auditSeed"> & {
    data: string;
    dryRun?: boolean;
    calibration?: string;
  };

export default async function judge(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const { submissions, references, auditDocuments, auditSeed, taskId, limit, shard } = flags;
  const selection = { taskId, limit, shard };
  const options: JudgeOptions = {
    ...(await askingOptions(flags)),
    selection,
    data: await openData(flags.data),
    submissions,
    references,
    auditDocuments,
    auditSeed,
    calibration: flags.calibration ? { labels: flags.calibration, gate: gateOf(flags) } : undefined,
    signal,
    onWarning: warn,
  };
  const counts = { done: 0, reused: 0, total: selectTasks(options.data, selection).length };
  const countLines =
    (update: Progress["update"]) =>
    (line: { status: string }): void => {
      if (!json) printLine(line);
      counts.done += 1;
      if (line.status === "reused") counts.reused += 1;
      update(counts);
    };

  if (flags.dryRun) {
    const plan = await withProgress("Sizing tasks", (update) =>
      planJudging({ ...options, onResult: countLines(update) }),
    );
    const failed = plan.tasks.some(isUnfinished);
    return { ...(json && { line: plan }), ...judgePlanScreen(plan, sameCommand()), failed };
  }
  const result = await withProgress("Judging tasks", (update) =>
    judgeSubmissions({
      ...options,
      onEvent: watchTraffic((traffic) => update({ ...traffic, total: counts.total })),
      onInvalid: ({ task_id, error }) =>
        terminal.err.warning(`${task_id} cannot be judged: ${error}`),
      onChecked: ({ total }) => update({ done: 0, total }),
      onResult: countLines(update),
      onCalibration: (calibration) => terminal.err.show(calibrationView(calibration, flags.output)),
    }),
  );
  const failed = result.calibration?.passed === false || result.tasks.some(isUnfinished);
  return { ...(json && { line: result }), ...judgeScreen(result, flags, sameCommand()), failed };
}
