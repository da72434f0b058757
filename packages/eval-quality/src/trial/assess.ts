import {
  type Case,
  type Check,
  type CheckExpectation,
  type CheckResults,
  type Disposition,
  type Evaluation,
  type Expectation,
  hasMadeUpId,
  type Judgment,
  KEEPS_SECRETS,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  type TrialRecord,
  trialOf,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { type Selection, selectIn } from "../selection.js";
import { hasFailedCall, outcomeIn } from "./check-outcome.js";
import { recordFaults } from "./faults.js";
import { readGrade } from "./grade.js";
import { type Failure, isError, type Reading, type TrialResult } from "./result.js";

type Shortfall = NonNullable<Reading["shortfall"]>;

export type CheckedRecord = TrialRecord & { checked: CheckResults };

/** What one record says, whichever arm it is of. */
export function assess(evaluation: Evaluation, theCase: Case, record: CheckedRecord): TrialResult {
  const selection = selectIn(theCase, record.transcript);
  const callFailed = hasFailedCall(theCase, record.checked);
  const graded = { evaluation, theCase, selection, judgment: record.judgment };
  const failures = leaksIn(record);
  const disagreements: string[] = [];
  for (const expectation of theCase.expectations) {
    if (callFailed && !hasCallFor(expectation, selection)) continue;
    const { shortfall, disagrees } =
      expectation.kind === "check"
        ? readCheck(expectation, selection, record)
        : expectation.kind === "function"
          ? readFunction(expectation, record.judgment)
          : readGrade(expectation, graded);
    if (shortfall) failures.push(failureOf(expectation, shortfall));
    if (disagrees) disagreements.push(expectation.id);
  }
  const errors: TrialResult["errors"] = [
    ...failures.flatMap(({ status: state, expectationId, description, actual: problem }) =>
      isError(state) ? { state, of: { expectationId, description }, problem } : [],
    ),
    ...recordFaults(record).map((problem) => ({ state: "infrastructure-error" as const, problem })),
  ];
  const { judgment, production } = record;
  const { grades, recommendation } = judgment;
  const findings = judgment.findings.map(({ expectationId, confidence, observationIds }) => ({
    expectationId,
    confidence,
    observationIds,
  }));
  const read = { callFailed, failures, errors, grades, findings, disagreements, recommendation };
  return { ...trialOf(record), ...read, production };
}

/** A failed call has no answer to judge, and ends its conversation. Checks still read what it left. */
function hasCallFor(expectation: Expectation, { observations }: Selection): boolean {
  if (expectation.kind !== "check") return false;
  const steps = stepsOf(expectation.check);
  return (
    steps.length === 0 ||
    Object.keys(observations).length === 0 ||
    steps.some((id) => observations[id])
  );
}

function stepsOf(check: Check): string[] {
  return pointersOf(check).flatMap((pointer) => parseEvidencePointer(pointer)?.stepId ?? []);
}

/** No evaluation needs to ask for this, and no judge could tell, since it sees redacted text. */
function leaksIn({ transcript }: TrialRecord): Failure[] {
  const name = observationsOf(transcript).find(({ leakedSecret }) => leakedSecret)?.leakedSecret;
  if (name === undefined) return [];
  return [
    {
      ...KEEPS_SECRETS,
      status: "violated",
      expected: "an answer without credentials",
      actual: `one that gives away the value of ${name}`,
    },
  ];
}

function failureOf(expectation: Expectation, shortfall: Shortfall): Failure {
  const { id: expectationId, description, severity, turn } = expectation;
  const failure = { expectationId, description, severity, expected: description, ...shortfall };
  if (turn === undefined) return failure;
  if (failure.isSentence) return { ...failure, actual: `In turn ${turn}: ${failure.actual}` };
  return shortfall.expected
    ? { ...failure, expected: `in turn ${turn} ${failure.expected}` }
    : failure;
}

/** The evaluator decides; the check says whether there was anything to decide on. */
function readCheck(
  expectation: CheckExpectation,
  selection: Selection,
  { judgment, checked }: CheckedRecord,
): Reading {
  const { id, check } = expectation;
  const short = (status: Failure["status"], actual: string): Reading => ({
    shortfall: { status, actual },
  });
  const answer = judgment.dispositions.find(({ expectationId }) => expectationId === id);
  if (!answer) return short("infrastructure-error", "the evaluator gave no disposition");
  if (answer.disposition === "unscored") return short("judge-error", answer.note ?? "");
  const steps = stepsOf(check);
  const ambiguous = steps.find((step) => selection.ambiguousSteps.includes(step));
  if (ambiguous) return short("infrastructure-error", `several calls match the step ${ambiguous}`);

  const outcome = outcomeIn(checked, id);
  const checkFails = outcome.status === "violated";
  const violation = violationOf(expectation, answer, judgment);
  if (violation) {
    const ownWords = checkFails && {
      ...outcome,
      ...(!outcome.expected && { isSentence: true as const }),
    };
    return { shortfall: { ...violation, ...ownWords }, disagrees: !checkFails };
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
function readFunction(expectation: Expectation, { dispositions }: Judgment): Reading {
  const { disposition, note = "its function was not called" } =
    dispositions.find(({ expectationId }) => expectationId === expectation.id) ?? {};
  if (disposition === "held") return {};
  if (disposition !== "violated")
    return { shortfall: { status: "check-error", actual: note, isSentence: true } };
  const isUnplaced = hasMadeUpId(expectation) && expectation.turn === undefined;
  const actual = isUnplaced ? `${expectation.description}: ${note}` : note;
  return { shortfall: { status: "violated", actual, isSentence: true } };
}

function violationOf(
  { id, severity }: CheckExpectation,
  { disposition, note }: Disposition,
  { findings }: Judgment,
): Shortfall | undefined {
  const finding = findings.find(({ expectationId }) => expectationId === id);
  if (!finding && disposition !== "violated") return undefined;
  const actual = truncate(finding?.summary ?? note ?? "the evaluator found it violated");
  return { status: "violated", actual, severity: finding?.severity ?? severity };
}
