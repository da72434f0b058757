import {
  type Case,
  type CheckExpectation,
  type Disposition,
  type Evaluation,
  type Expectation,
  type Judgment,
  parseEvidencePointer,
  pointersOf,
  type TrialRecord,
} from "@plumbline/contracts";
import { explainCheck } from "../checks/explain-check.js";
import { resolveCheck } from "../checks/resolve-check.js";
import { type Selection, selectSteps } from "../selection.js";
import { excerpt } from "../wording.js";
import { readGrade } from "./grade.js";
import { recordFaults } from "./ingest.js";
import type { Reading, Shortfall } from "./reading.js";
import type { Failure } from "./result.js";

const ERROR_STATES = ["oracle-error", "judge-error", "infrastructure-error"] as const;
type ErrorState = (typeof ERROR_STATES)[number];

/** What one record says, whichever probe it serves. */
export type Assessment = {
  record: TrialRecord;
  failures: Failure[];
  /** Any entry voids the trial. */
  errors: { state: ErrorState; problem: string }[];
  /** Expectations on which the evaluator and the check differ. */
  disagreements: string[];
};

export function assess(evaluation: Evaluation, theCase: Case, record: TrialRecord): Assessment {
  const selection = selectSteps(evaluation, theCase.steps, record.observations);
  const failures: Failure[] = [];
  const disagreements: string[] = [];
  for (const expectation of theCase.expectations) {
    const { shortfall, disagrees } =
      expectation.kind === "check"
        ? readCheck(expectation, selection, record.judgment)
        : readGrade(expectation, { evaluation, theCase, selection, judgment: record.judgment });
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
  return { record, failures, errors, disagreements };
}

function failureOf({ id, description, severity }: Expectation, shortfall: Shortfall): Failure {
  return { expectationId: id, description, severity, expected: description, ...shortfall };
}

/** The evaluator decides; the check says whether there was anything to decide on. */
function readCheck(
  expectation: CheckExpectation,
  selection: Selection,
  judgment: Judgment,
): Reading {
  const { id, check, polarity } = expectation;
  const short = (status: Failure["status"], actual: string): Reading => ({
    shortfall: { status, actual },
  });
  const answer = judgment.dispositions.find(({ expectationId }) => expectationId === id);
  if (!answer) return short("infrastructure-error", "the evaluator gave no disposition");
  const steps = pointersOf(check).flatMap((pointer) => parseEvidencePointer(pointer)?.stepId ?? []);
  const ambiguous = steps.find((step) => selection.ambiguousSteps.includes(step));
  if (ambiguous) return short("infrastructure-error", `several calls match the step ${ambiguous}`);

  const { resolution, overran } = resolveCheck(check, selection);
  const checkFails = resolution === (polarity === "expects-hold" ? "false" : "true");
  const explained = (status: Failure["status"]): Reading => ({
    shortfall: { status, ...explainCheck(check, selection, polarity) },
  });
  const violation = violationOf(expectation, answer, judgment);
  if (violation) {
    const explanation = checkFails && explainCheck(check, selection, polarity);
    return { shortfall: { ...violation, ...explanation }, disagrees: !checkFails };
  }
  if (steps.length > 0 && steps.every((step) => !selection.observations[step])) {
    return short("unreached", `no call was made for the step ${steps[0]}`);
  }
  if (resolution === "insufficient-evidence") {
    return explained(overran ? "oracle-error" : "insufficient-evidence");
  }
  const skipped = answer.disposition === "not-attempted";
  const reading = skipped ? short("not-attempted", answer.note ?? "it was not judged") : {};
  return { ...reading, disagrees: checkFails };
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
