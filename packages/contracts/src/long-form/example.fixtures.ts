import { InputError, type Problem } from "@plumbline/io";
import { type Edits, exampleWith } from "@plumbline/test-support/long-form";
import { type Evaluation, type LoadOptions, loadEvaluation } from "../index.js";

export async function load(...edits: Edits[]): Promise<Evaluation> {
  return (await loadEvaluation(exampleWith(...edits))).evaluation;
}

export async function contractOf(...edits: Edits[]) {
  return (await load(...edits)).contract;
}

export async function problemsIn(
  folder: string,
  options?: LoadOptions,
): Promise<readonly Problem[]> {
  try {
    await loadEvaluation(folder, options);
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

export async function rulesBrokenBy(...edits: Edits[]): Promise<(string | undefined)[]> {
  return [...new Set((await problemsIn(exampleWith(...edits))).map(({ rule }) => rule))];
}
