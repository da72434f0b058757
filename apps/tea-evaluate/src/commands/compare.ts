import { relative } from "node:path";
import { plural } from "@plumbline/display";
import {
  acceptBaseline,
  type BaselineComparison,
  compareRuns,
  ExitCode,
  exitCodeOfComparison,
  readBaseline,
  readScoredRun,
  runToCompare,
} from "@plumbline/runs";
import type { Context, Ending } from "../context.js";
import { closingOfComparison, printRateChanges } from "../views/comparison.js";

type Flags = { run?: string; against?: string; accept?: boolean; force?: boolean };

export default async function compare(flags: Flags, context: Context): Promise<Ending> {
  const { evaluation, terminal, command } = context;
  const run = await runToCompare(evaluation, { id: flags.run });
  const { directory, manifest } = run;
  if (flags.accept) {
    const baseline = await acceptBaseline(evaluation, run, { force: flags.force });
    const summary = `run ${manifest.invocationId} is the baseline`;
    terminal.out.closing({
      tone: "good",
      result: "Accepted",
      summary: `${summary}; commit ${relative(".", baseline)}`,
    });
    return {
      exitCode: ExitCode.ok,
      summary,
      directory,
      json: { status: "accepted", baseline, runDirectory: directory },
    };
  }
  const earlier = flags.against
    ? await readScoredRun(evaluation, { id: flags.against })
    : await readBaseline(evaluation);
  const comparison = compareRuns(earlier, run);
  if (comparison.status === "compared") printRateChanges(comparison.rateChanges, terminal.out);
  for (const note of comparison.status === "first-run" ? [] : comparison.notes)
    terminal.out.warning(note);
  if (run.score.verdict === "FAIL") terminal.out.warning("the run's own verdict is FAIL");
  const accept = command("compare", "--accept", ...(flags.run ? ["--run", flags.run] : []));
  terminal.out.closing({ next: accept, ...closingOfComparison(comparison, run) });
  return {
    exitCode: exitCodeOfComparison(comparison),
    summary:
      comparison.status === "compared"
        ? `compared, ${plural(comparison.regressions.length, "regression")}${undecidedIn(comparison)}`
        : comparison.status,
    directory,
    json: { ...comparison, verdict: run.score.verdict, runDirectory: directory },
  };
}

function undecidedIn({ undecided }: BaselineComparison & { status: "compared" }): string {
  return undecided.length > 0 ? `, ${plural(undecided.length, "failure")} not comparable` : "";
}
