import { type Command, flag } from "@plumbline/command-line";
import { command, evaluationFlag, partitionFlag } from "./define.js";

export const authoringCommands: Command[] = [
  command({
    name: "init",
    summary: "write a first evaluation of a command, http, mcp, prompt or skill target",
    operands: "[kind] [yours]",
    flags: [evaluationFlag],
    example:
      'tea-evaluate init\ntea-evaluate init command "python3 agent.py"\ntea-evaluate init prompt prompts/support.md',
    load: () => import("../commands/init.js"),
  }),
  command({
    name: "check",
    summary: "list every fault in an evaluation's files, running nothing",
    flags: [
      evaluationFlag,
      partitionFlag,
      flag("--ready", "also require target findings to be recorded, decided and measured"),
    ],
    example: "tea-evaluate check --evaluation evals/refund",
    load: () => import("../commands/check.js"),
  }),
  command({
    name: "digest",
    summary: "write corpus-index.json and print its digest",
    flags: [
      evaluationFlag,
      flag("--file <path>", "only print this file's digest").conflicts("calibrationInputs"),
      flag("--calibration-inputs", "print what a `records` harness must grade"),
    ],
    example: "tea-evaluate digest --evaluation evals/refund --file requirements.md",
    load: () => import("../commands/digest.js"),
  }),
  command({
    name: "schema",
    summary: "print the JSON Schema of evaluation.yaml or another file, for an editor",
    operands: "[name]",
    flags: [],
    example: "tea-evaluate schema > evaluation.schema.json",
    load: () => import("../commands/schema.js"),
  }),
  command({
    name: "skill",
    summary: "install the Evaluate skill for Claude Code, Codex, Cursor and Windsurf",
    operands: "<install>",
    flags: [flag("--global", "for all your projects (default: for this folder)")],
    example: "tea-evaluate skill install",
    load: () => import("../commands/skill.js"),
  }),
];
