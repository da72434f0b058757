import type { Case, Defect, Evaluation, TrialRecord } from "@plumbline/contracts";
import { type CatchRules, voteByFailures } from "./catch/rules.js";
import type { ProbedResult, Score } from "./contract/result.js";
import { type ContractOptions, scoreContract } from "./contract/score.js";
import { matchSignatures, voteOf } from "./contract/signature.js";
import { type RunOptions, scoreRun } from "./score/score.js";
import { assess } from "./trial/assess.js";

// The way into scoring, and the one place that hands an evaluation with a contract to `contract/`.

export type ScoreOptions = RunOptions & ContractOptions;

/**
 * Reads a trial's transcript and judgment once, into all that scoring needs of them.
 *
 * @example
 * assessTrial(evaluation, testCase, record).failures; // [{ expectationId, expected, actual, … }]
 */
export function assessTrial(
  evaluation: Evaluation,
  theCase: Case,
  record: TrialRecord,
): ProbedResult {
  const { probeId } = record;
  return {
    ...assess(evaluation, theCase, record),
    ...(probeId !== undefined && { imported: true, probeId }),
    ...(evaluation.contract && { signatures: matchSignatures(evaluation, record) }),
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
  results: readonly ProbedResult[],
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
  const probe = evaluation.contract?.probes.find(({ id }) => id === defect.id);
  const vote = probe ? voteOf(probe, evaluation.cases) : voteByFailures;
  return { ...evaluation, defect, vote };
}
