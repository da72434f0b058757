import { isDeepStrictEqual } from "node:util";
import {
  type CheckExpectation,
  type CriterionExpectation,
  digestJson,
  type Expectation,
  type FunctionExpectation,
  observationsOf,
  parseEvidencePointer,
  sentBy,
} from "@plumbline/contracts";
import { isPrecondition, runCheck } from "@plumbline/eval-quality";
import { REDACTED } from "@plumbline/io";
import { type Grades, gradesOf, type Met } from "./grades.js";
import { isDelegated, wordingOf } from "./judges.js";
import { asksTheSame } from "./pair-cases.js";
import { decidingText, pointersRead, type Side, type SideTrial, selectionOf } from "./sides.js";

const MASK = /\[redacted\]|<(?:workspace|home|tmp|project)>/;

/**
 * One case in both runs. It says how the baseline's trials come out by today's expectations, so
 * that any difference that remains is the target's.
 */
export class CasePair {
  constructor(
    readonly old: Side,
    readonly now: Side,
    readonly hasSameJudge: boolean,
  ) {}

  restate(expectation: Expectation, trial: SideTrial): Met {
    if (!this.asksTheSame(expectation)) return undefined;
    if (expectation.kind === "criterion") {
      const { label, judge } = this.regrade(expectation, trial);
      return label ?? judge;
    }
    if (expectation.kind === "function" || isDelegated(this.now.run.evaluation, expectation))
      return this.#delegatedResult(expectation, trial) ?? this.#bySameAnswer(expectation, trial);
    return this.#recheck(expectation, trial);
  }

  /** By today's labels and pass level, with the level that today's judge gave the answer in either run. */
  regrade(use: CriterionExpectation, trial: SideTrial): Grades {
    const { old, now } = this;
    const earlier = this.hasSameJudge ? this.counterpartOf(use) : undefined;
    const then = (): Grades => gradesOf(use, now, old, trial, earlier?.id);
    const own = isDelegated(now.run.evaluation, use) ? then() : undefined;
    if (own?.judge !== undefined) return own;
    // A judge that grades one answer in two ways says nothing about the target.
    const again = this.#sameAnswer(use, trial);
    return again ? gradesOf(use, now, now, again, use.id) : then();
  }

  /** For a rule that holds without being written, such as `keeps-secrets`. */
  restateRule(id: string, { read, failed }: SideTrial): Met {
    const mayHaveLeaked =
      !this.old.run.rules.checksSawRealText &&
      JSON.stringify(observationsOf(read().transcript)).includes(REDACTED);
    return mayHaveLeaked ? undefined : !failed.includes(id);
  }

  /** Whether the baseline's calls were those that this expectation is about. */
  asksTheSame(expectation: Expectation): boolean {
    const { old, now } = this;
    // A contract's one case has no input, and is known by its steps.
    if (!now.run.evaluation.contract) return asksTheSame(old.case, now.case);
    return pointersRead(now.run, expectation).every((pointer) => {
      const stepId = parseEvidencePointer(pointer)?.stepId;
      const [a, b] = [old, now].map((side) => side.case.steps.find(({ id }) => id === stepId));
      return JSON.stringify(a && sentBy(a)) === JSON.stringify(b && sentBy(b));
    });
  }

  /** A function may read any of its case's columns, and nothing shows which. */
  getsOtherColumns({ kind }: Expectation): boolean {
    const { old, now } = this;
    return kind === "function" && digestJson(old.case.columns) !== digestJson(now.case.columns);
  }

