#!/usr/bin/env node
import { runProgram } from "@plumbline/command-line";
import manifest from "../package.json" with { type: "json" };
import { ExitCode } from "./handler.js";
import { analystCommands } from "./usage/analyst.js";
import { dataCommands } from "./usage/data.js";
import { organizerCommands } from "./usage/organizer.js";
import { participantCommands } from "./usage/participant.js";

await runProgram({
  name: "tib",
  description: "Measure what the texts of a corpus report, and audit findings mined from them.",
  version: manifest.version,
  example: 'tib check --corpus tickets.csv --condition "The author reports a late fee." --by plan',
  commands: [...analystCommands, ...dataCommands, ...participantCommands, ...organizerCommands],
  usageExitCode: ExitCode.usage,
  lostOutputExitCode: ExitCode.failed,
});
