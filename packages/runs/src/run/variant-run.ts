import {
  asVariant,
  type Case,
  CLEAN_ARM_ID,
  type Evaluation,
  type Trial,
} from "@plumbline/contracts";
import { testedAs } from "../store/manifest.js";
import type { Run } from "./stored-run.js";

/** A run as if a further variant had been its only target, and not yet scored. */
export function variantRun(run: Run, variantId: string | undefined): Run {
  if (variantId === undefined) return run;
  const { manifest, variantTrials } = run;
  const evaluation = asVariant(run.evaluation, variantId);
  const trials = evaluation.cases.flatMap((one) => trialsUnder(evaluation, one, variantId));
  return {
    ...run,
    evaluation,
    manifest: { ...manifest, ...testedAs(manifest, variantId) },
    results: trials.flatMap((trial) => variantTrials?.result(trial) ?? []),
    confirmations: undefined,
    score: undefined,
  };
}

/** A case's trials under one variant. */
export function trialsUnder(
  { trials }: Pick<Evaluation, "trials">,
  { id: caseId }: Pick<Case, "id">,
  variantId: string | undefined,
): Trial[] {
  return Array.from({ length: trials }, (_, at) => ({
    variantId,
    armId: CLEAN_ARM_ID,
    caseId,
    index: at + 1,
  }));
}

/** The first variant's trial that this one is held against. */
export function counterpartOf({ armId, caseId, index }: Trial): Trial {
  return { armId, caseId, index };
}
