import type { Case, FindingSubjects, Probe, ProbeResult, TrialRecord } from "@plumbline/contracts";
import {
  type CaseScore,
  type OutcomeState,
  type ProbeScore,
  type Score,
  type TrialScore,
  tallyCase,
} from "@plumbline/eval-quality";
import { cleanArmOf, groupBy, isScorable, type Run, scoreRecords } from "@plumbline/runs";

const FAILING: readonly string[] = ["false-positive", "missed"] satisfies OutcomeState[];
const PASSING: readonly string[] = [
  "passed-clean-control",
  "caught",
  "confirmed",
] satisfies OutcomeState[];
/** How an imported record notes a path that its isolation manifest does not allow. */
const UNGRANTED = /^mount outside allowlist: (.+)$/s;

/** A trial that could not be scored neither fails nor passes. */
export const fails = (state: string): boolean => FAILING.includes(state);
export const passes = (state: string): boolean => PASSING.includes(state);

/** What one run shows of its target. Candidates and verification both read it, so they agree. */
export class RunEvidence {
  readonly id: string;
  /** A run has one score, which its records decide, so the score goes by the run's ID. */
  readonly scoreId: string | null;
  /** Worked out afresh, since no digest covers `score.json`. Partial where `scoreId` is null. */
  readonly score: Score;
  readonly #cases: Map<string, Case>;
  readonly #caseScores: Map<string, CaseScore>;
  readonly #records: Map<string, TrialRecord[]>;

  constructor(readonly run: Run) {
    this.id = run.manifest.invocationId;
    this.scoreId = run.manifest.command === "run" && isScorable(run) ? this.id : null;
    this.score = scoreRecords(run);
    this.#cases = new Map(run.evaluation.cases.map((one) => [one.id, one]));
    this.#caseScores = new Map(
      this.score.probes.flatMap(({ probeId, cases }) =>
        cases.map((one) => [keyOf(probeId, one.caseId), one] as const),
      ),
    );
    this.#records = groupBy(run.records, ({ armId, caseId }) => keyOf(armId, caseId));
  }

  probe(id: string): Probe | undefined {
    return this.run.evaluation.probes.find((one) => one.id === id);
  }

  /** The case of that ID, and without an ID the run's only one. */
  case(id: string | undefined): Case | undefined {
    const { cases } = this.run.evaluation;
    if (id !== undefined) return this.#cases.get(id);
    return cases.length === 1 ? cases[0] : undefined;
  }

  casesOf(probeId: string): CaseScore[] {
    return this.#probeScore(probeId)?.cases ?? [];
  }

  trialsOf(probeId: string, caseId: string): TrialScore[] {
    return this.#caseScores.get(keyOf(probeId, caseId))?.trials ?? [];
  }

  /** Of one case, or of all in their order. Nothing where no trial is recorded. */
  resultOf(probeId: string, caseId?: string): ProbeResult | undefined {
    const scored =
      caseId === undefined
        ? this.#probeScore(probeId)
        : this.#caseScores.get(keyOf(probeId, caseId));
    if (!scored) return undefined;
    const cases = "cases" in scored ? scored.cases : [scored];
    const votes = cases.flatMap(({ trials }) => trials.map(({ state }) => state));
    if (votes.length === 0) return undefined;
    const valid = votes.filter((state) => fails(state) || passes(state) || state === "abstained");
    return {
      caught: scored.state === "caught",
      caughtCount: votes.filter((state) => state === "caught").length,
      validCount: valid.length,
      votes,
    };
  }

  /** What the failure of a probe's clean arm is called, if any trial there violates the probe. */
  cleanArmFailure(
    probe: Probe,
    theCase: Case,
  ): "baseline-pass" | "baseline-known-failing" | undefined {
    const { evaluation, manifest } = this.run;
    if (probe.expects === "pass") {
      if (!this.trialsOf(probe.id, theCase.id).some(({ state }) => fails(state))) return undefined;
      return manifest.beforeState && probe.knownDefect ? "baseline-known-failing" : "baseline-pass";
    }
    const armId = cleanArmOf(evaluation)?.id;
    if (armId === undefined || probe.controlArmId !== armId) return undefined;
    const records = this.#records.get(keyOf(armId, theCase.id)) ?? [];
    const { failed } = tallyCase(evaluation, theCase, records, probe.expectationIds);
    return failed > 0 ? "baseline-pass" : undefined;
  }

  /** Only another harness's records have any: our sandbox blocks such a path, and keeps no log. */
  ungrantedPaths({ id }: Probe): string[] {
    const faults = this.run.records.flatMap((one) => (one.probeId === id && one.faults) || []);
    return [...new Set(faults.flatMap((text) => UNGRANTED.exec(text)?.[1] ?? []))];
  }

  /** The trials that hold each finding that cites a call of the process phase, by its ID. */
  processFindings(probe: Probe, theCase: Case, { phases }: FindingSubjects): Map<string, number[]> {
    const heldOut = this.run.evaluation.heldOutPlan?.expectationIds ?? [];
    const counts = (id: string): boolean =>
      !heldOut.includes(id) && (probe.expectationIds?.includes(id) ?? true);
    const found = (this.#records.get(keyOf(probe.armId, theCase.id)) ?? [])
      .filter(({ probeId = probe.id }) => probeId === probe.id)
      .flatMap(({ index, observations, judgment }) => {
        const ofProcess = observations
          .filter(
            ({ interfaceId, operationId }) => phases[interfaceId]?.[operationId] === "process",
          )
          .map(({ observationId }) => observationId);
        return judgment.findings
          .filter(({ expectationId }) => expectationId === null || counts(expectationId))
          .flatMap(({ observationIds }, position) =>
            observationIds.some((id) => ofProcess.includes(id))
              ? { id: `F-${String(position + 1).padStart(3, "0")}`, index }
              : [],
          );
      });
    return new Map(
      [...groupBy(found, ({ id }) => id)].map(([id, all]) => [id, all.map(({ index }) => index)]),
    );
  }

  #probeScore(id: string): ProbeScore | undefined {
    return this.score.probes.find(({ probeId }) => probeId === id);
  }
}

function keyOf(...ids: string[]): string {
  return JSON.stringify(ids);
}
