import { isDeepStrictEqual } from "node:util";
import {
  citedName,
  coveredBy,
  type FindingEvidence,
  type FindingSubjects,
  type Measurement,
  type Partition,
  type ProbeResult,
  withoutLabels,
} from "@plumbline/contracts";
import { targetDifferences } from "@plumbline/runs";
import { passes, type RunEvidence } from "./run-evidence.js";

type Cited = Pick<FindingEvidence, "case"> & { probe: string };

export function partitionMismatch(
  partition: Partition,
  { id, run: { manifest } }: RunEvidence,
  subjects: FindingSubjects,
): string | undefined {
  const ran = coveredBy(manifest.partition, subjects);
  if (coveredBy(partition, subjects).every((one) => ran.includes(one))) return undefined;
  return `run ${id} is of the ${manifest.partition} partition, not of ${partition}`;
}

/** Why a scored run cannot show what a fix did to the target as a whole. */
export function whyNoAfterRun({ id, run: { manifest }, score }: RunEvidence): string | undefined {
  if (manifest.untilDecided) return `run ${id} could stop early; measure without --until-decided`;
  if (manifest.caseIds) return `run ${id} ran only some cases; measure without --case`;
  if (manifest.outputsOf)
    return `run ${id} graded an earlier run's outputs; measure without --reuse-outputs`;
  if (score.verdict === "Invalid")
    return `run ${id} is Invalid, so it measures nothing; score its open trials with \`run --resume\`, or run again`;
  return undefined;
}

/** A probe or a case that came with the fix has no result before it. */
export function resultMismatch(
  measured: Measurement["probes"][number],
  written: ProbeResult | null,
  shown: RunEvidence,
): string | undefined {
  const actual = shown.resultOf(measured.probe, measured.case) ?? null;
  if (isDeepStrictEqual(written, actual)) return undefined;
  return actual
    ? `must be what run ${shown.id} gives: ${JSON.stringify(actual)}`
    : `run ${shown.id} has no trial of ${citedName(measured)}`;
}

/** Where a true measurement still does not show that the fix worked. */
export function doubtAbout(
  cited: Cited,
  after: RunEvidence,
  before: RunEvidence | undefined,
): string | undefined {
  const name = citedName(cited);
  if (!after.resultOf(cited.probe, cited.case)?.votes.every(passes))
    return `${name} does not pass every trial of the after run`;
  if (!before) return undefined;
  if (!isDeepStrictEqual(demandsOf(cited, before), demandsOf(cited, after)))
    return `what ${name} sends or expects changed between the runs, so the fix may not be why it passes`;
  const [one, other] = [before.run, after.run];
  const isSame =
    targetDifferences(one.manifest, other.manifest).length === 0 &&
    isDeepStrictEqual(one.evaluation.targets, other.evaluation.targets) &&
    isDeepStrictEqual(one.evaluation.arms, other.evaluation.arms);
  return isSame
    ? `both runs tested the same files and settings; unless a service changed, ${name} passes by chance`
    : undefined;
}

function demandsOf(cited: Cited, shown: RunEvidence): unknown {
  const { trials, criteria, cases } = shown.run.evaluation;
  const counted = shown.probe(cited.probe)?.expectationIds;
  const counts = (id: string): boolean => counted?.includes(id) ?? true;
  return [
    trials,
    criteria.filter(({ key }) => counts(key)).map(withoutLabels),
    (cited.case === undefined ? cases : [shown.case(cited.case)]).map((one) => [
      one?.steps,
      one?.expectations.filter(({ id }) => counts(id)),
    ]),
  ];
}
