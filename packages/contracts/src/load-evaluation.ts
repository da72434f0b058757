import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@plumbline/io";
import type { LoadOptions } from "./load-options.js";
import { IN_CODE, locateEvaluation } from "./locate.js";
import { probesToFileUnder } from "./long-form/compile.js";
import { profileOf } from "./model/evaluator-profile.js";
import type { LoadedEvaluation } from "./model/index.js";

/**
 * Reads and checks an evaluation, given its folder or its main file. It starts no target.
 * Throws one `InputError` that holds every finding, with files named relative to the folder.
 */
export async function loadEvaluation(
  path: string,
  { partition = "both", rubricsOnly, labelsOptional = false }: LoadOptions = {},
): Promise<LoadedEvaluation> {
  const { folder, file, form } = await locateEvaluation(path);
  if (form === "long") {
    const { loadLongForm } = await import("./long-form/load.js");
    return loadLongForm(folder, partition, labelsOptional).then(forHarness);
  }
  const { loadShortForm } = await import("./short-form/load.js");
  return loadShortForm(join(folder, file), { partition, rubricsOnly, labelsOptional }).then(
    forHarness,
  );
}

export type CodeOptions = LoadOptions & {
  /** Where paths start. Default: the current folder. */
  folder?: string;
  /** A short form or its folder, in place of `folder`. It gives the keys that the object lacks. */
  file?: string;
  /** Names the state of the evaluation's functions. */
  version?: string;
  /** The caller's own keys, to suggest for a misspelt one. */
  otherKeys?: string[];
};

/**
 * `loadEvaluation` for an object with the keys of `evaluation.yaml`, whose target and checks may be
 * functions. A fault names its place, as `cases[2].expect[0]`.
 */
export async function loadFromCode(
  keys: object,
  { folder = ".", file, version, otherKeys = [], ...options }: CodeOptions = {},
): Promise<LoadedEvaluation> {
  const { loadShortForm } = await import("./short-form/load.js");
  const base = file === undefined ? undefined : await locateEvaluation(file);
  if (base?.form === "long") {
    const message = `is a long form, whose keys cannot be replaced; remove ${Object.keys(keys).join(", ")}`;
    throw new InputError({ file: base.file, message });
  }
  const path = join(base?.folder ?? (await realpath(folder)), base?.file ?? IN_CODE);
  return {
    ...forHarness(await loadShortForm(path, options, { keys, otherKeys })),
    code: { version },
  };
}

/** Tells a harness which sets of records it must hand in. */
function forHarness(loaded: LoadedEvaluation): LoadedEvaluation {
  const { evaluation } = loaded;
  if (!profileOf(evaluation).importsTrials) return loaded;
  return { ...loaded, evaluation: { ...evaluation, probes: probesToFileUnder(evaluation) } };
}
