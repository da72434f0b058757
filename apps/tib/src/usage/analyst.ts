import {
  type Command,
  flag,
  inGroup,
  integerFlag,
  numberFlag,
  type Option,
  requiredFlag,
} from "@plumbline/command-line";
import type { ConditionWord } from "../conditions.js";
import { columnFlags, whereFlag } from "./corpus.js";
import { command } from "./define.js";
import { gateFlags, judgeFlags, spendingFlags } from "./organizer.js";

function conditionFlag(name: ConditionWord["flag"], description: string): Option {
  const option = flag(`--${name} <text>`, description).argParser(
    (text, earlier: ConditionWord[] = []) => [...earlier, { flag: name, text }],
  );
  return Object.assign(option, { attributeName: () => "conditionWords" });
}

const corpusFlag = requiredFlag("--corpus <file>", "CSV, JSONL, xlsx or Parquet, a document a row");

const groupingFlags = [
  flag("--before <date>", "compare the documents from this day on with earlier ones").conflicts(
    "by",
  ),
  whereFlag,
  flag("--within <column>", "also compare within each value of this column"),
];

const samplingFlags = [
  integerFlag("--sample <n>", "documents for each group; default: 400", 1),
  numberFlag("--margin <points>", "sample enough for this precision, such as 5").conflicts(
    "sample",
  ),
  flag("--all", "read every document").conflicts(["sample", "margin"]),
  flag("--seed <text>", "draws another sample"),
  flag("--dry-run", "count and price the unpaid requests; send nothing"),
];

const readingFlags = inGroup(
  "Reading the corpus:",
  columnFlags.map((one) => Object.create(one)),
);

export const analystCommands: Command[] = [
  command({
    name: "check",
    summary: "measure whether one group reports something more often",
    flags: [
      corpusFlag,
      conditionFlag("condition", "what counts, as a sentence; repeatable (required)"),
      conditionFlag("exclude", "what does not count for the --condition before it"),
      flag("--by <column...>", "a column, or month, quarter or year; then any values to compare"),
      ...groupingFlags,
      flag("--output <dir>", "for the report; labels paid for there are reused").default(
        "tib-check",
      ),
      flag("--reuse <dir>", "another output folder, whose paid labels serve too"),
      ...samplingFlags,
      integerFlag("--preview <n>", "label only n documents, show examples and stop", 1),
      flag("--calibration <file>", "your labels, to gate the model and correct the rates"),
      ...readingFlags,
      ...judgeFlags,
      ...spendingFlags,
      ...gateFlags,
    ],
    example:
      'tib check --corpus tickets.csv --condition "The author reports a late fee." \\\n  --by plan Basic Pro --output late-fees',
    load: () => import("../commands/check.js"),
  }),
  command({
    name: "discover",
    summary: "find what two groups report differently, and measure it",
    flags: [
      corpusFlag,
      flag("--by <column...>", "a column, or month, quarter or year; then two values to compare"),
      ...groupingFlags,
      flag("--output <dir>", "for the report; what was paid for there is reused").default(
        "tib-discover",
      ),
      ...samplingFlags,
      ...readingFlags,
      ...judgeFlags,
      ...spendingFlags,
    ],
    example: "tib discover --corpus tickets.csv --by plan Basic Pro --output differences",
    load: () => import("../commands/discover.js"),
  }),
];
