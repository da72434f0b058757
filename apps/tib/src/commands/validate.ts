import { formatProblem, isFolder } from "@plumbline/io";
import { invalidFileScreen, validatedFolderScreen, validFileScreen } from "@plumbline/reports/tib";
import {
  type DataFolder,
  type FileVerdict,
  findingHints,
  openData,
  validateFile,
  validateFolder,
  validLine,
} from "@plumbline/tib-data";
import { type Context, type Ending, UsageError } from "../handler.js";
import { printLine, tell, withProgress } from "../output.js";

type Flags = { data: string; submission?: string; submissions?: string };

export default async function validate(flags: Flags, context: Context): Promise<Ending> {
  const path = flags.submission ?? flags.submissions;
  if (path === undefined) throw new UsageError("give --submission with a file or a folder");
  const data = await openData(flags.data);
  const isAll = flags.submissions ?? isFolder(path);
  return (isAll ? validateAll : validateOne)(data, path, context);
}

async function validateOne(data: DataFolder, path: string, { json }: Context): Promise<Ending> {
  const result = await validateFile(data, path);
  if (result.status === "invalid") {
    const { problems } = result;
    if (json) printLine({ valid: false, problems });
    tell(...problems.map(formatProblem));
    return { ...invalidFileScreen(problems, { data: data.path, path }), failed: true };
  }
  const hints = findingHints(result);
  const line = { ...validLine(result), ...(json && { hints }) };
  return { line, ...validFileScreen(result, hints, { data: data.path, path }) };
}

async function validateAll(data: DataFolder, path: string, context: Context): Promise<Ending> {
  const { signal, json } = context;
  const onVerdict = ({ line, problems }: FileVerdict): void => {
    if (!json) printLine(line);
    tell(...problems.map(formatProblem));
  };
  const { verdicts, missing } = await withProgress("Validating", (onProgress) =>
    validateFolder(data, path, { signal, onProgress, onVerdict }),
  );
  const valid = verdicts.filter(({ line }) => line.valid).length;
  const counts = { valid, invalid: verdicts.length - valid, missing: missing.length };
  const submissions = verdicts.map(({ line, problems, hints }) => ({ ...line, problems, hints }));
  return {
    line: json ? { ...counts, submissions, missing_tasks: missing } : counts,
    ...validatedFolderScreen(verdicts, counts, { data: data.path, path }),
    failed: counts.invalid > 0,
  };
}
