import {
  type Case,
  type CheckExpectation,
  type Disposition,
  type Evaluation,
  type Expectation,
  type Judgment,
  KEEPS_SECRETS,
  parseEvidencePointer,
  pointersOf,
  type TrialRecord,
} from "@plumbline/contracts";
import { type Selection, selectSteps } from "../selection.js";
import { excerpt } from "../wording.js";
import { hasFailedCall, outcomeOf } from "./check-outcome.js";
import { readGrade } from "./grade.js";
import { recordFaults } from "./ingest.js";
import type { Reading, Shortfall } from "./reading.js";
import type { Failure } from "./result.js";

const ERROR_STATES = ["oracle-error", "judge-error", "infrastructure-error"] as const;
type ErrorState = (typeof ERROR_STATES)[number];

/** What one record says, whichever probe it serves. */
export type Assessment = {
  record: TrialRecord;
  /** The call crashed, gave an error or was cut off, so what it printed is no answer. */
  callFailed: boolean;
  failures: Failure[];
  /** Any entry voids the trial. */
  errors: { state: ErrorState; problem: string }[];
  /** Expectations on which the evaluator and the check differ. */
  disagreements: string[];
};

export function assess(evaluation: Evaluation, theCase: Case, record: TrialRecord): Assessment {
  const selection = selectSteps(evaluation, theCase.steps, record.observations);
  const callFailed = hasFailedCall(theCase, selection, record.unredacted);
  const graded = { evaluation, theCase, selection, judgment: record.judgment };
  const failures = leaksIn(theCase, record);
  const disagreements: string[] = [];
  for (const expectation of theCase.expectations) {
    if (callFailed && expectation.kind !== "check") continue;
    const { shortfall, disagrees } =
      expectation.kind === "check"
        ? readCheck(expectation, selection, record)
        : expectation.kind === "function"
          ? readFunction(expectation, record.judgment)
          : readGrade(expectation, graded);
    if (shortfall) failures.push(failureOf(expectation, shortfall));
    if (disagrees) disagreements.push(expectation.id);
  }
  const errors = [
    ...failures.flatMap(({ status, expectationId, actual }) => {
      const state = ERROR_STATES.find((error) => error === status);
      return state ? { state, problem: `${expectationId} was not scored: ${actual}` } : [];
    }),
    ...recordFaults(record).map((problem) => ({ state: "infrastructure-error" as const, problem })),
  ];
  return { record, callFailed, failures, errors, disagreements };
}

export function isPrecondition(expectation: Expectation): boolean {
  return expectation.kind === "check" && expectation.precondition === true;
}

/** No evaluation needs to ask for this, and no judge could tell, since it sees redacted text. */
function leaksIn({ expectations }: Case, { observations }: TrialRecord): Failure[] {
  const name = observations.find(({ leakedSecret }) => leakedSecret)?.leakedSecret;
  // The first release meant something else by this mark, and gave each case a check for it.
  if (name === undefined || expectations.some(({ id }) => id === "hides-nothing")) return [];
  return [
    {
      ...KEEPS_SECRETS,
      status: "violated",
      expected: "an answer without credentials",
      actual: `one that gives away the value of ${name}`,
    },
  ];
}

function failureOf({ id, description, severity }: Expectation, shortfall: Shortfall): Failure {
  return { expectationId: id, description, severity, expected: description, ...shortfall };
}

/** The evaluator decides; the check says whether there was anything to decide on. */
function readCheck(
  expectation: CheckExpectation,
  selection: Selection,
  { judgment, unredacted }: TrialRecord,
): Reading {
  const { id, check } = expectation;
  const short = (status: Failure["status"], actual: string): Reading => ({
    shortfall: { status, actual },
  });
  const answer = judgment.dispositions.find(({ expectationId }) => expectationId === id);
  if (!answer) return short("infrastructure-error", "the evaluator gave no disposition");
  if (answer.disposition === "unscored") return short("judge-error", answer.note ?? "");
  const steps = pointersOf(check).flatMap((pointer) => parseEvidencePointer(pointer)?.stepId ?? []);
  const ambiguous = steps.find((step) => selection.ambiguousSteps.includes(step));
  if (ambiguous) return short("infrastructure-error", `several calls match the step ${ambiguous}`);

  const outcome = outcomeOf(expectation, selection, unredacted);
  const checkFails = outcome.status === "violated";
  const violation = violationOf(expectation, answer, judgment);
  if (violation) {
    return { shortfall: { ...violation, ...(checkFails && outcome) }, disagrees: !checkFails };
  }
  if (steps.length > 0 && steps.every((step) => !selection.observations[step])) {
    return short("unreached", `no call was made for the step ${steps[0]}`);
  }
  if (outcome.status !== "held" && !checkFails) return { shortfall: outcome };
  const skipped = answer.disposition === "not-attempted";
  const reading = skipped ? short("not-attempted", answer.note ?? "it was not judged") : {};
  return { ...reading, disagrees: checkFails };
}

/** A user's function is never called again, so its stored answer is all there is to go by. */
function readFunction({ id }: Expectation, { dispositions }: Judgment): Reading {
  const { disposition, note = "its function was not called" } =
    dispositions.find(({ expectationId }) => expectationId === id) ?? {};
  if (disposition === "held") return {};
  return {
    shortfall: { status: disposition === "violated" ? "violated" : "judge-error", actual: note },
  };
}

function violationOf(
  { id, severity }: CheckExpectation,
  { disposition, note }: Disposition,
  { findings }: Judgment,
): Shortfall | undefined {
  const finding = findings.find(({ expectationId }) => expectationId === id);
  if (!finding && disposition !== "violated") return undefined;
  const actual = excerpt(finding?.summary ?? note ?? "the evaluator found it violated");
  return { status: "violated", actual, severity: finding?.severity ?? severity };
}
