import { isDeepStrictEqual } from "node:util";
import type { CallTarget, Observation, Trial, TrialRecord } from "@plumbline/contracts";
import { checkUnredacted } from "@plumbline/eval-quality";
import { EvaluatorError, type LiveEvaluator } from "@plumbline/evaluators";
import type { Observed, TrialLog } from "@plumbline/runs";
import { type Session, TargetError, type Testbed } from "@plumbline/targets";
import pLimit, { type LimitFunction } from "p-limit";
import { withAttempts } from "./attempts.js";
import type { PlannedTrial } from "./plan.js";

/** Trials under way for each slot, so that the judge's slots stay full while some trials back off. */
const TRIALS_PER_SLOT = 4;
/** After this many in a row, the target or the judge is down and the rest would only wait. */
const MOST_OPEN_IN_A_ROW = 25;

export type ExecutorOptions = {
  testbed: Testbed;
  evaluator: LiveEvaluator;
  log: TrialLog;
  concurrency: number;
  /** Starts the IDs of observations. Default `trial`. */
  label?: "trial" | "attempt";
  signal?: AbortSignal;
};

export type Execution =
  | { status: "judged"; record: TrialRecord; reused: boolean }
  | { status: "open"; problem: string }
  | { status: "skipped" };

const noCalls: CallTarget = async () => ({ status: "denied", reason: "only an agent makes calls" });

/** Observes and judges trials within the limits of concurrency, repeating nothing that is logged. */
export class TrialExecutor {
  readonly #options: ExecutorOptions;
  readonly #underWay: LimitFunction;
  readonly #targetSlots: LimitFunction;
  readonly #judgeSlots: LimitFunction;
  readonly #oneAtATime = pLimit(1);
  readonly #halt = new AbortController();
  #openInARow = 0;

  constructor(options: ExecutorOptions) {
    const { concurrency, evaluator } = options;
    this.#options = options;
    this.#underWay = pLimit(concurrency * TRIALS_PER_SLOT);
    this.#targetSlots = pLimit(concurrency);
    // The rubric judge is bounded by the client's own pool.
    this.#judgeSlots = pLimit(evaluator.kind === "deterministic" ? Infinity : concurrency);
  }

  /**
   * `isNeeded` is asked at the last moment before the target is called. Rejects only for a fault
   * that ends the run, and every trial still waiting then rejects too.
   */
  async run(trial: PlannedTrial, isNeeded: () => boolean = () => true): Promise<Execution> {
    const logged = this.#options.log.record(trial);
    if (logged && isFullyScored(logged)) return { status: "judged", record: logged, reused: true };
    return this.#underWay(async () => {
      try {
        const record = await this.#execute(trial, isNeeded);
        if (!record) return { status: "skipped" };
        this.#openInARow = 0;
        return { status: "judged", record, reused: false };
      } catch (error) {
        return this.#leaveOpen(trial, error);
      }
    });
  }

  async #execute(trial: PlannedTrial, isNeeded: () => boolean): Promise<TrialRecord | undefined> {
    const { evaluator, log } = this.#options;
    if (evaluator.kind === "sealed-brief-agent") {
      // The agent makes calls of its own, in the workspace that the plan left.
      return this.#inSession(trial, isNeeded, async (session) =>
        this.#judge(trial, await this.#observe(trial, session), session),
      );
    }
    const observed =
      log.observed(trial) ??
      (await this.#inSession(trial, isNeeded, (session) => this.#observe(trial, session)));
    if (!observed) return undefined;
    return this.#judgeSlots(() => this.#attempt(() => this.#judge(trial, observed)));
  }

  async #inSession<T>(
    { arm, index }: PlannedTrial,
    isNeeded: () => boolean,
    use: (session: Session) => Promise<T>,
  ): Promise<T | undefined> {
    const { testbed } = this.#options;
    const readiness = await testbed.prepare(arm);
    const slots =
      readiness.status === "ready" && readiness.serial ? this.#oneAtATime : this.#targetSlots;
    return slots(() =>
      isNeeded() ? this.#attempt(() => testbed.withSession(arm, { trial: index }, use)) : undefined,
    );
  }

  async #observe(trial: PlannedTrial, session: Session): Promise<Observed> {
    const { evaluator, log } = this.#options;
    const { observations, skipped, usage } = await session.runCase(trial.case, {
      label: this.#label(trial),
      provenance: evaluator.kind === "sealed-brief-agent" ? "baseline" : "evaluator-chosen",
    });
    const observed = this.#withResults(trial, observations, session);
    log.append({ kind: "observed", ...identify(trial), ...observed, skipped, usage });
    return observed;
  }

  /** The target's real words are stored nowhere, so checks must read them while the session lasts. */
  #withResults(trial: PlannedTrial, observations: Observation[], session: Session): Observed {
    const { evaluation, redactor } = this.#options.testbed;
    const real = { case: trial.case, observations: session.unredacted() };
    const isUnchanged =
      isDeepStrictEqual(observations, real.observations) &&
      redactor.json(trial.case) === trial.case;
    if (isUnchanged) return { observations };
    return { observations, unredacted: checkUnredacted(evaluation, real, redactor.text) };
  }

  /** With a `session`, the evaluator may make calls of its own. */
  async #judge(trial: PlannedTrial, given: Observed, session?: Session): Promise<TrialRecord> {
    const { evaluator, log, testbed } = this.#options;
    const { observations, judgment } = await evaluator.judge({
      ...given,
      case: testbed.redactor.json(trial.case),
      index: trial.index,
      label: this.#label(trial),
      callTarget: session?.call ?? noCalls,
    });
    const extended = session && this.#withResults(trial, observations, session);
    log.append({ kind: "judged", ...identify(trial), judgment, ...extended });
    return { ...identify(trial), ...(extended ?? given), judgment };
  }

  #attempt<T>(work: () => Promise<T>): Promise<T> {
    const { evaluator, signal } = this.#options;
    // The client has already retried the rubric judge.
    const mayPass = (error: unknown): boolean =>
      error instanceof TargetError ||
      (error instanceof EvaluatorError && evaluator.kind !== "deterministic");
    const unlessStopped = (): Promise<T> => {
      signal?.throwIfAborted();
      this.#halt.signal.throwIfAborted();
      return work();
    };
    return withAttempts(unlessStopped, mayPass, signal);
  }

  #leaveOpen(trial: PlannedTrial, error: unknown): Execution {
    if (!(error instanceof TargetError || error instanceof EvaluatorError)) {
      this.#halt.abort(error);
      throw error;
    }
    const { message: problem } = error;
    this.#options.log.append({ kind: "open", ...identify(trial), problem });
    if (++this.#openInARow === MOST_OPEN_IN_A_ROW) this.#halt.abort(new GaveUpError(problem));
    return { status: "open", problem };
  }

  #label({ index }: Trial): string {
    return `${this.#options.label ?? "trial"}-${index}`;
  }
}

/** So many trials in a row could not run that the rest were not tried. */
export class GaveUpError extends Error {
  override readonly name = "GaveUpError";

  constructor(lastProblem: string) {
    super(`${MOST_OPEN_IN_A_ROW} trials in a row could not run; the last: ${lastProblem}`);
  }
}

function identify({ armId, caseId, index }: Trial): Trial {
  return { armId, caseId, index };
}

function isFullyScored({ judgment }: TrialRecord): boolean {
  return Object.values(judgment.grades).every((grade) => grade.status === "graded");
}
