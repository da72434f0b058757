import { type Command, flag, integerFlag } from "@plumbline/command-line";
import { command, evaluationFlag, mutationFlags, reportDirFlag, runFlag } from "./define.js";

export const resultCommands: Command[] = [
  command({
    name: "view",
    summary: "browse runs, label outputs and review the judge in a browser",
    flags: [
      evaluationFlag,
      integerFlag("--port <n>", "the port on 127.0.0.1 (default: any free one)", 0),
      flag("--no-open", "print the address without opening a browser"),
    ],
    example: "tea-evaluate view --evaluation evals/refund",
    load: () => import("../commands/view.js"),
  }),
  command({
    name: "status",
    summary: "show how far a run has come",
    flags: [evaluationFlag, runFlag, flag("--follow", "repeat until the run ends")],
    example: "tea-evaluate status --evaluation evals/refund --follow",
    load: () => import("../commands/status.js"),
  }),
  command({
    name: "score",
    summary: "score a run's stored records again, without any call",
    flags: [evaluationFlag, runFlag, reportDirFlag],
    example: "tea-evaluate score --evaluation evals/refund",
    load: () => import("../commands/score.js"),
  }),
  command({
    name: "compare",
    summary: "compare a run with the baseline, or make it the baseline",
    flags: [
      evaluationFlag,
      runFlag,
      flag("--against <id>", "compare with this run instead of the baseline").conflicts("accept"),
      flag("--accept", "make the run the baseline"),
      flag("--force", "accept even a FAIL, an Invalid run or uncommitted changes"),
    ],
    example: "tea-evaluate compare --evaluation evals/refund --accept",
    load: () => import("../commands/compare.js"),
  }),
  command({
    name: "target-findings",
    summary: "print a run's failures as candidates for target-findings.json",
    flags: [
      evaluationFlag,
      runFlag,
      flag("--outcomes", "add each probe's outcome, to measure a fix"),
    ],
    example: "tea-evaluate target-findings --evaluation evals/refund",
    load: () => import("../commands/target-findings.js"),
  }),
  command({
    name: "merge",
    summary: "join the shards of a run into the unsharded result",
    operands: "<folders...>",
    flags: [evaluationFlag, ...mutationFlags, reportDirFlag],
    example: "tea-evaluate merge shards/ --evaluation evals/refund",
    load: () => import("../commands/merge.js"),
  }),
];
