import {
  type Command,
  flag,
  integerFlag,
  requiredFlag,
  shardFlag,
  shareFlag,
} from "@plumbline/command-line";
import {
  command,
  evaluationFlag,
  freshFlag,
  mutationFlags,
  partitionFlag,
  reportDirFlag,
  sourceFlags,
  spendingFlags,
} from "./define.js";

const seedFlag = flag("--seed <value>", "for generated inputs (default: the run's ID)");
const shareOfRunFlag = shardFlag("do the ith of n shares; see `tea-evaluate merge`");
const resumeFlag = flag(
  "--resume [id]",
  "finish a run (default: the latest), with its own choices",
).conflicts("dryRun");

export const runningCommands: Command[] = [
  command({
    name: "preflight",
    summary: "show that the target can be measured and each defect applies",
    flags: [evaluationFlag, partitionFlag, ...sourceFlags, seedFlag, reportDirFlag],
    example: "tea-evaluate preflight --evaluation evals/refund",
    load: () => import("../commands/preflight.js"),
  }),
  command({
    name: "run",
    summary: "calibrate the judge, run the trials and give the verdict",
    flags: [
      evaluationFlag,
      flag("--case <ids...>", "only these cases, and no defects"),
      partitionFlag,
      ...sourceFlags,
      seedFlag,
      flag("--before-state", "let a contract's clean control that declares a known defect fail"),
      resumeFlag,
      flag(
        "--reuse-outputs",
        "grade the latest run's outputs again; call no target, plant no defect",
      ).conflicts("resume"),
      flag("--until-decided", "stop calling each variant once its comparison is decided"),
      shareFlag(
        "--margin <share>",
        "or once its difference is shown to be smaller than this, such as 5%",
      ),
      flag("--dry-run", "count the calls and make none"),
      freshFlag,
      ...spendingFlags,
      shareOfRunFlag,
      reportDirFlag,
    ],
    example:
      "tea-evaluate run --evaluation evals/refund\ntea-evaluate run --case at-limit over-limit",
    load: () => import("../commands/run.js"),
  }),
  command({
    name: "mutate",
    summary: "plant defects in prompts, skills or rules, and list those that no case notices",
    operands: "[files...]",
    flags: [
      evaluationFlag,
      integerFlag("--max-mutants <n>", "try a random sample of this many", 1),
      flag("--seed <value>", "for that sample (default: 0)"),
      ...mutationFlags,
      flag("--case <ids...>", "only these cases"),
      partitionFlag,
      ...sourceFlags,
      resumeFlag,
      flag("--dry-run", "count the mutants and calls, and make none"),
      freshFlag,
      ...spendingFlags,
      shareOfRunFlag,
      reportDirFlag,
    ],
    example: "tea-evaluate mutate prompt.md --max-mutants 50 --minimum-score 0.8",
    load: () => import("../commands/mutate.js"),
  }),
  command({
    name: "ci",
    summary: "run the checks that the CI plan puts on one tier",
    flags: [
      evaluationFlag,
      requiredFlag("--tier <name>", "the tier").choices(["pr", "merge", "scheduled", "release"]),
      ...sourceFlags,
      flag("--no-fresh", "let live checks reuse stored answers"),
      ...spendingFlags,
      reportDirFlag,
    ],
    example: "tea-evaluate ci --evaluation evals/refund --tier pr",
    load: () => import("../commands/ci.js"),
  }),
];
