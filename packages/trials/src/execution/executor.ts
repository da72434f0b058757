import type { Judgment } from "@plumbline/contracts";
import type { TrialResult } from "@plumbline/eval-quality";
import { EvaluatorError, type Scorer } from "@plumbline/evaluators";
import type { Observed } from "@plumbline/runs";
import { type Session, TargetError, type Testbed } from "@plumbline/targets";
import pLimit, { type LimitFunction } from "p-limit";
import { withAttempts } from "./attempts.js";
import { comparePair } from "./compare-pair.js";
import type { PlannedTrial } from "./plan.js";
import { RunningTrial, type TrialOptions } from "./running-trial.js";

/** Trials under way for each slot, so that the judge's slots stay full while some trials back off. */
const TRIALS_PER_SLOT = 4;
/** After this many in a row, the target or the judge is down and the rest would only wait. */
const MOST_OPEN_IN_A_ROW = 25;

const COMPARING = Symbol("comparing");
type Part = PlannedTrial["variantId"] | typeof COMPARING;

export type ExecutorOptions = TrialOptions & {
  concurrency: number;
  /** Needed where trials are of further variants. */
  testbedOf?(variantId: string): Testbed;
};

export type Execution =
  | { status: "judged"; result: TrialResult; reused: boolean }
  | { status: "open"; problem: string }
  | { status: "skipped" };

/** Decides when a trial runs: within the limits of concurrency, with retries, and never a second time. */
export class TrialExecutor {
  readonly #options: ExecutorOptions;
  readonly #underWay: LimitFunction;
  readonly #targetSlots: LimitFunction;
  readonly #oneAtATime = pLimit(1);
  /** The scorers that read what is stored. */
  readonly #limitedScorers: Scorer[];
  readonly #inSessionScorer: Scorer | undefined;
  readonly #halt = new AbortController();
  /** By variant, and for comparing: what works must not hide that another part is down. */
  readonly #openInARow = new Map<Part, number>();

  constructor(options: ExecutorOptions) {
    const { concurrency, evaluator } = options;
    const { scorers } = evaluator;
    this.#options = options;
    this.#underWay = pLimit(concurrency * TRIALS_PER_SLOT);
    this.#targetSlots = pLimit(concurrency);
    this.#limitedScorers = scorers
      .filter(({ needs }) => !needs?.realText)
      .map((one) => this.#limited(one));
    this.#inSessionScorer = scorers.find(({ needs }) => needs?.session);
  }

  /**
   * `isNeeded` is asked at the last moment before the target is called. Rejects only for a fault
   * that ends the run, and every trial still waiting then rejects too.
   */
  async run(trial: PlannedTrial, isNeeded: () => boolean = () => true): Promise<Execution> {
    const { log } = this.#options;
    const logged = log.result(trial);
    if (logged && isFullyScored(log.record(trial).judgment))
      return { status: "judged", result: logged, reused: true };
    return this.#underWay(async () => {
      const running = new RunningTrial(trial, this.#optionsFor(trial));
      try {
        const result = await this.#execute(trial, running, isNeeded);
        if (!result) return { status: "skipped" };
        this.#openInARow.delete(trial.variantId);
        return { status: "judged", result, reused: false };
      } catch (error) {
        return this.#leaveOpen(running, error, trial.variantId);
      }
    });
  }

  /** Has the judge choose between a further variant's answer and the first's, once both are there. */
  async compare(trial: PlannedTrial): Promise<void> {
    const options = this.#options;
    try {
      if (await this.#attempt(undefined, () => comparePair(trial, options)))
        this.#openInARow.delete(COMPARING);
    } catch (error) {
      this.#leaveOpen(new RunningTrial(trial, options), error, COMPARING);
    }
  }

  #optionsFor({ variantId }: PlannedTrial): TrialOptions {
    const testbed = variantId && this.#options.testbedOf?.(variantId);
    return testbed ? { ...this.#options, testbed } : this.#options;
  }

  async #execute(
    trial: PlannedTrial,
    running: RunningTrial,
    isNeeded: () => boolean,
  ): Promise<TrialResult | undefined> {
    const judge = async (
      observed: Observed,
      session?: Session,
    ): Promise<TrialResult | undefined> => {
      await running.judge(observed, this.#limitedScorers, session);
      return this.#options.log.result(trial);
    };
    if (this.#inSessionScorer && !running.isScoredBy(this.#inSessionScorer)) {
      return this.#inSession(trial, isNeeded, async (session) =>
        judge(await running.observe(session), session),
      );
    }
    const observed =
      (await running.resume()) ??
      (await this.#inSession(trial, isNeeded, (session) => running.observe(session)));
    return observed && judge(observed);
  }

  async #inSession<T>(
    trial: PlannedTrial,
    isNeeded: () => boolean,
    use: (session: Session) => Promise<T>,
  ): Promise<T | undefined> {
    const { arm, index } = trial;
    const { testbed } = this.#optionsFor(trial);
    const readiness = await testbed.prepare(arm);
    const slots =
      readiness.status === "ready" && readiness.serial ? this.#oneAtATime : this.#targetSlots;
    // A scorer's own calls may have changed the workspace, so it is tried again in a new one.
    const attempt = (): Promise<T> =>
      this.#attempt(this.#inSessionScorer, () => testbed.withSession(arm, { trial: index }, use));
    return slots(() => (isNeeded() ? attempt() : undefined));
  }

  /** Gives a scorer the slots and the retries that it asks for. One in a session has the session's. */
  #limited(scorer: Scorer): Scorer {
    if (scorer.needs?.session) return scorer;
    const slots = pLimit(scorer.needs?.slot ? this.#options.concurrency : Infinity);
    return {
      ...scorer,
      score: (...args) => slots(() => this.#attempt(scorer, () => scorer.score(...args))),
    };
  }

  #attempt<T>(scorer: Scorer | undefined, work: () => Promise<T>): Promise<T> {
    const { signal } = this.#options;
    const mayPass = (error: unknown): boolean =>
      error instanceof TargetError ||
      (error instanceof EvaluatorError && scorer?.needs?.retries === true);
    const unlessStopped = (): Promise<T> => {
      signal?.throwIfAborted();
      this.#halt.signal.throwIfAborted();
      return work();
    };
    return withAttempts(unlessStopped, mayPass, signal);
  }

  #leaveOpen(running: RunningTrial, error: unknown, part: Part): Execution {
    if (!(error instanceof TargetError || error instanceof EvaluatorError)) {
      this.#halt.abort(error);
      throw error;
    }
    const { message: problem } = error;
    running.leaveOpen(problem);
    const inARow = (this.#openInARow.get(part) ?? 0) + 1;
    this.#openInARow.set(part, inARow);
    if (inARow === MOST_OPEN_IN_A_ROW) this.#halt.abort(new GaveUpError(problem));
    return { status: "open", problem };
  }
}

/** So many trials in a row could not run that the rest were not tried. */
export class GaveUpError extends Error {
  override readonly name = "GaveUpError";

  constructor(lastProblem: string) {
    super(`${MOST_OPEN_IN_A_ROW} trials in a row could not run; the last: ${lastProblem}`);
  }
}

function isFullyScored({ dispositions, grades }: Judgment): boolean {
  return (
    dispositions.every(({ disposition }) => disposition !== "unscored") &&
    Object.values(grades).every(({ status }) => status === "graded")
  );
}
