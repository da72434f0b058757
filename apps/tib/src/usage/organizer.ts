import {
  type Command,
  flag,
  inGroup,
  integerFlag,
  numberFlag,
  type Option,
  repeatableFlag,
  requiredFlag,
  shareFlag,
} from "@plumbline/command-line";
import { command, dataFlag, difficultyFlag, selectionFlags } from "./define.js";

const submissionsFlag = requiredFlag("--submissions <dir>", "the submissions folder");
const referencesFlag = flag("--references <file>", "the organizer's references.json");

export const judgeFlags: Option[] = inGroup("The judge:", [
  flag("--base-url <url>", "its API; default: JUDGE_BASE_URL"),
  flag("--model <name>", "default: JUDGE_MODEL"),
  flag("--key-env <name>", "the variable that holds its key; default: JUDGE_API_KEY"),
  repeatableFlag("--header <header>", "for a gateway: 'Authorization: Bearer $TOKEN'"),
  flag("--agent <kind>", "how it is reached; default: openai").choices([
    "openai",
    "openai-responses",
    "anthropic",
    "claude",
    "codex",
    "custom",
  ]),
  flag("--agent-command <cmd>", "your own: a prompt on stdin, a reply on stdout"),
  repeatableFlag("--pass-env <name>", "a variable that a command or CLI may see"),
  numberFlag("--temperature <t>", "default: the model's own"),
  flag("--reasoning-effort <level>", "default: the model's own").choices([
    "none",
    "minimal",
    "low",
    "medium",
    "high",
    "xhigh",
    "max",
  ]),
  flag("--prompts <dir>", "your own blind.txt and quality.txt"),
]);

export const spendingFlags: Option[] = inGroup("Limits and cost:", [
  integerFlag("--concurrency <n>", "requests in flight", 1).default(4),
  integerFlag("--max-requests <n>", "stop after this many; run again to go on", 0),
  integerFlag("--timeout <seconds>", "for each request", 1).default(180),
  integerFlag("--max-retries <n>", "for each request; default: 5", 0),
  integerFlag("--max-input-chars <n>", "for each request", 1).default(800_000),
  integerFlag("--max-output-tokens <n>", "for each reply", 1).default(6000),
  numberFlag("--input-price <usd>", "per million tokens, to show the cost"),
  numberFlag("--output-price <usd>", "per million tokens"),
  numberFlag("--cached-input-price <usd>", "default: the input price"),
  numberFlag("--cache-write-price <usd>", "default: 1.25 times the input price"),
  flag("--fresh", "ask again for everything that the output folder holds"),
]);

export const gateFlags: Option[] = inGroup("The calibration gate:", [
  shareFlag("--minimum-agreement <rate>", "with the labels").default(0.8),
  shareFlag("--minimum-lower-bound <rate>", "of the agreement's 95% interval"),
  shareFlag("--minimum-kappa <kappa>", "agreement beyond chance"),
]);

export const organizerCommands: Command[] = [
  command({
    name: "calibrate",
    summary: "test the blind annotator on documents you have labelled",
    flags: [
      requiredFlag("--labels <file>", "CSV or JSONL: text, inclusion, exclusion, label"),
      flag("--output <dir>", "where the result and the answers go").default("calibration"),
      ...gateFlags,
      ...judgeFlags,
      ...spendingFlags,
    ],
    example:
      "tib calibrate --labels labels.csv \\\n  --base-url http://localhost:8080/v1 --model NAME",
    load: () => import("../commands/calibrate.js"),
  }),
  command({
    name: "judge",
    summary: "have a model relabel a sample blind, then grade",
    flags: [
      dataFlag,
      submissionsFlag,
      requiredFlag("--output <dir>", "the review folder; paid answers are reused"),
      flag("--dry-run", "count and size the requests; send nothing"),
      integerFlag("--audit-documents <n>", "sampled per task, 60 to 2000").default(160),
      flag("--audit-seed <secret>", "default: random; shards share one").env("JUDGE_AUDIT_SEED"),
      flag("--calibration <file>", "labels to pass first; see `tib calibrate`"),
      referencesFlag,
      ...selectionFlags,
      difficultyFlag,
      ...judgeFlags,
      ...spendingFlags,
      ...gateFlags,
    ],
    example:
      "tib judge --data data --submissions submissions --output reviews \\\n  --base-url http://localhost:8080/v1 --model NAME",
    load: () => import("../commands/judge.js"),
  }),
  command({
    name: "evaluate",
    summary: "score every task and write the report, offline",
    flags: [
      dataFlag,
      submissionsFlag,
      flag("--reviews <dir>", "the output of `tib judge`"),
      requiredFlag("--output <file>", "the JSON report; .md and .html go beside it"),
      referencesFlag,
      difficultyFlag,
    ],
    example:
      "tib evaluate --data data --submissions submissions --reviews reviews \\\n  --output report.json",
    load: () => import("../commands/evaluate.js"),
  }),
  command({
    name: "compare",
    summary: "say whether two reports differ by more than noise",
    operands: "<a> <b>",
    flags: [
      repeatableFlag("--repeat-a <report>", "another run of agent A, to average"),
      repeatableFlag("--repeat-b <report>", "another run of agent B, to average"),
    ],
    example: "tib compare new/report.json old/report.json",
    load: () => import("../commands/compare.js"),
  }),
  command({
    name: "leaderboard",
    summary: "rank reports, each given as REPORT or NAME=REPORT",
    operands: "<reports...>",
    flags: [flag("--output <path>", "where to write, less .html and .md").default("leaderboard")],
    example: "tib leaderboard agents/*/report.json baseline=old/report.json",
    load: () => import("../commands/leaderboard.js"),
  }),
  command({
    name: "merge",
    summary: "join the shards of `tib run` or of `tib judge`",
    operands: "<shards...>",
    flags: [
      requiredFlag("--output <dir>", "the joined folder"),
      flag("--data <dir>", "the data folder; needed for submissions"),
    ],
    example: "tib merge reviews-1 reviews-2 --output reviews",
    load: () => import("../commands/merge.js"),
  }),
];
