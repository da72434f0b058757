import {
  type Command,
  defineCommand,
  flag,
  integerFlag,
  type Option,
  shareFlag,
  type Usage,
} from "@plumbline/command-line";
import type { Handler } from "../context.js";

export function command<Flags>(usage: Usage<Handler<Flags>>): Command {
  return defineCommand<Handler<Flags>>(usage, () => import("../execute.js"));
}

export const evaluationFlag: Option = flag(
  "--evaluation <path>",
  "the evaluation's folder or file (default: this folder)",
);

export const runFlag: Option = flag("--run <id>", "a run's ID (default: the latest)");

export const partitionFlag: Option = flag(
  "--partition <name>",
  "only this partition's cases and defects",
).choices(["development", "held-out"]);

export const sourceFlags: Option[] = [
  flag("--from-working-tree", "test uncommitted changes too").conflicts("fromHead"),
  flag("--from-head", "test the last commit, leaving uncommitted changes out"),
];

export const spendingFlags: Option[] = [
  integerFlag("--concurrency <n>", "trials and requests in flight (default: 4)", 1),
  integerFlag("--max-requests <n>", "stop, resumably, after this many model requests", 0),
];

export const freshFlag: Option = flag(
  "--fresh",
  "ask models again instead of reusing stored answers",
);

export const reportDirFlag: Option = flag(
  "--report-dir <dir>",
  "copy report.html, junit.xml and summary.md here, for CI",
).conflicts("dryRun");

export const mutationFlags: Option[] = [
  shareFlag("--minimum-score <share>", "exit 11 below this mutation score, such as 0.8 or 80%"),
  flag("--print-defects", "print surviving mutants as `defects` entries to paste"),
];
