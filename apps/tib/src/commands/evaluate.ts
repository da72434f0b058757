import { formatProblem, type Problem } from "@plumbline/io";
import { openData } from "@plumbline/tib-data";
import { evaluateSubmissions, type Report } from "@plumbline/tib-judge";
import { ExitCode } from "../exit-code.js";
import { judgeNext } from "../next-step.js";
import { printLine, terminal, tibCommand, withProgress } from "../output.js";
import { claimReportFiles, writeReportFiles } from "../report/files.js";
import { headline, meanFacts, methodFacts } from "../report/headline.js";
import { refuseToLoseScores } from "../report/lost-scores.js";
import type { Context } from "../usage/define.js";

type Flags = {
  data: string;
  submissions: string;
  reviews?: string;
  references?: string;
  output: string;
  json?: boolean;
};

export default async function evaluate(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const { submissions, reviews, references } = flags;
  const data = await openData(flags.data);
  const files = await claimReportFiles(flags.output);
  const { report, tasks } = await withProgress("Scoring tasks", (onProgress) =>
    evaluateSubmissions({ data, submissions, reviews, references, signal, onProgress, onWarning }),
  );
  await refuseToLoseScores(files.json, report, reviews);
  await writeReportFiles(files, report, tasks);

  const { scored_tasks, quality_mean, reference_coverage_mean, valid_submission_rate } = report;
  const line = { scored_tasks, quality_mean, reference_coverage_mean, valid_submission_rate };
  printLine(flags.json ? report : { tasks: report.tasks, ...line });
  terminal.err.closing({
    ...headline(report),
    facts: [...meanFacts(report), ...methodFacts(report), ["Report", files.html]],
    next: nextCommand(report, flags),
  });
  return ExitCode.ok;
}

function onWarning(problem: Problem): void {
  terminal.err.warning(formatProblem(problem));
}

function nextCommand(report: Report, flags: Flags): string {
  const { data, submissions, output } = flags;
  if (report.pending_tasks > report.unresolved_tasks) return judgeNext(data, submissions, flags);
  return report.invalid_tasks > 0
    ? tibCommand("validate", "--data", data, "--submission", submissions)
    : tibCommand("compare", output, "OTHER_REPORT.json");
}