  /** The baseline's own version of an unchanged expectation, whatever its ID was then. */
  counterpartOf(expectation: Expectation): Expectation | undefined {
    const same = this.old.case.expectations.filter((one) => this.#isSame(one, expectation));
    return same.find(({ id }) => id === expectation.id) ?? same[0];
  }

  /** The baseline's expectations that were since edited or removed. */
  dropped(): Expectation[] {
    const { old, now } = this;
    return old.case.expectations.filter(
      (one) => !now.case.expectations.some((other) => this.#isSame(one, other)),
    );
  }

  /** What an expectation was in the baseline, edited or not. Nothing, for a new one. */
  predecessorOf(expectation: Expectation): Expectation | undefined {
    const counterpart = this.counterpartOf(expectation);
    if (counterpart) return counterpart;
    const dropped = this.dropped().filter(({ kind }) => kind === expectation.kind);
    const isKept = ({ id }: Expectation): boolean =>
      this.now.case.expectations.some((one) => one.id === id && !this.counterpartOf(one));
    return dropped.find(({ id }) => id === expectation.id) ?? dropped.find((one) => !isKept(one));
  }

  /** Whether an answer of today's fails a check that only the baseline has. */
  failsNow(earlier: Expectation): boolean {
    const { old, now } = this;
    if (earlier.kind !== "check" || isDelegated(old.run.evaluation, earlier)) return false;
    return now.trials.some((trial) => !holds(earlier, old, now, trial));
  }

  #isSame(earlier: Expectation, later: Expectation): boolean {
    const { old, now } = this;
    if (earlier.kind === "criterion" && later.kind === "criterion")
      return askedOfJudge(old, earlier) === askedOfJudge(now, later);
    if (earlier.kind === "function" && later.kind === "function")
      return identityOf(earlier) === identityOf(later);
    if (earlier.kind !== "check" || later.kind !== "check") return false;
    const isWrittenAlike = earlier.description === later.description;
    // An evaluator of the user's is told the description, and never the check.
    if (isDelegated(now.run.evaluation, later)) return isWrittenAlike && earlier.id === later.id;
    // Each release may compile the same words differently.
    if (isWrittenAlike && old.run.rules.loadsAsToday !== now.run.rules.loadsAsToday) return true;
    return earlier.polarity === later.polarity && isDeepStrictEqual(earlier.check, later.check);
  }

  #recheck(expectation: CheckExpectation, trial: SideTrial): Met {
    const { old, now } = this;
    const counterpart = trial.read().redacted && this.counterpartOf(expectation);
    if (counterpart) return !trial.failed.includes(counterpart.id);
    if (this.isMasked(expectation, trial))
      return this.#passedMasked(expectation, trial) || this.#bySameAnswer(expectation, trial);
    if (holds(expectation, now, old, trial)) return true;
    // Where a check and the answer changed together, neither check is fair to both answers.
    const earlier = this.predecessorOf(expectation);
    const isOwnPassed = earlier?.kind === "check" && holds(earlier, old, old, trial);
    return isOwnPassed && this.failsNow(earlier) ? undefined : false;
  }

  /** Whether a secret or a path was taken out of what the check would read. */
  isMasked(expectation: CheckExpectation, trial: SideTrial): boolean {
    const { old, now } = this;
    if (!trial.read().redacted && old.run.rules.checksSawRealText) return false;
    const text = decidingText(expectation, now.run, old, trial);
    return MASK.test(text + JSON.stringify(expectation.check));
  }

  /** Where checks read the masked text, each pass that was owed to a mask is marked. */
  #passedMasked(expectation: CheckExpectation, { read, failed }: SideTrial): boolean {
    const counterpart = this.counterpartOf(expectation);
    const isMarked = observationsOf(read().transcript).some(({ leakedSecret }) => leakedSecret);
    return counterpart !== undefined && !failed.includes(counterpart.id) && !isMarked;
  }

  #delegatedResult(expectation: Expectation, trial: SideTrial): Met {
    if (this.getsOtherColumns(expectation)) return undefined;
    const earlier = this.hasSameJudge ? this.counterpartOf(expectation) : undefined;
    return earlier && !trial.failed.includes(earlier.id);
  }

  /** Today's result for the very same answer, if a trial gave it again. */
  #bySameAnswer(expectation: Expectation, trial: SideTrial): Met {
    const again = this.#sameAnswer(expectation, trial);
    return again && !again.failed.includes(expectation.id);
  }

  #sameAnswer(expectation: Expectation, trial: SideTrial): SideTrial | undefined {
    const { old, now } = this;
    const text = decidingText(expectation, now.run, old, trial);
    const isSameAnswer = (one: SideTrial): boolean =>
      counts(expectation, now, one) && decidingText(expectation, now.run, now, one) === text;
    const sameIndex = now.trials.filter(({ index }) => index === trial.index);
    return sameIndex.find(isSameAnswer) ?? now.trials.find(isSameAnswer);
  }
}

/** A call that failed left no answer, so it counts against its preconditions alone. */
export function counts(expectation: Expectation, side: Side, { failed }: SideTrial): boolean {
  return (
    isPrecondition(expectation) ||
    !side.case.expectations.some((one) => isPrecondition(one) && failed.includes(one.id))
  );
}

/** Whether a trial of `side` meets a check of the run of `owner`. */
function holds(check: CheckExpectation, owner: Side, side: Side, trial: SideTrial): boolean {
  const { referenceSets } = owner.case;
  return runCheck(check, { ...selectionOf(side, trial), referenceSets }).status === "held";
}

function askedOfJudge(
  { run, case: asked }: Side,
  { criterionKey, evidence }: CriterionExpectation,
): string {
  const criterion = run.evaluation.criteria.find(({ key }) => key === criterionKey);
  const columns = criterion?.columns?.map((name) => asked.rubricColumns?.[name]);
  return JSON.stringify([criterion && wordingOf(criterion), columns, asked.reference, evidence]);
}

/** An inline function's name is only its position. */
function identityOf({ file, name, digest, negated, turn }: FunctionExpectation): string {
  return digestJson([file ? name : "", digest, negated ?? false, turn ?? 0]);
}
