import { type Faults, repeated } from "../faults.js";
import { breach, unknownProbe } from "./rules.js";
import type { FindingEvidence, Measurement, TargetFinding } from "./schema.js";
import { coveredBy, type FindingSubjects, partitionOf } from "./subjects.js";

const MEASUREMENT = "disposition.measurement";

export function measurementOf({ disposition }: TargetFinding): Measurement | undefined {
  return disposition.decision === "this-pr" ? disposition.measurement : undefined;
}

/** The pair of runs in which a probe was measured. */
export function runsMeasuring(
  probeId: string,
  { partitions }: Measurement,
  { probes }: FindingSubjects,
): Measurement["partitions"][number] | undefined {
  const probe = probes.get(probeId);
  return probe && partitions.find((one) => ["both", partitionOf(probe)].includes(one.partition));
}

/** What can be told of a measurement without its runs. Places are within the finding. */
export function* measurementFaults(finding: TargetFinding, subjects: FindingSubjects): Faults {
  const measurement = measurementOf(finding);
  if (!measurement) return;
  yield* partitionFaults(measurement, finding.evidence, subjects);
  yield* probeFaults(measurement, finding.evidence, subjects);
}

/** The fixes of a pull request are measured together: one could undo another. */
export function* sharedRunFaults(findings: TargetFinding[], subjects: FindingSubjects): Faults {
  const measured = findings.flatMap((finding, index) =>
    (measurementOf(finding)?.partitions ?? []).map(({ partition, after }, position) => ({
      by: finding.id,
      run: after.run,
      covers: coveredBy(partition, subjects),
      place: `findings[${index}].${MEASUREMENT}.partitions[${position}].after`,
    })),
  );
  for (const partition of coveredBy("both", subjects)) {
    const [first, ...others] = measured.filter(({ covers }) => covers.includes(partition));
    const message = `${first?.by} measures the ${partition} partition with ${first?.run}; all this-pr findings share one after run`;
    yield* others.flatMap(({ run, place }) => (run === first?.run ? [] : breach(place, message)));
  }
  const afterRuns = new Set<string | undefined>(measured.map(({ run }) => run));
  for (const [index, { evidence, disposition }] of findings.entries()) {
    if (disposition.decision !== "this-pr" || !afterRuns.has(evidence.run)) continue;
    yield breach(
      `findings[${index}].disposition`,
      "the finding comes from the run that measured the fixes, so it cannot be this-pr; undo its cause, or decide new-pr",
    );
  }
}

function* partitionFaults(
  measurement: Measurement,
  { run, score, probe = "" }: FindingEvidence,
  subjects: FindingSubjects,
): Faults {
  const place = `${MEASUREMENT}.partitions`;
  const covered = measurement.partitions.flatMap((one) => coveredBy(one.partition, subjects));
  for (const partition of repeated(covered))
    yield breach(place, `measures the ${partition} partition twice`);
  for (const partition of coveredBy("both", subjects).filter((one) => !covered.includes(one)))
    yield breach(place, `does not measure the ${partition} partition`);

  const ofEvidence = score && runsMeasuring(probe, measurement, subjects);
  for (const [index, entry] of measurement.partitions.entries()) {
    const { partition, before, after } = entry;
    if (coveredBy(partition, subjects).length === 0)
      yield breach(`${place}[${index}]`, `the evaluation has no ${partition} partition`);
    if (entry === ofEvidence && (before?.run !== run || before?.score !== score))
      yield breach(
        `${place}[${index}].before`,
        `must be the run and score of the evidence, ${run}`,
      );
    // An ID starts with its run's time.
    const later = [before?.run, run].find((other) => other !== undefined && other >= after.run);
    if (later)
      yield breach(`${place}[${index}].after`, `must be a later run than ${later}, with the fix`);
  }
}

function* probeFaults(
  measurement: Measurement,
  evidence: FindingEvidence,
  subjects: FindingSubjects,
): Faults {
  const place = `${MEASUREMENT}.probes`;
  const hasCited = measurement.probes.some(
    (one) => one.probe === evidence.probe && (one.case ?? evidence.case) === evidence.case,
  );
  if (evidence.probe !== undefined && !hasCited)
    yield breach(place, `must include ${citedName(evidence)}, which the evidence cites`);
  for (const [index, measured] of measurement.probes.entries()) {
    const { probe, before } = measured;
    yield* unknownProbe(`${place}[${index}].probe`, probe, subjects);
    if (measured.case !== undefined && subjects.probes.get(probe)?.heldOut)
      yield breach(`${place}[${index}].case`, `${probe} is held out, so no case may be named`);
    if (before && runsMeasuring(probe, measurement, subjects)?.before === null)
      yield breach(`${place}[${index}].before`, "must be null, as there is no before run");
  }
}

/** `P-001`, or `case refund of clean`. */
export function citedName(cited: Pick<FindingEvidence, "probe" | "case">): string {
  return `${cited.case === undefined ? "" : `case ${cited.case} of `}${cited.probe}`;
}
