import { isDeepStrictEqual } from "node:util";
import { type Judgment, observationsOf, type Transcript, type Trial } from "@plumbline/contracts";
import { checkTrial, type TrialResult } from "@plumbline/eval-quality";
import { type Evaluator, EvaluatorError, type Scorer } from "@plumbline/evaluators";
import { mapText } from "@plumbline/io";
import type { Observed, TrialLog } from "@plumbline/runs";
import { type Session, TargetError, type Testbed } from "@plumbline/targets";
import pLimit, { type LimitFunction } from "p-limit";
import { withAttempts } from "./attempts.js";
import type { PlannedTrial } from "./plan.js";
import { showsRedaction } from "./shows-redaction.js";

/** Trials under way for each slot, so that the judge's slots stay full while some trials back off. */
const TRIALS_PER_SLOT = 4;
/** After this many in a row, the target or the judge is down and the rest would only wait. */
const MOST_OPEN_IN_A_ROW = 25;

const CANNOT_SCORE_AGAIN =
  "The answer was stored without its secrets and paths, so --resume cannot score it again. Start a new run.";

export type ExecutorOptions = {
  testbed: Testbed;
  evaluator: Pick<Evaluator, "scorers" | "judge">;
  log: TrialLog;
  concurrency: number;
  /** Starts the IDs of observations. Default `trial`. */
  label?: "trial" | "attempt";
  signal?: AbortSignal;
};

export type Execution =
  | { status: "judged"; result: TrialResult; reused: boolean }
  | { status: "open"; problem: string }
  | { status: "skipped" };

/**
 * Takes each trial from the target's answer to its judgment, within the limits of concurrency.
 * Each part is logged as soon as it is known, and nothing that is logged is repeated.
 */
export class TrialExecutor {
  readonly #options: ExecutorOptions;
  readonly #underWay: LimitFunction;
  readonly #targetSlots: LimitFunction;
  readonly #oneAtATime = pLimit(1);
  /** The scorers that read the real text. */
  readonly #local: Scorer[];
  /** Those that read what is stored. */
  readonly #others: Scorer[];
  readonly #inSessionScorer: Scorer | undefined;
  readonly #halt = new AbortController();
  #openInARow = 0;

