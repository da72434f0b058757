import { allLabels, type Criterion } from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { UsageError } from "@plumbline/runs";
import { drawSample, findOutputsFolder } from "@plumbline/trials";
import type { Workbench } from "../workbench.js";

/** How many outputs of the latest run are left to label, where its cases give fewer than `wanted`. */
export async function fewerLeft(
  { evaluation, runs }: Workbench,
  criterion: Criterion,
  wanted: number,
): Promise<{ left: number; cases: number } | undefined> {
  const folder = await findOutputsFolder(evaluation);
  if (!folder) return undefined;
  try {
    const run = await runs.read(folder);
    const { length: cases } = run.evaluation.cases;
    const sample = drawSample(run, [criterion], allLabels(criterion).length + wanted);
    const left = count(sample, ({ level }) => level === undefined);
    // `label --collect` tries only as many cases as it was asked for.
    const isAll =
      run.manifest.command === "run" ||
      new Set(run.results.map(({ caseId }) => caseId)).size >= cases;
    return isAll && left < wanted ? { left, cases } : undefined;
  } catch (error) {
    // The Label screen says what is wrong with the run.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
