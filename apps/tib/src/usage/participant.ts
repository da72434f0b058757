import {
  type Command,
  flag,
  integerFlag,
  repeatableFlag,
  requiredFlag,
} from "@plumbline/command-line";
import { command, dataFlag, difficultyFlag, selectionFlags } from "./define.js";

export const participantCommands: Command[] = [
  command({
    name: "run",
    summary: "run an agent on each task and keep its valid submissions",
    flags: [
      dataFlag,
      requiredFlag("--command <cmd>", "the agent: a task on stdin, a submission on stdout"),
      requiredFlag("--output <dir>", "the submissions folder; finished tasks are reused"),
      flag("--complete", "the agent prints drafts; see `tib complete`"),
      flag("--track <track>", "whether the agent gets the unlabeled pool")
        .choices(["task_only", "unlabeled_pool"])
        .default("task_only"),
      integerFlag("--timeout <seconds>", "for each task", 1).default(900),
      integerFlag("--concurrency <n>", "agents at once", 1).default(1),
      flag("--key-env <name>", "another variable holding the judge's key, to withhold"),
      repeatableFlag("--confine <dir>", "sandbox the agent, which then reads only this folder"),
      repeatableFlag("--network <host>", "a host or host:port that a confined agent may reach"),
      repeatableFlag("--env <name>", "a credential's variable that a confined agent may have"),
      ...selectionFlags,
      difficultyFlag,
    ],
    example: 'tib run --data data --command "python3 agent.py" --output submissions',
    load: () => import("../commands/run.js"),
  }),
  command({
    name: "complete",
    summary: "work out a draft's statistics and offsets",
    flags: [
      dataFlag,
      requiredFlag("--draft <file>", "labels and quoted text; - reads stdin"),
      flag("--output <file>", "where to write the submission; default: stdout"),
    ],
    example: "tib complete --data data --draft draft.json --output submissions/by_plan.json",
    load: () => import("../commands/complete.js"),
  }),
  command({
    name: "validate",
    summary: "list every fault in a submission or a folder of them",
    flags: [
      dataFlag,
      flag("--submission <path>", "a submission file, or a folder of them"),
      flag("--submissions <dir>", "a folder of submissions").conflicts("submission"),
      difficultyFlag,
    ],
    example: "tib validate --data data --submission submissions",
    load: () => import("../commands/validate.js"),
  }),
];
