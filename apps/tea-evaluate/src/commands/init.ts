import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ExitCode, UsageError } from "@plumbline/runs";
import { probeConfinement } from "@plumbline/targets";
import type { Context, Ending } from "../context.js";
import { evaluationText, yamlText } from "../init/evaluation-text.js";
import { KINDS, STARTERS } from "../init/starters.js";

const MAIN_FILES = ["evaluation.yaml", "evaluation.yml", "evaluation.json"];

export default async function init(_flags: unknown, context: Context): Promise<Ending> {
  const { operands, evaluation, terminal, command } = context;
  const [named = "command", own] = operands;
  const kind = KINDS.find((known) => known === named);
  if (!kind)
    throw new UsageError(`the kind of target is one of ${KINDS.join(", ")}, not "${named}"`);
  const isFile = /\.ya?ml$/i.test(evaluation);
  const folder = isFile ? dirname(evaluation) : evaluation;
  const path = isFile ? evaluation : join(folder, "evaluation.yaml");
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

  const items = [
    advice,
    `Replace the sample ${samples.length > 0 ? "target and cases" : "cases"} in ${path} with your own.`,
    confinement?.available === false && `The target will not be confined: ${confinement.reason}.`,
  ];
  terminal.out.closing({
    tone: "good",
    result: "Written",
    summary: [...files.keys()].join(", "),
    items: items.filter((item) => typeof item === "string"),
    next: command("run"),
  });
  const json = { files: [...files.keys()], confined: confinement?.available ?? null };
  return { exitCode: ExitCode.ok, summary: `wrote ${path}`, json };
}
