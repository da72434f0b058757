#!/usr/bin/env node
import { runProgram } from "@plumbline/command-line";
import manifest from "../package.json" with { type: "json" };
import { authoringCommands } from "./usage/authoring.js";
import { judgingCommands } from "./usage/judging.js";
import { resultCommands } from "./usage/results.js";
import { runningCommands } from "./usage/running.js";

await runProgram({
  name: "tea-evaluate",
  description: "Test an AI system, with a judge that is calibrated and checks that are proven.",
  version: manifest.version,
  example: "tea-evaluate init\ntea-evaluate run",
  commands: [...authoringCommands, ...runningCommands, ...judgingCommands, ...resultCommands],
  usageExitCode: 64,
  lostOutputExitCode: 12,
});
