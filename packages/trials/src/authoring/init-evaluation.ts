import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UsageError } from "@plumbline/runs";
import { probeConfinement } from "@plumbline/targets";
import { evaluationText, yamlText } from "./evaluation-text.js";
import { KINDS, STARTERS } from "./starters.js";

const MAIN_FILES = ["evaluation.yaml", "evaluation.yml", "evaluation.json"];

export type InitOptions = {
  /** `command` (the default), `http`, `mcp`, `prompt` or `skill`. */
  kind?: string;
  /** The user's own command, URL or path. Without it, a sample target is written too. */
  own?: string;
};

export type Initialized = {
  /** What was written, the evaluation first. */
  files: string[];
  /** Null for a target that starts no process. */
  confined: boolean | null;
  /** What to do before the first run. */
  advice: string[];
};

/**
 * Writes a first evaluation that runs as it is, into a folder or as a YAML file. It overwrites nothing.
 *
 * @example
 * await initEvaluation("evals/support", { kind: "prompt", own: "support.md" });
 */
export async function initEvaluation(
  where: string,
  { kind: named = "command", own }: InitOptions = {},
): Promise<Initialized> {
  const kind = KINDS.find((known) => known === named);
  if (!kind)
    throw new UsageError(`the kind of target is one of ${KINDS.join(", ")}, not "${named}"`);
  const isFile = /\.ya?ml$/i.test(where);
  const folder = isFile ? dirname(where) : where;
  const path = isFile ? where : join(folder, "evaluation.yaml");
  const taken = (isFile ? [path] : MAIN_FILES.map((name) => join(folder, name))).find(existsSync);
  if (taken) throw new UsageError(`${taken} exists already; name another folder with --evaluation`);

  const { target, sample, startsProcess, advice } = STARTERS[kind];
  const confinement = startsProcess ? await probeConfinement(process.env) : undefined;
  const text = evaluationText(target(yamlText(own ?? sample.value)), {
    confinement,
    hasFiles: kind !== "http",
  });
  const samples = Object.entries(own === undefined ? sample.files : {})
    .map(([name, content]) => [join(folder, name), content] as const)
    .filter(([file]) => !existsSync(file));
  const files = new Map([[path, text], ...samples]);
  for (const [file, content] of files) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { flag: "wx" });
  }

  return {
    files: [...files.keys()],
    confined: confinement?.available ?? null,
    advice: [
      advice,
      `Replace the sample ${samples.length > 0 ? "target and cases" : "cases"} in ${path} with your own.`,
      confinement?.available === false && `The target will not be confined: ${confinement.reason}.`,
    ].filter((item) => typeof item === "string"),
  };
}
