import { statSync } from "node:fs";
import { dirname } from "node:path";
import { plural } from "@plumbline/display";
import { formatProblem, type Problem } from "@plumbline/io";
import {
  type DataFolder,
  type FileVerdict,
  findingHints,
  type Hint,
  openData,
  validateFile,
  validateFolder,
  validLine,
} from "@plumbline/tib-data";
import { ExitCode, UsageError } from "../exit-code.js";
import { withHints } from "../hints.js";
import { judgeNext } from "../next-step.js";
import { printLine, tell, terminal, tibCommand, withProgress } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = { data: string; submission?: string; submissions?: string; json?: boolean };

/** Statistics and offsets, which `tib complete` works out. */
const COMPUTABLE = ["N1", "N2", "E3"];

export default async function validate(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const path = flags.submission ?? flags.submissions;
  if (path === undefined) throw new UsageError("give --submission with a file or a folder");
  const data = await openData(flags.data);
  const isFolder = flags.submissions ?? statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? validateAll(data, path, flags, signal) : validateOne(data, path, flags);
}

async function validateOne(data: DataFolder, file: string, { json }: Flags): Promise<ExitCode> {
  const result = await validateFile(data, file);
  if (result.status === "invalid") {
    const { problems } = result;
    if (json) printLine({ valid: false, problems });
    tell(...problems.map(formatProblem));
    return closeInvalid(plural(problems.length, "fault"), problems, data, file);
  }
  const hints = findingHints(result);
  printLine({ ...validLine(result), ...(json && { hints }) });
  return closeValid(plural(result.findings.length, "finding"), hints, data, dirname(file));
}

async function validateAll(
  data: DataFolder,
  folder: string,
  { json }: Flags,
  signal: AbortSignal,
): Promise<ExitCode> {
  const onVerdict = ({ line, problems }: FileVerdict): void => {
    if (!json) printLine(line);
    tell(...problems.map(formatProblem));
  };
  const { verdicts, missing } = await withProgress("Validating", (onProgress) =>
    validateFolder(data, folder, { signal, onProgress, onVerdict }),
  );
  const valid = verdicts.filter(({ line }) => line.valid).length;
  const counts = { valid, invalid: verdicts.length - valid, missing: missing.length };
  const submissions = verdicts.map(({ line, problems, hints }) => ({ ...line, problems, hints }));
  printLine(json ? { ...counts, submissions, missing_tasks: missing } : counts);

  const summary = `${valid} valid, ${counts.invalid} invalid, ${missing.length} missing`;
  const problems = verdicts.flatMap((verdict) => verdict.problems);
  const hints = verdicts.flatMap((verdict) => verdict.hints);
  return problems.length === 0
    ? closeValid(summary, hints, data, folder)
    : closeInvalid(summary, problems, data, folder);
}

function closeValid(summary: string, hints: Hint[], data: DataFolder, folder: string): ExitCode {
  const next = judgeNext(data.path, folder);
  terminal.err.closing(withHints({ tone: "good", result: "VALID", summary, next }, hints));
  return ExitCode.ok;
}

function closeInvalid(
  summary: string,
  problems: Problem[],
  data: DataFolder,
  path: string,
): ExitCode {
  const draft = problems.find(({ rule = "" }) => COMPUTABLE.includes(rule))?.file;
  const next = draft
    ? tibCommand("complete", "--data", data.path, "--draft", draft, "--output", draft)
    : tibCommand("validate", "--data", data.path, "--submission", path);
  terminal.err.closing({ tone: "bad", result: "INVALID", summary, next });
  return ExitCode.failed;
}
