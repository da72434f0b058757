import type { LoadedEvaluation } from "@plumbline/contracts";
import { agentEvaluator } from "./agent/evaluator.js";
import { commandEvaluator } from "./command/evaluator.js";
import { deterministicEvaluator } from "./deterministic/evaluator.js";
import type { Evaluator, EvaluatorOptions } from "./evaluator.js";
import { skippingFailedCalls } from "./failed-calls.js";
import { recordsEvaluator } from "./records/evaluator.js";

/** Readies an evaluation's evaluator. It may ask a program for its version, but pays for nothing. */
export async function createEvaluator(
  loaded: LoadedEvaluation,
  options: EvaluatorOptions,
): Promise<Evaluator> {
  const evaluator = await evaluatorOfKind(loaded, options);
  return "judge" in evaluator ? skippingFailedCalls(loaded.evaluation, evaluator) : evaluator;
}

function evaluatorOfKind(loaded: LoadedEvaluation, options: EvaluatorOptions): Promise<Evaluator> {
  const settings = loaded.evaluation.evaluator;
  switch (settings.kind) {
    case "deterministic":
      return deterministicEvaluator(loaded.evaluation, settings.judge, options);
    case "command":
      return commandEvaluator(loaded, settings, options);
    case "sealed-brief-agent":
      return agentEvaluator(loaded, settings, options);
    case "records":
      return recordsEvaluator(loaded);
  }
}
