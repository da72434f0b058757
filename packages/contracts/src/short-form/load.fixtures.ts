import { join } from "node:path";
import { formatProblem, InputError } from "@plumbline/io";
import { type Files, tempFolder } from "@plumbline/test-support";
import { loadShortForm } from "./load.js";

export async function casesOf(evaluation: string | object, files: Files = {}) {
  const folder = tempFolder({ "evaluation.yaml": evaluation, ...files });
  return (await loadShortForm(join(folder, "evaluation.yaml"))).evaluation.cases;
}

/** Every finding, one a line. */
export async function refusalOf(evaluation: string | object, files: Files = {}) {
  const error = await casesOf(evaluation, files).catch((thrown) => thrown);
  if (error instanceof InputError) return error.problems.map(formatProblem).join("\n");
  throw error instanceof Error ? error : new Error("it loaded");
}
