import {
  type Case,
  countsFor,
  type FindingSubjects,
  observationsOf,
  type Probe,
  type ProbeResult,
  probesToFileUnder,
} from "@plumbline/contracts";
import {
  type ArmScore,
  type CaseScore,
  type OutcomeState,
  probeStateOf,
  probesOf,
  type Score,
  type TrialScore,
  tallyCase,
} from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { cleanArmOf, isScorable, type Run, scoreRecords } from "@plumbline/runs";

/** A trial that could not be scored neither fails nor passes. */
export const fails = isOneOf("failed", "missed");
export const passes = isOneOf("passed", "caught", "no-effect");

/** Takes a state as a score names it, or as a findings file does. */
function isOneOf(...states: OutcomeState[]): (state: string) => boolean {
  return (state) => states.some((one) => one === state || probeStateOf(one) === state);
}

/** What one run shows of its target. Candidates and verification both read it, so they agree. */
export class RunEvidence {
  readonly id: string;
  /** A run has one score, which its records decide, so the score goes by the run's ID. */
  readonly scoreId: string | null;
  /** Worked out afresh, since no digest covers `score.json`. Partial where `scoreId` is null. */
  readonly score: Score;
  readonly #cases: Map<string, Case>;
  readonly #caseScores: Map<string, CaseScore>;
  readonly #results: Map<string, Run["results"]>;

  constructor(readonly run: Run) {
    this.id = run.manifest.invocationId;
    this.scoreId = run.manifest.command === "run" && isScorable(run) ? this.id : null;
    this.score = scoreRecords(run);
    this.#cases = new Map(run.evaluation.cases.map((one) => [one.id, one]));
    this.#caseScores = new Map(
      probesOf(this.score).flatMap(({ id, cases }) =>
        cases.map((one) => [keyOf(id, one.caseId), one] as const),
      ),
    );
    this.#results = groupBy(run.results, ({ armId, caseId }) => keyOf(armId, caseId));
  }

  probe(id: string): Probe | undefined {
    return probesToFileUnder(this.run.evaluation).find((one) => one.id === id);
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
    const votes = cases.flatMap(({ trials }) => trials.map(({ state }) => probeStateOf(state)));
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
    const results = this.#results.get(keyOf(armId, theCase.id)) ?? [];
    const { failed } = tallyCase(evaluation, results, probe.expectationIds);
    return failed > 0 ? "baseline-pass" : undefined;
  }

  /** Only another harness's records have any: our sandbox blocks such a path, and keeps no log. */
  ungrantedPaths({ id }: Probe): string[] {
    const { results, recordOf } = this.run;
    const paths = results.flatMap(
      (one) => (one.importedFor === id && recordOf(one).ungrantedPaths) || [],
    );
    return [...new Set(paths)];
  }

  /** The trials that hold each finding that cites a call of the process phase, by its ID. */
  processFindings(probe: Probe, theCase: Case, { phases }: FindingSubjects): Map<string, number[]> {
    const heldOut = this.run.evaluation.heldOutPlan?.expectationIds ?? [];
    const counts = (id: string): boolean =>
      !heldOut.includes(id) && (probe.expectationIds?.includes(id) ?? true);
    const found = (this.#results.get(keyOf(probe.armId, theCase.id)) ?? [])
      .filter((result) => countsFor(result, probe))
      .map((result) => this.run.recordOf(result))
      .flatMap(({ index, transcript, judgment }) => {
        const ofProcess = observationsOf(transcript)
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

  #probeScore(id: string): ArmScore | undefined {
    return [...this.score.unchanged, ...this.score.defects].find((one) => one.id === id);
  }
}

function keyOf(...ids: string[]): string {
  return JSON.stringify(ids);
}
