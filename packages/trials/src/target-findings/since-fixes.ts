import {
  citedName,
  type FindingSubjects,
  type LoadedEvaluation,
  measurementOf,
  runsMeasuring,
  type TargetFinding,
} from "@plumbline/contracts";
import type { Manifest } from "@plumbline/runs";
import { UncommittedChangesError, WorkspaceError } from "@plumbline/targets";
import type { CitedRuns } from "./cited-runs.js";
import { fixedFailures } from "./fixed-failures.js";
import type { RunEvidence } from "./run-evidence.js";
import { digestCurrentTarget, digestTestedTarget } from "./target-digest.js";
import { partitionMismatch, whyNoAfterRun } from "./verify-measurement.js";

/** What has happened since the fixes were measured: later runs, and changes to the target. */
export class SinceFixes {
  readonly #current = new Map<Manifest["source"], Promise<string | Error>>();

  constructor(
    private readonly loaded: LoadedEvaluation,
    private readonly subjects: FindingSubjects,
    private readonly runs: CitedRuns,
  ) {}

  /** The proof, if there is any, that the finding's fix no longer holds. */
  async regression(finding: TargetFinding): Promise<string | undefined> {
    const { id, evidence } = finding;
    const { probe = "" } = evidence;
    const measurement = measurementOf(finding);
    const measured = measurement && runsMeasuring(probe, measurement, this.subjects);
    const [cited, after] = [await this.#open(evidence.run), await this.#open(measured?.after.run)];
    if (!cited || !after) return undefined;
    const failures = fixedFailures(finding, { cited, after }, this.subjects);
    if (!failures.showIn(cited)) return undefined;
    const advice = "fix it again and run every case, or decide new-pr or declined";
    for await (const later of this.runs.since(after.id)) {
      if (failures.showIn(later))
        return `${id} is back: ${citedName(evidence)} fails again in run ${later.id}; ${advice}`;
      // Part of a run can show that a failure is back, but only a whole one that it is gone.
      if (isWhole(later) && failures.areGoneIn(later)) break;
    }
    const failing = digestTestedTarget(cited);
    if (failing === digestTestedTarget(after) || failing !== (await this.#targetNow(after)))
      return undefined;
    return `the fix of ${id} is undone: the target is again what run ${cited.id} tested; ${advice}`;
  }

  /** A run has one digest for the whole project, so the change may be to a file that does not matter. */
  async untestedChanges(findings: TargetFinding[]): Promise<string[]> {
    const measured = findings.flatMap((finding) => measurementOf(finding)?.partitions ?? []);
    const messages = new Set<string>();
    for (const { partition, after } of measured) {
      let newest = await this.#open(after.run);
      for await (const later of this.runs.since(after.run)) {
        if (!isWhole(later) || partitionMismatch(partition, later, this.subjects)) continue;
        newest = later;
        break;
      }
      if (!newest) continue;
      const now = await this.#targetNow(newest);
      if (now instanceof Error)
        messages.add(`the target may have changed since run ${newest.id}: ${now.message}`);
      else if (now !== digestTestedTarget(newest))
        messages.add(
          `the target or another file of the project changed since run ${newest.id}; run again to show that the fixes still hold`,
        );
    }
    return [...messages];
  }

  /** Taken as that run took it: from the last commit or from the working tree. */
  #targetNow({ run }: RunEvidence): Promise<string | Error> {
    const { source } = run.manifest;
    const digest =
      this.#current.get(source) ??
      digestCurrentTarget(this.loaded, source).catch((error: unknown) => {
        if (error instanceof UncommittedChangesError)
          return new Error("the project has uncommitted changes");
        if (error instanceof WorkspaceError) return error;
        throw error;
      });
    this.#current.set(source, digest);
    return digest;
  }

  async #open(id: string | undefined): Promise<RunEvidence | undefined> {
    const cited = id === undefined ? undefined : await this.runs.open(id);
    return cited?.status === "found" ? cited.evidence : undefined;
  }
}

function isWhole(shown: RunEvidence): boolean {
  return shown.scoreId !== null && whyNoAfterRun(shown) === undefined;
}
