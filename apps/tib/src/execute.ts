import { type Command, reportIfBug, runInterruptibly } from "@plumbline/command-line";
import { errorMessage, formatProblem, InputError } from "@plumbline/io";
import { type Ending, ExitCode, type Handler, UsageError } from "./handler.js";
import { printLine, tell, terminal } from "./output.js";

/** Runs a command, turning its ending or its error into output and an exit code. */
export function execute<Flags>(handler: Handler<Flags>, typed: Command): Promise<void> {
  const flags = typed.opts<Flags & { json?: boolean; difficulty?: string }>();
  const { json = false } = flags;
  return runInterruptibly(async (signal) => {
    try {
      if (flags.difficulty === "hard") {
        const message = '"hard" is for legacy tasks; leave the flag out for discovery tasks';
        throw new InputError({ file: "--difficulty", message });
      }
      const ending = await handler(flags, { signal, operands: typed.args, json });
      print(ending, json);
      process.exitCode = ending.failed ? ExitCode.failed : ExitCode.ok;
    } catch (error) {
      if (signal.aborted) tell("Stopped. Finished work is kept; the same command continues it.");
      else reportError(error, json);
      process.exitCode = error instanceof UsageError ? ExitCode.usage : ExitCode.failed;
    }
  });
}

function print({ line, details, answer, closing }: Ending, json: boolean): void {
  if (line) printLine(line);
  terminal.err.show(details);
  if (answer) terminal[json ? "err" : "out"].show(answer);
  terminal.err.closing(closing);
}

function reportError(error: unknown, json: boolean): void {
  const problems = error instanceof InputError ? error.problems : [];
  if (json) printLine({ error: errorMessage(error), problems });
  if (problems.length > 0) tell(...problems.map(formatProblem));
  else tell(`error: ${errorMessage(error)}`);
  reportIfBug("tib", error);
}
