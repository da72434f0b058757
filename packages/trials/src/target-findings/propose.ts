import {
  FINDINGS_RULE,
  type FindingSubjects,
  loadEvaluation,
  type Partition,
  type ProbeResult,
  readFindingSubjects,
} from "@plumbline/contracts";
import { InputError, type Problem } from "@plumbline/io";
import { type Manifest, UsageError } from "@plumbline/runs";
import { type Candidate, candidatesOf } from "./candidates.js";
import { CitedRuns } from "./cited-runs.js";
import type { RunEvidence } from "./run-evidence.js";

/** What a measurement copies, as the `before` or the `after` of a probe. */
export type MeasuredOutcome = { probe: string; case?: string; outcome: ProbeResult };

export type Proposal = {
  run: string;
  /** Null for a run without a score. */
  score: string | null;
  candidates: Candidate[];
  partition?: Partition;
  outcomes?: MeasuredOutcome[];
  /** Where the run left cases or trials out, so that having no candidate says little. */
  warnings?: Problem[];
};

/**
 * The failures of a run that may be the target's, by default of the newest run that has ended.
 * With `outcomes`, also all that a measurement needs of the run. It writes nothing.
 */
export async function proposeTargetFindings(
  path: string,
  options: { id?: string; outcomes?: boolean } = {},
): Promise<Proposal> {
  const loaded = await loadEvaluation(path, { labelsOptional: true });
  const subjects = await readFindingSubjects(loaded);
  const runs = new CitedRuns(path, loaded);
  const id = options.id ?? (await newestEnded(runs, subjects));
  if (id === undefined)
    throw new UsageError("no run of this evaluation has ended; make one with `tea-evaluate run`");
  const cited = await runs.open(id);
  if (cited.status === "refused")
    throw new InputError({ file: "runs", rule: FINDINGS_RULE, message: cited.reason });
  if (cited.status !== "found") throw new UsageError(cited.reason);

  const { evidence: shown } = cited;
  const partial = whyPartial(shown.run.manifest);
  const message = `run ${id} ${partial}, so the target may have other failures; name another with --run`;
  return {
    run: id,
    score: shown.scoreId,
    candidates: candidatesOf(shown, subjects),
    ...(options.outcomes && {
      partition: shown.run.manifest.partition,
      outcomes: shown.scoreId === null ? [] : outcomesOf(shown, subjects),
    }),
    ...(partial && { warnings: [{ file: "runs", rule: FINDINGS_RULE, message }] }),
  };
}

/** A later preflight counts only if it shows a failure, since it tries less than a run does. */
async function newestEnded(
  runs: CitedRuns,
  subjects: FindingSubjects,
): Promise<string | undefined> {
  const hasEnded = ({ outcome }: Manifest): boolean => outcome !== undefined;
  const run = await runs.newest(hasEnded);
  const preflight = await runs.newest(hasEnded, "preflight");
  if (preflight === undefined || preflight < (run ?? "")) return run;
  const cited = await runs.open(preflight);
  const showsFailure =
    cited.status === "found" && candidatesOf(cited.evidence, subjects).length > 0;
  return showsFailure ? preflight : run;
}

function whyPartial({ outcome, caseIds, shard }: Manifest): string | undefined {
  if (outcome?.status !== "finished") return "did not finish its trials";
  if (shard) return "is one shard";
  return caseIds && "ran only some cases";
}

function outcomesOf(shown: RunEvidence, subjects: FindingSubjects): MeasuredOutcome[] {
  return [...subjects.probes].flatMap(([probe, { heldOut, isCleanControl }]) => {
    const isByCase = subjects.namesCases && isCleanControl && !heldOut;
    const cited: Omit<MeasuredOutcome, "outcome">[] = isByCase
      ? shown.casesOf(probe).map(({ caseId }) => ({ probe, case: caseId }))
      : [{ probe }];
    return cited.flatMap((one) => {
      const outcome = shown.resultOf(probe, one.case);
      return outcome ? { ...one, outcome } : [];
    });
  });
}
