import {
  type CallTarget,
  createObservation,
  type LoadedEvaluation,
  type Observation,
  transcriptOf,
} from "@plumbline/contracts";
import { createJudgeClient } from "@plumbline/judge-client";
import { createEvaluator, type Evaluator, type TrialToJudge } from "./index.js";

/** For tests: a short-form evaluation with one check and one rubric. JSON is valid YAML. */
export function evaluationFile(extra: object = {}): object {
  return {
    target: { command: "node shop.js" },
    cases: [{ id: "one", input: "Refund 5.", reference: "accepted" }],
    expect: [{ id: "accepts", contains: "accepted" }, { rubric: "tone" }],
    rubrics: {
      tone: {
        question: "Is it polite?",
        levels: { 0: "Rude.", 1: "Polite." },
        labels: [
          { level: 1, response: "accepted, thanks", input: "Refund 5.", reference: "accepted" },
          { level: 0, response: "go away" },
        ],
      },
    },
    ...extra,
  };
}

export const mappingFile = {
  keys: { accepts: { oracleId: "accepts" }, tone: { rubricId: "tone", criterionId: "tone" } },
};

export function evaluatorFor(loaded: LoadedEvaluation, variables: object = {}): Promise<Evaluator> {
  const env = { PATH: process.env.PATH, ...variables };
  const directory = loaded.location.folder;
  return createEvaluator(loaded, {
    env,
    connect: (settings) => createJudgeClient({ ...settings, env, directory, maxRetries: 0 }),
  });
}

export function answering(output: string, given: Partial<Observation> = {}): Observation {
  const identity = { observationId: "trial-1-call", interfaceId: "target", operationId: "call" };
  const stdout = { kind: "text", value: output } as const;
  return createObservation({ ...identity, exitCode: 0, stdout, output, ...given });
}

export function trialOf(
  { evaluation }: LoadedEvaluation,
  output: string,
  callTarget: CallTarget = async () => ({ status: "denied", reason: "no target" }),
): TrialToJudge {
  const [theCase] = evaluation.cases;
  if (!theCase) throw new Error("the evaluation has no case");
  return {
    case: theCase,
    transcript: transcriptOf([answering(output)]),
    index: 1,
    session: { label: "trial-1", call: callTarget },
  };
}
