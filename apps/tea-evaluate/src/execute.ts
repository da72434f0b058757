import { setImmediate } from "node:timers/promises";
import { type Command, reportIfBug, runInterruptibly } from "@plumbline/command-line";
import { createTerminal, plural, type Terminal } from "@plumbline/display";
import { errorMessage, formatProblem, InputError } from "@plumbline/io";
import {
  checkReportFolder,
  commandsOn,
  type Report,
  reportFailure,
  writeReport,
} from "@plumbline/reports";
import { ExitCode } from "@plumbline/runs";
import { CheckError, exitCodeOfError } from "@plumbline/trials";
import { type Ending, type Handler, printWarnings } from "./context.js";

type CommonFlags = { json?: boolean; evaluation?: string; reportDir?: string };

/** Runs a command, turning its ending or its error into a last line and an exit code. */
export function execute<Flags>(handler: Handler<Flags>, typed: Command): Promise<void> {
  const name = typed.name();
  const flags = typed.opts<Flags & CommonFlags>();
  const { stdout, stderr, env } = process;
  const terminal = createTerminal({ stdout, stderr, env, json: flags.json });
  const { evaluation = "." } = flags;
  const command = commandsOn(evaluation);

  return runInterruptibly(async (signal) => {
    const context = { terminal, signal, operands: typed.args, evaluation, command };
    const { reportDir } = flags;
    const start = async (): Promise<Ending> => {
      if (reportDir !== undefined) await checkReportFolder(reportDir);
      const ending = await handler(flags, context);
      if (isReport(ending)) await writeReport(ending);
      return ending;
    };
    const ending = await start().catch((error) =>
      reportError(signal.aborted ? new Error("interrupted") : error, name, terminal),
    );
    const { summary, directory, json, view } = ending;
    terminal.out.show(view);
    const reported = await deliverReports(name, ending, reportDir, terminal);
    terminal.json({ ...json, exitCode: reported });
    // A failed write sets an exit code a moment later, and the last line must name the true one.
    await setImmediate();
    const exitCode = reported || Number(process.exitCode ?? 0);
    const end = [signal.aborted ? "stopped by a signal" : `exit ${exitCode}`, directory]
      .filter(Boolean)
      .join(", ");
    if (summary) terminal.out.line(`tea-evaluate ${name}: ${summary} (${end})`);
    process.exitCode = exitCode;
  });
}

function isReport(ending: Ending): ending is Report {
  return "html" in ending;
}

/** Gives the exit code: the command's own, unless it passed and `--report-dir` cannot be filled. */
async function deliverReports(
  name: string,
  ending: Ending,
  reportDir: string | undefined,
  terminal: Terminal,
): Promise<number> {
  if (reportDir === undefined) return ending.exitCode;
  try {
    await writeReport(isReport(ending) ? ending : reportFailure(name, ending), reportDir);
    return ending.exitCode;
  } catch (error) {
    if (errorMessage(error) !== ending.summary)
      terminal.err.warning(`--report-dir ${reportDir} is not filled: ${errorMessage(error)}`);
    return ending.exitCode || ExitCode.infrastructure;
  }
}

function reportError(error: unknown, name: string, terminal: Terminal): Ending {
  const exitCode = exitCodeOfError(error);
  if (error instanceof InputError) {
    const { problems } = error;
    for (const problem of problems) terminal.out.line(formatProblem(problem));
    const warnings = error instanceof CheckError ? error.warnings : undefined;
    printWarnings(warnings ?? [], terminal);
    return {
      // `check` has one way to fail, whichever stage would have met the defect.
      exitCode: name === "check" ? ExitCode.authoring : exitCode,
      summary: `${problems.length} authoring defect(s)`,
      faults: problems.map(formatProblem),
      json: { error: plural(problems.length, "authoring defect"), problems, warnings },
    };
  }
  reportIfBug("tea-evaluate", error);
  const summary = errorMessage(error).replace(/(\.?)\n/g, (_, stop) => (stop ? ". " : "; "));
  return { exitCode, summary, json: { error: summary } };
}
