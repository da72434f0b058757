import {
  claimReportFiles,
  refuseToLoseScores,
  reportScreen,
  writeReportFiles,
} from "@plumbline/reports/tib";
import { openData } from "@plumbline/tib-data";
import { type EvaluateOptions, evaluateSubmissions, lostScores } from "@plumbline/tib-judge";
import { type Context, type Ending, UsageError } from "../handler.js";
import { warn, withProgress } from "../output.js";

type Flags = Pick<EvaluateOptions, "submissions" | "reviews" | "references"> & {
  data: string;
  output: string;
};

export default async function evaluate(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const data = await openData(flags.data);
  if (/\.(md|html)$/i.test(flags.output)) {
    throw new UsageError(
      "--output names the JSON report, such as report.json; .md and .html go beside it",
    );
  }
  const files = await claimReportFiles(flags.output);
  const { report, tasks } = await withProgress("Scoring tasks", (onProgress) =>
    evaluateSubmissions({ ...flags, data, signal, onProgress, onWarning: warn }),
  );
  refuseToLoseScores(files.json, await lostScores(files.json, report), flags.reviews);
  await writeReportFiles(files, report, tasks);

  const { scored_tasks, quality_mean, reference_coverage_mean, valid_submission_rate } = report;
  const figures = { scored_tasks, quality_mean, reference_coverage_mean, valid_submission_rate };
  const line = json ? report : { tasks: report.tasks, ...figures };
  return { line, ...reportScreen(report, files, flags) };
}
