import {
  findingsSchemaProblems,
  type LoadedEvaluation,
  loadEvaluation,
  type Partition,
} from "@plumbline/contracts";
import { functionScorers } from "@plumbline/evaluators";
import { InputError, type Problem } from "@plumbline/io";
import { readOwnBaseline } from "@plumbline/runs";
import { reviewTargetFindings } from "../target-findings/review.js";
import { heldOutDrift } from "./held-out-drift.js";

export type CheckedFolder = LoadedEvaluation & { warnings: Problem[] };

/** The faults that `checkFolder` found, with what it would have warned of. */
export class CheckError extends InputError {
  constructor(
    problems: Problem[],
    readonly warnings: Problem[] = [],
  ) {
    super(problems);
  }
}

/**
 * Checks an evaluation and what is stored beside it. Throws an `InputError` with every fault.
 * With `ready`, target findings that are still to be decided, measured or verified are faults too.
 */
export async function checkFolder(
  path: string,
  { partition, ready }: { partition?: Partition; ready?: boolean } = {},
): Promise<CheckedFolder> {
  const withFindingsFile = async (error: unknown): Promise<never> => {
    if (!(error instanceof InputError)) throw error;
    throw new CheckError([...error.problems, ...(await findingsSchemaProblems(path))]);
  };
  const loaded = await loadEvaluation(path, { partition }).catch(withFindingsFile);
  // Loading a script is the only way to find its faults.
  const scorers = await functionScorers(loaded, { env: process.env }).catch(withFindingsFile);
  await Promise.all(scorers.map((scorer) => scorer.close?.()));
  const baseline = await readOwnBaseline(path).catch(withFindingsFile);
  const findings = await reviewTargetFindings(path, loaded, { ready });
  const warnings = [
    ...(loaded.warnings ?? []),
    ...(await heldOutDrift(loaded, baseline)),
    ...findings.warnings,
  ];
  if (findings.problems.length > 0) throw new CheckError(findings.problems, warnings);
  return { ...loaded, warnings };
}
