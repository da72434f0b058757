import { type Command, flag, requiredFlag } from "@plumbline/command-line";
import { columnFlags } from "./corpus.js";
import { command, dataFlag } from "./define.js";

export const dataCommands: Command[] = [
  command({
    name: "download",
    summary: "fetch and verify the benchmark's data",
    flags: [
      requiredFlag("--output <dir>", "where to put it; an earlier download is continued"),
      flag("--with-learning", "also fetch the unlabeled pool"),
      flag("--organizer", "fetch the organizer's references instead"),
      flag("--revision <rev>", "a commit, branch or tag in place of the pinned one"),
      flag("--lock <file>", "a lock file in place of the built-in pins"),
    ],
    example:
      "tib download --output data\nHF_ENDPOINT names a mirror, and HF_TOKEN or `hf auth login` gives a token.",
    load: () => import("../commands/download.js"),
  }),
  command({
    name: "pack",
    summary: "make a data folder of your own corpus and questions",
    flags: [
      requiredFlag("--corpus <file>", "CSV, JSONL, Parquet or xlsx, a document on each row"),
      requiredFlag("--questions <file>", "a table with the columns question and kind"),
      requiredFlag("--output <dir>", "the data folder to make"),
      flag("--name <name>", "the data set's name in reports").default("custom"),
      ...columnFlags,
    ],
    example: "tib pack --corpus tickets.csv --questions questions.csv --output data",
    load: () => import("../commands/pack.js"),
  }),
  command({
    name: "verify",
    summary: "check a data folder's checksums and corpora",
    flags: [dataFlag, flag("--with-learning", "check the unlabeled pool too")],
    example: "tib verify --data data",
    load: () => import("../commands/verify.js"),
  }),
];
