import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "@plumbline/io";

const NAMES = ["evaluation.json", "evaluation.yaml", "evaluation.yml"];

/** Stands where a file's name would, for an evaluation that is written in code. */
export const IN_CODE = "evaluate()";

/** `folder` is a real, absolute path, and `file` the name of the evaluation's main file in it. */
export type EvaluationPlace = { folder: string; file: string; form: "long" | "short" };

/** Takes a folder, its `evaluation.json`, or a YAML file of any name. */
export async function locateEvaluation(path: string): Promise<EvaluationPlace> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw refusal(path, "no such file or folder");
  const file = stats.isDirectory() ? await mainFileIn(path) : basename(path);
  const folder = await realpath(stats.isDirectory() ? path : dirname(path));
  if (/\.ya?ml$/i.test(file)) return { folder, file, form: "short" };
  if (file === "evaluation.json") return { folder, file, form: "long" };
  throw refusal(path, "is no evaluation: name a folder, its evaluation.json or a .yaml file");
}

/** `tone` for `tone.yaml`, and nothing for a folder or its main file. */
export function evaluationName(path: string): string | undefined {
  const name = /^(.+)\.ya?ml$/i.exec(basename(path))?.[1];
  return name === "evaluation" ? undefined : name;
}

/** The folder of the accepted run, beside the evaluation. */
export function baselineName(path: string): string {
  const name = evaluationName(path);
  return name === undefined ? "baseline" : `${name}.baseline`;
}

async function mainFileIn(folder: string): Promise<string> {
  const found = await Promise.all(NAMES.map((name) => stat(join(folder, name)).catch(() => false)));
  const [file, rival] = NAMES.filter((_, index) => found[index]);
  if (!file)
    throw refusal(
      folder,
      "holds neither evaluation.json nor evaluation.yaml; `tea-evaluate init` writes one",
    );
  if (rival) throw refusal(folder, `holds both ${file} and ${rival}; name the one to use`);
  return file;
}

function refusal(file: string, message: string): InputError {
  return new InputError({ file, rule: "missing-file", message });
}
