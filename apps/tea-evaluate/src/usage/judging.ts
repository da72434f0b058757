import { type Command, flag, integerFlag } from "@plumbline/command-line";
import {
  command,
  evaluationFlag,
  freshFlag,
  partitionFlag,
  reportDirFlag,
  sourceFlags,
  spendingFlags,
} from "./define.js";

export const judgingCommands: Command[] = [
  command({
    name: "calibrate",
    summary: "measure the judge against the labels, without any target",
    flags: [
      evaluationFlag,
      flag("--model <names...>", "try these models side by side, in place of the judge's own"),
      integerFlag("--repeat <n>", "grade each label n times, to measure self-consistency", 1),
      flag("--stress", "try to talk the judge into higher levels"),
      flag("--show-prompt", "print what the judge is sent for a label, and send nothing").conflicts(
        ["model", "repeat", "stress", "fresh", "reportDir"],
      ),
      partitionFlag,
      freshFlag,
      ...spendingFlags,
      reportDirFlag,
    ],
    example:
      "tea-evaluate calibrate --repeat 3 --stress\ntea-evaluate calibrate --model small large",
    load: () => import("../commands/calibrate.js"),
  }),
  command({
    name: "align",
    summary: "teach the judge from half of the labels, and measure it on the rest",
    flags: [
      evaluationFlag,
      flag("--write", "save what is adopted in the evaluation's files"),
      flag("--rubric <name>", "only this rubric"),
      flag("--guidance-model <name>", "the model that writes guidance (default: the judge)"),
      flag("--seed <text>", "splits the labels that no earlier align has placed"),
      ...spendingFlags,
    ],
    example: "tea-evaluate align\ntea-evaluate align --write",
    load: () => import("../commands/align.js"),
  }),
  command({
    name: "label",
    summary: "label a random sample of a run's real outputs",
    flags: [
      evaluationFlag,
      flag("--run <id>", "the run to draw from (default: the latest that finished)"),
      flag("--collect", "get outputs from the target first, without a judge").conflicts("run"),
      flag("--rubric <name>", "only this rubric, criterion or preference"),
      integerFlag("--size <n>", "cases in the sample, for each criterion", 1).default(40),
      flag("--export <file>", "write the sample as CSV, to label in a spreadsheet"),
      flag("--import <file>", "add the labels of such a sheet").conflicts([
        "export",
        "collect",
        "run",
        "rubric",
      ]),
      ...sourceFlags,
      ...spendingFlags,
    ],
    example: "tea-evaluate label --size 60\ntea-evaluate label --collect --export ../sample.csv",
    load: () => import("../commands/label.js"),
  }),
];
