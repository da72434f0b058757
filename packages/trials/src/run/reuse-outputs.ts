import {
  asVariant,
  type Evaluation,
  type LoadedEvaluation,
  profileOf,
  variantIdsOf,
  withoutDefects,
} from "@plumbline/contracts";
import { formatList } from "@plumbline/display";
import { cleanArmOf, latestRunOf, trialKey, triesEveryCase, UsageError } from "@plumbline/runs";
import { planTrials, trialsOn } from "../execution/plan.js";
import type { RunOptions } from "../lifecycle/options.js";
import type { Output } from "./earlier-outputs.js";

/** The ID of the latest run that called the target on all its cases, or nothing where outputs are recorded. */
export async function findRunToReuse({
  evaluation,
  location,
}: LoadedEvaluation): Promise<string | undefined> {
  const variants = variantIdsOf(evaluation).map((id) => asVariant(evaluation, id));
  if (variants.every((one) => cleanArmOf(one)?.source.kind === "canned")) return undefined;
  if (!judgesStoredOutputs(evaluation))
    throw new UsageError("this evaluator does not judge stored outputs; leave --reuse-outputs off");
  const found = await latestRunOf(
    { folder: location.folder, name: evaluation.name },
    { commands: ["run", "label"] },
    (one) => one.stage === "trials" && !one.outputsOf && !one.shard && triesEveryCase(one),
  );
  if (found) return found.manifest.invocationId;
  throw new UsageError("no earlier run has outputs to reuse; run once without --reuse-outputs");
}

export function judgesStoredOutputs(evaluation: Evaluation): boolean {
  const { importsTrials, exploration } = profileOf(evaluation);
  return !importsTrials && !exploration;
}

/** The unchanged target alone. A defect's trials stop at its catch, which other checks may move. */
export function onlyUnchanged(loaded: LoadedEvaluation): LoadedEvaluation {
  const evaluation = withoutDefects(loaded.evaluation);
  const preflight = { legs: [], checks: [] };
  const contract = evaluation.contract && { ...evaluation.contract, preflight };
  return { ...loaded, evaluation: { ...evaluation, contract } };
}

/** The outputs of the planned trials. Refuses a run that would have to call the target for any. */
export function outputsToReuse(
  evaluation: Evaluation,
  stored: readonly Output[],
  { shard, outputsOf }: RunOptions,
): Output[] {
  const outputs = new Map(stored.map((output) => [trialKey(output), output]));
  const { cases, arms } = planTrials(evaluation, shard);
  const called = arms.filter(({ arm }) => arm.source.kind !== "canned");
  const planned = cases.flatMap((one) => trialsOn(called, one));
  const lacking = planned.filter((one) => !outputs.has(trialKey(one))).map(({ caseId }) => caseId);
  if (lacking.length === 0) return planned.flatMap((trial) => outputs.get(trialKey(trial)) ?? []);
  throw new UsageError(
    `run ${outputsOf} has no outputs to reuse for ${formatList([...new Set(lacking)], 5)}: ` +
      "the input, `read` or the number of trials is new, the call could not run, or a check reads a redacted secret. " +
      "Run without --reuse-outputs, or name the other cases with --case",
  );
}
