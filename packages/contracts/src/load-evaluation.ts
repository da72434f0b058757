import { join } from "node:path";
import { locateEvaluation } from "./locate.js";
import type { LoadedEvaluation, Partition } from "./model/index.js";

export type LoadOptions = {
  /** Default: both. Under `development`, nothing in `corpus/held-out/` is opened. */
  partition?: Partition;
  /** A short form then needs no target or cases, which calibration can do without. */
  rubricsOnly?: boolean;
  /** A label file may then be missing or lack a level, as it does before labelling. */
  labelsOptional?: boolean;
};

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
    return loadLongForm(folder, partition, labelsOptional);
  }
  const { loadShortForm } = await import("./short-form/load.js");
  return loadShortForm(join(folder, file), { partition, rubricsOnly, labelsOptional });
}
