import type { Case, Evaluation, Probe, Trial, TrialRecord } from "@plumbline/contracts";
import { type Assessment, assess } from "../score/assess.js";
import type { Suspect } from "../score/result.js";
import { among } from "../score/tally.js";
import { voteOf } from "../score/vote.js";
import { controlOutcomeOf, countOutcomes, expectationIdsOf, tallyControl } from "./control.js";
import { fewestRounds, type Outcome, SequentialTest } from "./sequential-test.js";

/** A defect's arm, and what may catch it. A probe is one, and so is a mutant. */
export type Defect = Pick<Probe, "id" | "armId" | "expectationIds" | "signature">;

/** Something for each of the two arms. */
export type Arms<T> = { withDefect: T; without: T };

/** Confirming trials are picked for how others came out, so they are kept under arms of their own. */
export function confirmingArmIds(armId: string): Arms<string> {
  return { withDefect: `${armId}/confirming`, without: `${armId}/confirming-control` };
}

/** The rounds that it takes this case to confirm a catch on a target that never fails by chance. */
export function steadyRounds(evaluation: Evaluation, theCase: Case): number {
  return fewestRounds(candidatesFor(evaluation, theCase));
}

/** Whether so many failing trials, of so many, are worth confirming. A tie is: one may be a fluke. */
export function raisesSuspicion({ policy }: Evaluation, failed: number, total: number): boolean {
  return failed > 0 && failed / total >= policy.catchThreshold;
}

/**
 * A case that failed with a defect, and the test of whether the defect did it.
 *
 * @example
 * const suspected = SuspectedCatch.find(evaluation, probe, theCase, { withDefect, without });
 * while (suspected?.nextRound) suspected.add(await runBoth(suspected.nextRound));
 * suspected?.isConfirmed;
 */
export class SuspectedCatch {
  /** The confirming trials so far. */
  readonly trials: Assessment[] = [];
  readonly #tests = new Map<string, SequentialTest>();
  #rounds = 0;

  private constructor(
    private readonly evaluation: Evaluation,
    private readonly defect: Defect,
    readonly theCase: Case,
    private readonly planned: readonly Assessment[],
  ) {}

  /** Takes the case's planned trials. Without all of the control's, it is taken to have passed. */
  static find(
    evaluation: Evaluation,
    defect: Defect,
    theCase: Case,
    planned: Arms<readonly TrialRecord[]>,
  ): SuspectedCatch | undefined {
    const trials = planned.withDefect.map((record) => assess(evaluation, theCase, record));
    if (trials.length < evaluation.trials) return undefined;
    if (trials.every(({ failures }) => failures.length === 0)) return undefined;

    const found = new SuspectedCatch(evaluation, defect, theCase, trials);
    const isWhole = planned.without.length >= evaluation.trials;
    const control = tallyControl(evaluation, theCase, isWhole ? planned.without : []);
    for (const [id, without] of control) {
      if (!among(defect.expectationIds)(id)) continue;
      const { passed, failed } = countOutcomes(trials.map((trial) => found.#outcomeOf(trial, id)));
      if (!raisesSuspicion(evaluation, failed, passed + failed)) continue;
      const candidates = candidatesFor(evaluation, theCase);
      found.#tests.set(id, new SequentialTest(candidates, without.failed - without.passed));
    }
    return found.#tests.size > 0 ? found : undefined;
  }

  /** Without those that are suspected only because the call failed. */
  get suspects(): Suspect[] {
    const failures = [...this.planned, ...this.trials].flatMap((trial) => trial.failures);
    const failed = new Set(failures.map(({ expectationId }) => expectationId));
    return [...this.#tests]
      .filter(([id]) => failed.has(id))
      .map(([expectationId, test]) => {
        const { status, rounds, failedWithDefect, failedWithout } = test;
        return { expectationId, status, rounds, failedWithDefect, failedWithout };
      });
  }

  /** Whether a suspected expectation passed its planned trials without the defect. */
  get passedBefore(): boolean {
    return [...this.#tests.values()].some(({ passedBefore }) => passedBefore);
  }

  get isConfirmed(): boolean {
    return this.#has("confirmed");
  }

  /** Whether the case has stopped passing without the defect. */
  get isOutage(): boolean {
    return !this.isConfirmed && this.#has("outage");
  }

  /** Whether trials are missing, or one of them could not be scored. */
  get isUnfinished(): boolean {
    return !this.isConfirmed && this.#has("unfinished");
  }

  /** The two trials to run next. They are numbered on, so that no stored grade is used twice. */
  get nextRound(): Arms<Trial> | undefined {
    if (!this.isUnfinished || this.trials.some(({ errors }) => errors.length > 0)) return undefined;
    const { withDefect, without } = confirmingArmIds(this.defect.armId);
    const trial = { caseId: this.theCase.id, index: this.evaluation.trials + this.#rounds + 1 };
    return { withDefect: { armId: withDefect, ...trial }, without: { armId: without, ...trial } };
  }

  add(round: Arms<TrialRecord>): void {
    const withDefect = assess(this.evaluation, this.theCase, round.withDefect);
    const without = assess(this.evaluation, this.theCase, round.without);
    this.trials.push(withDefect, without);
    this.#rounds += 1;
    if (withDefect.errors.length + without.errors.length > 0) return;
    for (const [id, test] of this.#tests) {
      if (test.status !== "unfinished") continue;
      test.add(this.#outcomeOf(withDefect, id), controlOutcomeOf(without, id));
    }
  }

  #has(wanted: Suspect["status"]): boolean {
    return [...this.#tests.values()].some(({ status }) => status === wanted);
  }

  #outcomeOf(trial: Assessment, id: string): Outcome {
    if (trial.errors.length > 0) return "unknown";
    // A crash by chance would otherwise hide the expectation that the defect breaks.
    if (trial.callFailed) return "fail";
    const alone = { ...this.defect, expectationIds: [id], designatedId: id };
    const vote = voteOf(this.evaluation, alone, this.theCase, trial);
    if (vote === "not-applicable" || vote === "unreached") return "unknown";
    return vote === "caught" ? "fail" : "pass";
  }
}

/** Each case has an equal share of the error, whichever shard runs it, and its expectations split that. */
function candidatesFor({ cases }: Evaluation, theCase: Case): number {
  return cases.length * expectationIdsOf(theCase).length;
}
