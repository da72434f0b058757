import { isDeepStrictEqual } from "node:util";
import { type Judgment, observationsOf, type Transcript, type Trial } from "@plumbline/contracts";
import { checkTrial } from "@plumbline/eval-quality";
import { type Evaluator, isScored, type Scorer } from "@plumbline/evaluators";
import { mapText } from "@plumbline/io";
import type { Observed, TrialLog } from "@plumbline/runs";
import { type Session, showsRedaction, type Testbed } from "@plumbline/targets";
import type { PlannedTrial } from "./plan.js";

const CANNOT_SCORE_AGAIN =
  "The answer was stored without its secrets and paths, so --resume cannot score it again. Start a new run.";

export type TrialOptions = {
  testbed: Testbed;
  evaluator: Pick<Evaluator, "scorers" | "judge" | "grade">;
  log: TrialLog;
  /** Starts the IDs of observations. Default `trial`. */
  label?: "trial" | "attempt";
  signal?: AbortSignal;
};

/** One trial's way to its judgment: `observe` or `resume`, then `judge`. Each logs what it learns. */
export class RunningTrial {
  readonly #key: Trial;
  readonly #label: string;
  /** The case's scorers that read the real text. */
  readonly #local: Scorer[];

  constructor(
    private readonly trial: PlannedTrial,
    private readonly options: TrialOptions,
  ) {
    const { arm, case: testCase, ...key } = trial;
    this.#key = key;
    this.#label = `${options.label ?? "trial"}-${trial.index}`;
    this.#local = options.evaluator.scorers.filter(
      (scorer) =>
        scorer.needs?.realText && testCase.expectations.some((one) => scorer.answers(one)),
    );
  }

  /** Calls the target. Its real words are stored nowhere, so all that reads them does so here. */
  async observe(session: Session): Promise<Observed> {
    const { evaluator, log } = this.options;
    const isExplored = evaluator.scorers.some(({ needs }) => needs?.session);
    const { transcript, skipped, usage } = await session.runCase(this.trial.case, {
      label: this.#label,
      provenance: isExplored ? "baseline" : "evaluator-chosen",
    });
    const observed = this.#check(transcript, session);
    log.append({
      kind: "observed",
      ...this.#key,
      ...observed,
      ...(skipped.length > 0 && { skipped }),
      usage,
    });
    await this.#scoreLocally(observed, session.unredacted());
    return observed;
  }

  /**
   * The answer that the log holds, unless a local scorer never saw it and no longer can. One that
   * saw it and crashed is not given another answer, which it might pass.
   */
  async resume(): Promise<Observed | undefined> {
    const { log } = this.options;
    const observed = log.observed(this.#key);
    if (!observed || this.#local.length === 0) return observed;
    if (!isRealText(observed)) return log.judgmentSoFar(this.#key) && observed;
    await this.#scoreLocally(observed, observed.transcript);
    return observed;
  }

  /** Whether the trial came into the log with all that a scorer has to say of it. */
  isScoredBy(scorer: Scorer): boolean {
    const { log } = this.options;
    const judgment = !log.result(this.#key) && log.judgmentSoFar(this.#key);
    const own = this.trial.case.expectations.filter((one) => scorer.answers(one));
    return !!judgment && own.length > 0 && own.every((one) => isScored(one, judgment));
  }

  /** Asks the scorers that read what is stored. With a `session`, they may call the target. */
  async judge(observed: Observed, scorers: readonly Scorer[], session?: Session): Promise<void> {
    const { evaluator, log, testbed } = this.options;
    const { transcript, judgment } = await evaluator.judge(
      {
        case: testbed.redactor.json(this.trial.case),
        transcript: observed.transcript,
        checked: observed.checked,
        index: this.trial.index,
        earlier: log.judgmentSoFar(this.#key),
        session: session && { call: session.call, label: this.#label },
      },
      scorers,
    );
    const extended = session && this.#check(transcript, session);
    log.append({ kind: "judged", ...this.#key, judgment, ...extended });
  }

  leaveOpen(problem: string): void {
    this.options.log.append({ kind: "open", ...this.#key, problem });
  }

  /** The checks run here, once, on the real text. All later steps read their results. */
  #check(transcript: Transcript, session: Session): Observed {
    const { evaluation, redactor } = this.options.testbed;
    const { case: testCase } = this.trial;
    const real = session.unredacted();
    const isUnchanged =
      isDeepStrictEqual(observationsOf(transcript), observationsOf(real)) &&
      !showsRedaction(transcript.steps.map(({ observation, output, ...rest }) => rest)) &&
      redactor.json(testCase) === testCase;
    const checked = checkTrial(evaluation, testCase, real, redactor.text);
    return { transcript, checked, ...(!isUnchanged && { redacted: true }) };
  }

  async #scoreLocally(observed: Observed, real: Transcript): Promise<void> {
    if (this.#local.length === 0) return;
    const { evaluator, log, testbed, signal } = this.options;
    const { case: testCase, index } = this.trial;
    const redact = testbed.redactor.text;
    const earlier = log.judgmentSoFar(this.#key);
    const { judgment } = await evaluator.judge(
      { case: testCase, transcript: real, checked: observed.checked, index, earlier, redact },
      this.#local,
    );
    // An interrupted scorer has not failed, and its trial must not look as if it had.
    signal?.throwIfAborted();
    if (judgment === earlier) return;
    const shown = mapText(isRealText(observed) ? judgment : asFinal(judgment), redact);
    log.append({ kind: "scored", ...this.#key, judgment: shown });
  }
}

/** Whether the stored transcript is what the target said. */
function isRealText({ redacted, transcript }: Observed): boolean {
  return !redacted || !showsRedaction(transcript);
}

/** Says of each expectation that is unscored that it will stay so. */
function asFinal(judgment: Judgment): Judgment {
  const dispositions = judgment.dispositions.map((one) =>
    one.disposition === "unscored" ? { ...one, note: `${one.note}\n${CANNOT_SCORE_AGAIN}` } : one,
  );
  return { ...judgment, dispositions };
}
