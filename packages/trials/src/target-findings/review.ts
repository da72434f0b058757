import {
  citedName,
  FINDINGS_RULE,
  type FindingSubjects,
  type LoadedEvaluation,
  type Measurement,
  measurementOf,
  readFindingSubjects,
  readTargetFindings,
  runsMeasuring,
  type TargetFinding,
} from "@plumbline/contracts";
import { formatList } from "@plumbline/display";
import { groupBy } from "@plumbline/helpers";
import type { Problem } from "@plumbline/io";
import { isScorable, triesEveryCase } from "@plumbline/runs";
import { type Candidate, candidatesOf } from "./candidates.js";
import { CitedRuns } from "./cited-runs.js";
import type { RunEvidence } from "./run-evidence.js";
import { SinceFixes } from "./since-fixes.js";
import { scoreMismatch, untrueClaims } from "./verify-evidence.js";
import {
  doubtAbout,
  partitionMismatch,
  resultMismatch,
  whyNoAfterRun,
} from "./verify-measurement.js";

/** A `breach` is always a fault, what is `unready` only under `ready`, and a `doubt` never. */
type Weight = "breach" | "unready" | "doubt";

/**
 * Checks an evaluation's findings file against its rules, and against each run that it cites.
 * With `ready`, what is still to be recorded, decided, measured or verified is a problem too.
 */
export async function reviewTargetFindings(
  path: string,
  loaded: LoadedEvaluation,
  { ready = false } = {},
): Promise<{ problems: Problem[]; warnings: Problem[] }> {
  const subjects = await readFindingSubjects(loaded);
  const { file, findings, problems } = await readTargetFindings(loaded, subjects);
  const runs = new CitedRuns(path, loaded);
  const review = new Review(file, subjects, runs);
  if (findings) {
    for (const [index, finding] of findings.entries())
      await review.finding(finding, `findings[${index}]`);
    if (ready) {
      await review.fixesStillHold(findings, new SinceFixes(loaded, subjects, runs));
      await review.unrecordedFailures(findings);
    }
  } else if (problems.length === 0 && (ready || subjects.expectsFile)) {
    await review.missingFile();
  }
  if (ready && problems.length === 0 && !findings?.length) await review.missingRun();
  const { breach, unready, doubt } = review.notes;
  return ready
    ? { problems: [...problems, ...breach, ...unready], warnings: doubt }
    : { problems: [...problems, ...breach], warnings: [...unready, ...doubt] };
}

class Review {
  readonly notes: Record<Weight, Problem[]> = { breach: [], unready: [], doubt: [] };

  constructor(
    private readonly file: string,
    private readonly subjects: FindingSubjects,
    private readonly runs: CitedRuns,
  ) {}

  async missingFile(): Promise<void> {
    if (!(await this.runs.hasScore())) return;
    const message =
      "is missing, though a run is scored; record what `tea-evaluate target-findings` shows of the target, or an empty list";
    this.#note("unready", undefined, message);
  }

  /** Without a run, having no findings says nothing. */
  async missingRun(): Promise<void> {
    if (await this.runs.hasScore()) return;
    this.#note("doubt", undefined, "no run is scored, so the target's failures are not known yet");
  }

  async fixesStillHold(findings: TargetFinding[], since: SinceFixes): Promise<void> {
    for (const [index, finding] of findings.entries())
      this.#note("unready", `findings[${index}].disposition`, await since.regression(finding));
    for (const message of await since.untestedChanges(findings))
      this.#note("doubt", undefined, message);
  }

  /** Only a doubt, since a failure may be the evaluation's. */
  async unrecordedFailures(findings: TargetFinding[]): Promise<void> {
    const id = await this.runs.newest(
      (manifest) => isScorable({ manifest }) && triesEveryCase(manifest),
    );
    const newest = id === undefined ? undefined : await this.runs.open(id);
    if (newest?.status !== "found") return;
    // A failure that came back after its fix was measured is a new one.
    const isClosed = (finding: TargetFinding): boolean =>
      measurementOf(finding)?.partitions.every(({ after }) => after.run < newest.evidence.id) ??
      false;
    const recorded = await this.#recordedFailures(findings.filter((one) => !isClosed(one)));
    const failing = candidatesOf(newest.evidence, this.subjects)
      .filter((one) => !recorded.has(one.behaviorId) && !recorded.has(nameOfFailure(one)))
      .map(nameOfFailure);
    if (failing.length === 0) return;
    const message = `no open finding is about ${formatList([...new Set(failing)], 5)}, which failed in the newest run, ${id}`;
    this.#note("doubt", undefined, message);
  }

