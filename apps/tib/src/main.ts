#!/usr/bin/env node
import { runProgram } from "@plumbline/command-line";
import manifest from "../package.json" with { type: "json" };
import { ExitCode } from "./exit-code.js";
import { dataCommands } from "./usage/data.js";
import { organizerCommands } from "./usage/organizer.js";
import { participantCommands } from "./usage/participant.js";

await runProgram({
  name: "tib",
  description: "Mine findings from a text corpus, check their arithmetic and audit their meaning.",
  version: manifest.version,
  example: "tib pack --corpus tickets.csv --questions questions.csv --output data",
  commands: [...dataCommands, ...participantCommands, ...organizerCommands],
  usageExitCode: ExitCode.usage,
  lostOutputExitCode: ExitCode.failed,
});
