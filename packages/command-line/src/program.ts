import { Command, CommanderError } from "commander";
import { exampleHelp } from "./command.js";
import { outliveFailedOutput } from "./failed-output.js";

type Program = {
  name: string;
  description: string;
  version: string;
  example: string;
  commands: Command[];
  /** What a wrong command or flag exits with. */
  usageExitCode: number;
  /** What a command that succeeded exits with when its stdout could not be written. */
  lostOutputExitCode: number;
};

/** Runs the command that `process.argv` names. */
export async function runProgram(about: Program): Promise<void> {
  const program = new Command(about.name)
    .description(about.description)
    .version(about.version)
    .showHelpAfterError("Add --help for the flags and an example.")
    .addHelpText("after", exampleHelp(about.example))
    .exitOverride();
  for (const command of about.commands) program.addCommand(command.copyInheritedSettings(program));
  outliveFailedOutput(about.name, about.lostOutputExitCode);

  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : about.usageExitCode;
  }
}

/** Only a fault of ours earns a stack trace. */
export function reportIfBug(program: string, error: unknown): void {
  if (error instanceof TypeError || error instanceof ReferenceError) {
    console.error(`${program} has a bug; please report it with this trace.`, error);
  }
}
