import {
  FINDINGS_RULE,
  type FindingSubjects,
  loadEvaluation,
  type Partition,
  type ProbeResult,
  readFindingSubjects,
} from "@plumbline/contracts";
import { InputError } from "@plumbline/io";
import { UsageError } from "../errors.js";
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
  const id = options.id ?? (await runs.newest(({ outcome }) => outcome !== undefined));
  if (id === undefined)
    throw new UsageError("no run of this evaluation has ended; make one with `tea-evaluate run`");
  const cited = await runs.open(id);
  if (cited.status === "refused")
    throw new InputError({ file: "runs", rule: FINDINGS_RULE, message: cited.reason });
  if (cited.status !== "found") throw new UsageError(cited.reason);

  const { evidence: shown } = cited;
  return {
    run: id,
    score: shown.scoreId,
    candidates: candidatesOf(shown, subjects),
    ...(options.outcomes && {
      partition: shown.run.manifest.partition,
      outcomes: shown.scoreId === null ? [] : outcomesOf(shown, subjects),
    }),
  };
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
