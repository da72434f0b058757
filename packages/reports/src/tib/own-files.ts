import { existsSync } from "node:fs";
import { InputError, type Problem, readText } from "@plumbline/io";

type OwnFile = { file: string; isOurs(text: string): boolean };

/** Throws if any of the files exists and is not an earlier `kind`, such as "report". */
export async function checkReplaceable(kind: string, files: readonly OwnFile[]): Promise<void> {
  const message = `exists and is not an earlier ${kind}; move it, or choose another --output`;
  const problems: Problem[] = [];
  for (const { file, isOurs } of files) {
    if (existsSync(file) && !isOurs(await readText(file).catch(() => ""))) {
      problems.push({ file, message });
    }
  }
  if (problems.length > 0) throw new InputError(problems);
}
