import { relative } from "node:path";
import { reportComparison } from "@plumbline/reports";
import {
  acceptBaseline,
  compareRuns,
  ExitCode,
  readBaseline,
  readScoredRun,
  runToCompare,
} from "@plumbline/runs";
import type { Context, Ending } from "../context.js";

type Flags = { run?: string; against?: string; accept?: boolean; force?: boolean };

export default async function compare(flags: Flags, { evaluation }: Context): Promise<Ending> {
  const run = await runToCompare(evaluation, { id: flags.run });
  if (!flags.accept) {
    const earlier = flags.against
      ? await readScoredRun(evaluation, { id: flags.against })
      : await readBaseline(evaluation);
    return reportComparison(compareRuns(earlier, run), run, { evaluation, runId: flags.run });
  }
  const { directory, manifest } = run;
  const baseline = await acceptBaseline(evaluation, run, { force: flags.force });
  const summary = `run ${manifest.invocationId} is the baseline`;
  const advice = `${summary}; commit ${relative(".", baseline)}`;
  return {
    exitCode: ExitCode.ok,
    view: { closing: { tone: "good", result: "Accepted", summary: advice } },
    summary,
    directory,
    json: { status: "accepted", baseline, runDirectory: directory },
  };
}
