import { withScratch } from "@plumbline/io";
import { type RunJson, reportRun, runJson, writeReport } from "@plumbline/reports";
import { notingFailedStart, type Run } from "@plumbline/runs";
import { resumeLoaded, runEvaluation } from "../run/run-evaluation.js";
import type { EvaluateOptions, FileColumns } from "./options.js";
import { type Request, readRequest } from "./request.js";

/** What `tea-evaluate run --json` prints. Only a run that is kept has a `runDirectory`. */
export type EvaluateResult = Omit<RunJson, "runDirectory"> & { runDirectory?: string };

/**
 * Runs a whole evaluation: calibrates the judge, calls the target on every case, and scores.
 * A failed calibration, an outage or an abort gives a result with no `verdict`, and a `message`.
 *
 * @throws {InputError} with every fault of the evaluation, before anything is called.
 * @example
 * const run = await evaluate({
 *   target: ({ input }) => agent(input),
 *   cases: [{ input: "Refund 100?", limit: 100 }],
 *   expect: [{ contains: "accepted" }, ({ output, columns }) => output.includes(`${columns.limit}`)],
 * });
 * process.exitCode = run.exitCode;
 */
export async function evaluate<Cases = FileColumns[]>(
  options: EvaluateOptions<Cases>,
): Promise<EvaluateResult> {
  return (await runRequest(readRequest(options))).result;
}

/** Gives the run too, whose folder is gone unless the request has a home. */
export async function runRequest(request: Request): Promise<{ run: Run; result: EvaluateResult }> {
  const { home, resume, partition, run: options, load } = request;
  if (home === undefined) {
    return withScratch(async (storage) => {
      const run = await runEvaluation(await load(), { ...options, storage });
      const { runDirectory, ...result } = runJson(run);
      return { run, result };
    });
  }
  const id = typeof resume === "string" ? resume : undefined;
  const run = resume
    ? await resumeLoaded(home, load, { ...options, partition, id })
    : await notingFailedStart(home, async () => runEvaluation(await load(), options));
  const report = await reportRun(run, { evaluation: home });
  await writeReport(report);
  return { run, result: report.json };
}