  /**
   * One finding may stand for every case that failed its behavior in the run that it cites, but not
   * for one that has failed since. Without a run to read, it stands for the whole behavior.
   */
  async #recordedFailures(findings: TargetFinding[]): Promise<Set<string | null>> {
    const recorded = new Set<string | null>();
    for (const [id, same] of groupBy(findings, ({ evidence }) => evidence.run ?? "")) {
      const behaviors = new Set(same.map(({ behaviorId }) => behaviorId));
      const cited = await this.runs.open(id);
      const names =
        cited.status === "found"
          ? candidatesOf(cited.evidence, this.subjects)
              .filter(({ behaviorId }) => behaviors.has(behaviorId))
              .concat(same)
              .map(nameOfFailure)
          : behaviors;
      for (const name of names) recorded.add(name);
    }
    return recorded;
  }

  async finding(finding: TargetFinding, place: string): Promise<void> {
    const { id, evidence, disposition } = finding;
    await this.#claim(finding, `${place}.evidence`);
    if (evidence.reproducedBy) {
      const reproduction = { source: "behavior-failure", evidence: evidence.reproducedBy } as const;
      await this.#claim(reproduction, `${place}.evidence.reproducedBy`);
    }
    const at = `${place}.disposition`;
    if (disposition.decision === "undecided")
      this.#note("unready", at, `${id} is undecided; decide this-pr, new-pr or declined`);
    if (disposition.decision !== "this-pr") return;
    if (disposition.measurement)
      return this.#measurement(disposition.measurement, finding, `${at}.measurement`);
    const message = `${id} has no measurement; apply the fixes, run again, and copy from \`tea-evaluate target-findings --outcomes\``;
    this.#note("unready", at, message);
  }

  async #claim(claim: Pick<TargetFinding, "source" | "evidence">, place: string): Promise<void> {
    const shown = await this.#open(claim.evidence.run, place);
    for (const message of shown ? untrueClaims(claim, shown, this.subjects) : [])
      this.#note("breach", place, message);
  }

  async #measurement(
    measurement: Measurement,
    { evidence: { probe = "", case: caseId } }: TargetFinding,
    place: string,
  ): Promise<void> {
    for (const runs of measurement.partitions) {
      const before = await this.#side("before", runs, measurement, place);
      const after = await this.#side("after", runs, measurement, place);
      if (!after || runsMeasuring(probe, measurement, this.subjects) !== runs) continue;
      const cited = { probe, case: caseId };
      // A measurement of the whole probe would hide that the failing case was removed.
      if (caseId !== undefined && !after.case(caseId))
        this.#note("breach", place, `run ${after.id} no longer has ${citedName(cited)}`);
      else this.#note("doubt", place, doubtAbout(cited, after, before));
    }
  }

  /** Verifies one of a partition's two runs with its outcomes, and gives it if it may be used. */
  async #side(
    side: "before" | "after",
    runs: Measurement["partitions"][number],
    measurement: Measurement,
    place: string,
  ): Promise<RunEvidence | undefined> {
    const at = `${place}.partitions[${measurement.partitions.indexOf(runs)}].${side}`;
    const shown = await this.#open(runs[side]?.run, at);
    if (!shown) return undefined;
    const unfit =
      scoreMismatch(runs[side]?.score, shown) ??
      partitionMismatch(runs.partition, shown, this.subjects) ??
      (side === "after" ? whyNoAfterRun(shown) : undefined);
    if (unfit) return void this.#note("breach", at, unfit);
    for (const [index, measured] of measurement.probes.entries()) {
      if (runsMeasuring(measured.probe, measurement, this.subjects) !== runs) continue;
      const mismatch = resultMismatch(measured, measured[side], shown);
      this.#note("breach", `${place}.probes[${index}].${side}`, mismatch);
    }
    return shown;
  }

  async #open(id: string | undefined, place: string): Promise<RunEvidence | undefined> {
    if (id === undefined) return undefined;
    const cited = await this.runs.open(id);
    if (cited.status === "found") return cited.evidence;
    if (cited.status === "refused") this.#note("breach", place, cited.reason);
    else this.#note("unready", place, `cannot be verified: ${cited.reason}`);
    return undefined;
  }

  #note(weight: Weight, place: string | undefined, message: string | undefined): void {
    if (message) this.notes[weight].push({ file: this.file, rule: FINDINGS_RULE, place, message });
  }
}

function nameOfFailure({ behaviorId, evidence }: Candidate): string {
  return evidence.case === undefined ? `${behaviorId}` : `${behaviorId} in case ${evidence.case}`;
}
