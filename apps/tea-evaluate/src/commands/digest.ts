import { digestFolderFile, loadEvaluation, writeCorpusIndex } from "@plumbline/contracts";
import { calibrationInputs } from "@plumbline/evaluators";
import { ExitCode, UsageError } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";

type DigestFlags = { file?: string; calibrationInputs?: boolean };

export default async function digest(flags: DigestFlags, context: Context): Promise<Ending> {
  const { evaluation, terminal } = context;
  if (flags.calibrationInputs) {
    const inputs = await calibrationInputs(await loadEvaluation(evaluation));
    terminal.out.line(asciiJson(inputs));
    return { exitCode: ExitCode.ok, json: inputs };
  }
  const value =
    flags.file === undefined
      ? await writeCorpusIndex(evaluation)
      : await digestFolderFile(evaluation, flags.file);
  if (value === undefined) {
    throw new UsageError(
      `--file ${flags.file} must name a regular file in the evaluation folder, reached through no link`,
    );
  }
  terminal.out.line(value);
  return { exitCode: ExitCode.ok, json: { digest: value } };
}

/** The terminal rewrites control characters, and a harness must get each response intact. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
