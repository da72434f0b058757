import type { Case, Trial } from "@plumbline/contracts";
import { isCounted, type TrialResult } from "../trial/result.js";
import type { Rules } from "../trial/tally.js";
import { controlOutcomeOf, countOutcomes, expectationIdsOf, tallyControl } from "./control.js";
import type { CatchRules } from "./rules.js";
import { fewestRounds, type Outcome, SequentialTest, type Suspect } from "./sequential-test.js";

/** Something for each of the two arms. */
export type Arms<T> = { withDefect: T; without: T };

/** Confirming trials are picked for how others came out, so they are kept under arms of their own. */
export function confirmingArmIds(armId: string): Arms<string> {
  return { withDefect: `${armId}/confirming`, without: `${armId}/confirming-control` };
}

/** The rounds that it takes this case to confirm a catch on a target that never fails by chance. */
export function steadyRounds(rules: Rules, theCase: Case): number {
  return fewestRounds(candidatesFor(rules, theCase));
}

/** Whether so many failing trials, of so many, are worth confirming. A tie is: one may be a fluke. */
export function raisesSuspicion({ catchThreshold }: Rules, failed: number, total: number): boolean {
  return failed > 0 && failed / total >= catchThreshold;
}

/**
 * A case that failed with a defect, and the test of whether the defect did it.
 *
 * @example
 * const suspected = SuspectedCatch.find(rules, theCase, { withDefect, without });
 * while (suspected?.nextRound) suspected.add(await runBoth(suspected.nextRound));
 * suspected?.isConfirmed;
 */
export class SuspectedCatch {
  /** The confirming trials so far. */
  readonly trials: TrialResult[] = [];
  readonly #tests = new Map<string, SequentialTest>();
  #rounds = 0;

  private constructor(
    private readonly rules: CatchRules,
    readonly theCase: Case,
    private readonly planned: readonly TrialResult[],
  ) {}

  /** Takes the case's planned trials. Without all of the control's, it is taken to have passed. */
  static find(
    rules: CatchRules,
    theCase: Case,
    planned: Arms<readonly TrialResult[]>,
  ): SuspectedCatch | undefined {
    const trials = planned.withDefect;
    if (trials.length < rules.trials) return undefined;
    if (trials.every(({ failures }) => failures.length === 0)) return undefined;

    const found = new SuspectedCatch(rules, theCase, trials);
    const isWhole = planned.without.length >= rules.trials;
    const control = tallyControl(theCase, isWhole ? planned.without : []);
    for (const [id, without] of control) {
      if (!isCounted(id, rules.defect.expectationIds)) continue;
      const { passed, failed } = countOutcomes(trials.map((trial) => found.#outcomeOf(trial, id)));
      if (!raisesSuspicion(rules, failed, passed + failed)) continue;
      const candidates = candidatesFor(rules, theCase);
      found.#tests.set(id, new SequentialTest(candidates, without.failed - without.passed));
    }
    return found.#tests.size > 0 ? found : undefined;
  }

  /** Without those that are suspected only because the call failed. */
  get suspects(): Suspect[] {
    const failures = [...this.planned, ...this.trials].flatMap((trial) => trial.failures);
    return [...this.#tests].flatMap(([expectationId, test]) => {
      const { description } = failures.find((one) => one.expectationId === expectationId) ?? {};
      if (description === undefined) return [];
      const { status, rounds, failedWithDefect, failedWithout } = test;
      return { expectationId, description, status, rounds, failedWithDefect, failedWithout };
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
    const { withDefect, without } = confirmingArmIds(this.rules.defect.armId);
    const trial = { caseId: this.theCase.id, index: this.rules.trials + this.#rounds + 1 };
    return { withDefect: { armId: withDefect, ...trial }, without: { armId: without, ...trial } };
  }

  add({ withDefect, without }: Arms<TrialResult>): void {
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

  #outcomeOf(trial: TrialResult, id: string): Outcome {
    if (trial.errors.length > 0) return "unknown";
    // A crash by chance would otherwise hide the expectation that the defect breaks.
    if (trial.callFailed) return "fail";
    const vote = this.rules.vote(trial, [id]);
    if (vote === "not-applicable" || vote === "unreached") return "unknown";
    return vote === "caught" ? "fail" : "pass";
  }
}

/** Each case has an equal share of the error, whichever shard runs it, and its expectations split that. */
function candidatesFor({ cases }: Rules, theCase: Case): number {
  return cases.length * expectationIdsOf(theCase).length;
}