  constructor(options: ExecutorOptions) {
    const { concurrency, evaluator } = options;
    const { scorers } = evaluator;
    this.#options = options;
    this.#underWay = pLimit(concurrency * TRIALS_PER_SLOT);
    this.#targetSlots = pLimit(concurrency);
    this.#local = scorers.filter(({ needs }) => needs?.realText);
    this.#others = scorers.filter(({ needs }) => !needs?.realText).map((one) => this.#limited(one));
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
      try {
        const result = await this.#execute(trial, isNeeded);
        if (!result) return { status: "skipped" };
        this.#openInARow = 0;
        return { status: "judged", result, reused: false };
      } catch (error) {
        return this.#leaveOpen(trial, error);
      }
    });
  }

  async #execute(trial: PlannedTrial, isNeeded: () => boolean): Promise<TrialResult | undefined> {
    const observe = (session: Session): Promise<Observed> => this.#observe(trial, session);
    if (this.#inSessionScorer) {
      return this.#inSession(trial, isNeeded, async (session) =>
        this.#judge(trial, await observe(session), session),
      );
    }
    const observed =
      (await this.#resume(trial)) ?? (await this.#inSession(trial, isNeeded, observe));
    return observed && this.#judge(trial, observed);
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
    // A scorer's own calls may have changed the workspace, so it is tried again in a new one.
    const attempt = (): Promise<T> =>
      this.#attempt(this.#inSessionScorer, () => testbed.withSession(arm, { trial: index }, use));
    return slots(() => (isNeeded() ? attempt() : undefined));
  }

  /** The target's real words are stored nowhere, so all that reads them does so here. */
  async #observe(trial: PlannedTrial, session: Session): Promise<Observed> {
    const { transcript, unredacted, skipped, usage } = await session.runCase(trial.case, {
      label: this.#label(trial),
      provenance: this.#inSessionScorer ? "baseline" : "evaluator-chosen",
    });
    const results = this.#checkRealText(trial, transcript, session);
    this.#options.log.append({
      kind: "observed",
      ...identify(trial),
      transcript,
      ...results,
      ...(skipped.length > 0 && { skipped }),
      usage,
    });
    const isStored = !results.redacted || !showsRedaction(transcript);
    await this.#scoreLocally(trial, { ...results, transcript: unredacted() }, { isStored });
    return { transcript, ...results };
  }

  /** The answer that the log holds, unless a local scorer never saw it and no longer can. */
  async #resume(trial: PlannedTrial): Promise<Observed | undefined> {
    const { log } = this.#options;
    const stored = log.observed(trial);
    if (!stored) return undefined;
    const { transcript, redacted } = stored;
    if (!redacted || !showsRedaction(transcript)) {
      await this.#scoreLocally(trial, stored, { isStored: true });
    } else if (this.#localScorersOf(trial).length > 0 && !log.judgmentSoFar(trial)) {
      return undefined;
    }
    // A scorer that crashed on an answer is not given another, which it might pass.
    return stored;
  }

  /** The checks run here, once. All later steps read their results. */
  #checkRealText(
    trial: PlannedTrial,
    stored: Transcript,
    session: Session,
  ): Omit<Observed, "transcript"> {
    const { evaluation, redactor } = this.#options.testbed;
    const real = session.unredacted();
    const isUnchanged =
      isDeepStrictEqual(observationsOf(stored), real) &&
      !showsRedaction(stored.steps.map(({ observation, output, ...rest }) => rest)) &&
      redactor.json(trial.case) === trial.case;
    const checked = checkTrial(evaluation, trial.case, real, redactor.text);
    return isUnchanged ? { checked } : { checked, redacted: true };
  }

  async #scoreLocally(
    trial: PlannedTrial,
    { transcript, checked }: Observed,
    { isStored }: { isStored: boolean },
  ): Promise<void> {
    const scorers = this.#localScorersOf(trial);
    if (scorers.length === 0) return;
    const { evaluator, log, testbed, signal } = this.#options;
    const redact = testbed.redactor.text;
    const earlier = log.judgmentSoFar(trial);
    const { judgment } = await evaluator.judge(
      { case: trial.case, transcript, checked, index: trial.index, earlier, redact },
      scorers,
    );
    // An interrupted scorer has not failed, and its trial must not look as if it had.
    signal?.throwIfAborted();
    if (judgment === earlier) return;
    const shown = mapText(isStored ? judgment : asFinal(judgment), redact);
    log.append({ kind: "scored", ...identify(trial), judgment: shown });
  }

  #localScorersOf({ case: { expectations } }: PlannedTrial): Scorer[] {
    return this.#local.filter((scorer) => expectations.some((one) => scorer.answers(one)));
  }

  async #judge(
    trial: PlannedTrial,
    observed: Observed,
    session?: Session,
  ): Promise<TrialResult | undefined> {
    const { evaluator, log, testbed } = this.#options;
    const { transcript, judgment } = await evaluator.judge(
      {
        transcript: observed.transcript,
        checked: observed.checked,
        case: testbed.redactor.json(trial.case),
        index: trial.index,
        earlier: log.judgmentSoFar(trial),
        session: session && { call: session.call, label: this.#label(trial) },
      },
      this.#others,
    );
    const extended = session && { transcript, ...this.#checkRealText(trial, transcript, session) };
    log.append({ kind: "judged", ...identify(trial), judgment, ...extended });
    return log.result(trial);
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

function isFullyScored({ dispositions, grades }: Judgment): boolean {
  return (
    dispositions.every(({ disposition }) => disposition !== "unscored") &&
    Object.values(grades).every(({ status }) => status === "graded")
  );
}

/** Says of each expectation that is unscored that it will stay so. */
function asFinal(judgment: Judgment): Judgment {
  const dispositions = judgment.dispositions.map((one) =>
    one.disposition === "unscored" ? { ...one, note: `${one.note}\n${CANNOT_SCORE_AGAIN}` } : one,
  );
  return { ...judgment, dispositions };
}
