import {
  type Case,
  type CheckResults,
  type Defect,
  type Detail,
  type Evaluation,
  howToReport,
  observationsOf,
  type Transcript,
  type TrialRecord,
} from "@plumbline/contracts";
import { type CatchRules, voteByFailures } from "./catch/rules.js";
import type { Score } from "./contract/result.js";
import { type ContractOptions, scoreContract } from "./contract/score.js";
import { matchSignatures, resolveSignatures, voteIn } from "./contract/signature.js";
import { type RunOptions, scoreRun } from "./score/score.js";
import { selectIn } from "./selection.js";
import { assess } from "./trial/assess.js";
import { runCheck } from "./trial/check-outcome.js";
import type { TrialResult } from "./trial/result.js";

// The way into scoring, and the one place that hands an evaluation with a contract to `contract/`.

export type ScoreOptions = RunOptions & ContractOptions;

/**
 * Runs a case's checks on what the target really said. All later steps read these results, which
 * `redact` makes safe to store.
 *
 * @example
 * checkTrial(evaluation, testCase, transcript).checks; // { "expect-1": { status: "held" } }
 */
export function checkTrial(
  evaluation: Evaluation,
  theCase: Case,
  transcript: Transcript,
  redact?: (text: string) => string,
): CheckResults {
  const advise = (detail: Detail): string => howToReport(detail, evaluation);
  const evidence = { ...selectIn(theCase, transcript), redact, advise };
  const checks = theCase.expectations.flatMap((one) =>
    one.kind === "check" ? [[one.id, runCheck(one, evidence)] as const] : [],
  );
  return {
    checks: Object.fromEntries(checks),
    ...(evaluation.contract && {
      signatures: resolveSignatures(evaluation.contract, observationsOf(transcript)),
    }),
  };
}

/**
 * Reads a trial's transcript and judgment once, into all that scoring needs of them.
 *
 * @example
 * assessTrial(evaluation, testCase, record).failures; // [{ expectationId, expected, actual, … }]
 */
export function assessTrial(
  evaluation: Evaluation,
  theCase: Case,
  given: TrialRecord,
): TrialResult {
  const { checked = checkTrial(evaluation, theCase, given.transcript) } = given;
  const record = { ...given, checked };
  return {
    ...assess(evaluation, theCase, record),
    ...(evaluation.contract && { signatures: matchSignatures(evaluation.contract, record) }),
  };
}

/**
 * Turns the results of a run's trials into each case's result, pass rates, catches and a verdict.
 *
 * @example
 * const { verdict, reasons } = score(run.evaluation, run.results);
 * console.log(verdict, reasons.map(describeReason));
 */
export function score(
  evaluation: Evaluation,
  results: readonly TrialResult[],
  options: ScoreOptions = {},
): Score {
  const { id, partition, contract, confidenceThreshold, catchThreshold } = evaluation;
  return {
    evaluationId: id,
    partition,
    thresholds: { confidenceThreshold, catchThreshold },
    ...(contract
      ? scoreContract(evaluation, contract, results, options)
      : scoreRun(evaluation, results, options)),
  };
}

/** What decides whether a planted defect or a mutant is caught, for a search to run by. */
export function catchRulesOf(
  evaluation: Evaluation,
  defect: CatchRules["defect"] & Pick<Defect, "id">,
): CatchRules {
  const { contract, cases } = evaluation;
  const vote = (contract && voteIn(contract, defect.id, cases)) ?? voteByFailures;
  return { ...evaluation, defect, vote };
}
