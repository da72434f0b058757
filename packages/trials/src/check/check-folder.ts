import { type LoadedEvaluation, loadEvaluation, type Partition } from "@plumbline/contracts";
import type { Problem } from "@plumbline/io";
import { readOwnBaseline } from "../baseline/baseline.js";
import { heldOutDrift } from "./held-out-drift.js";

export type CheckedFolder = LoadedEvaluation & { warnings: Problem[] };

/** Checks an evaluation and what is stored beside it. Throws an `InputError` with every finding. */
export async function checkFolder(
  path: string,
  { partition }: { partition?: Partition } = {},
): Promise<CheckedFolder> {
  const loaded = await loadEvaluation(path, { partition });
  const baseline = await readOwnBaseline(path);
  const warnings = [...(loaded.warnings ?? []), ...(await heldOutDrift(loaded, baseline))];
  return { ...loaded, warnings };
}
