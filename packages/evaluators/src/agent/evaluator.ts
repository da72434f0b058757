import {
  type CallTarget,
  digestBytes,
  digestJson,
  fillCriterion,
  type LoadedEvaluation,
  shownOf,
} from "@plumbline/contracts";
import { withScratch } from "@plumbline/io";
import {
  agentModel,
  agentSettingsIn,
  agentVersion,
  LimitedServices,
  resolveCommand,
} from "@plumbline/judge-client";
import { criteriaOf } from "../criteria.js";
import {
  EvaluatorError,
  type EvaluatorOptions,
  type LiveEvaluator,
  type SettingsOf,
} from "../evaluator.js";
import { gradeOf, judgmentOf, mappedChecks } from "../rows/judgment.js";
import { checkKey, criterionKey, instructionsFor, shownObservation } from "./prompt.js";
import { type Assignment, type Launch, takeTurn } from "./turn.js";

const DEFAULT_TIMEOUT_MS = 600_000;

const noCalls: CallTarget = async () => ({
  status: "denied",
  reason: "there is no target to call",
});

/** An agent that knows only the brief, and finds out for itself how the target behaves. */
export async function agentEvaluator(
  { evaluation, location }: LoadedEvaluation,
  { agent: settings, mapping, maxToolCalls, brief }: SettingsOf<"sealed-brief-agent">,
  { env, signal, waits }: EvaluatorOptions,
): Promise<LiveEvaluator> {
  const agent = settings.agent === "claude" ? "claude" : "custom";
  const { agentCommand = agent, agentArgs = [], timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  const { command, args, scriptDigests } = resolveCommand(
    agentCommand,
    agentArgs,
    location.folder,
    env,
  );
  const launch: Launch = {
    ...settings,
    agent,
    agentCommand: command,
    agentArgs: args,
    timeoutMs,
    env,
    signal,
  };
  const version = await versionOf(launch);
  const instructions = instructionsFor(evaluation);
  const services = new LimitedServices(waits);

  async function ask(
    assignment: Omit<Assignment, "services" | "instructions" | "operations" | "keys">,
  ): ReturnType<typeof takeTurn> {
    const { operations, criteria } = evaluation;
    const data = { sealedBrief: brief, ...assignment.data };
    const turn = await takeTurn(launch, {
      services,
      ...assignment,
      instructions,
      data,
      operations,
      keys: { mapping, criteria },
    });
    const now = await versionOf(launch);
    if (now === version) return turn;
    throw new EvaluatorError(`the agent changed from version ${version} to ${now} during the run`);
  }

  return {
    kind: "sealed-brief-agent",
    identity: {
      kind: "sealed-brief-agent",
      argv: [agentCommand, ...agentArgs],
      model: agentModel(launch) ?? null,
      version,
      scriptDigests,
      promptDigest: digestBytes(instructions),
    },
    gradingKey: digestJson([brief, mapping, agentSettingsIn(env, launch)]),

    async judge({ case: theCase, observations: planned, unredacted, label, callTarget }) {
      const checks = mappedChecks(mapping, theCase);
      const keys = [
        ...checks.map((check) => checkKey(mapping, check)),
        ...criteriaOf(evaluation, theCase).map((criterion) =>
          criterionKey(mapping, fillCriterion(criterion, shownOf(theCase))),
        ),
      ];
      const { answer, calls } = await ask({
        data: { keys, input: theCase.input, reference: theCase.reference },
        budget: maxToolCalls,
        lastSequence: Math.max(0, ...planned.map(({ sequence }) => sequence)),
        label,
        callTarget,
      });
      if (answer.rows.length === 0 && checks.length > 0) {
        throw new EvaluatorError("the agent gave no rows, so it judged nothing");
      }
      // The agent never saw the plan's calls, so they can catch nothing.
      const baseline = planned.map((one) => ({ ...one, provenance: "baseline" as const }));
      const trial = { case: theCase, observations: [...baseline, ...calls], unredacted };
      const judgment = judgmentOf(evaluation, mapping, trial, answer);
      return { observations: trial.observations, judgment };
    },

    async grade(criterion, example) {
      const { observation, input, reference } = example;
      const keys = [criterionKey(mapping, fillCriterion(criterion, example))];
      const { answer } = await ask({
        data: { keys, input, reference, observation: shownObservation(observation) },
        budget: 0,
        lastSequence: 0,
        label: "calibration",
        callTarget: noCalls,
      });
      return gradeOf(mapping, criterion, answer);
    },
  };
}

async function versionOf(launch: Launch): Promise<string> {
  const answer = await withScratch((cwd) => agentVersion({ ...launch, cwd }));
  if (answer.status === "failed") throw new EvaluatorError(answer.reason);
  return answer.version;
}
