import {
  type Criterion,
  digestBytes,
  digestJson,
  endpointsOf,
  type LoadedEvaluation,
  observationsOf,
  profileOf,
  stepOf,
} from "@plumbline/contracts";
import { withScratch } from "@plumbline/io";
import {
  agentModel,
  agentSettingsIn,
  agentVersion,
  LimitedServices,
  resolveCommand,
} from "@plumbline/judge-client";
import { EvaluatorError, type EvaluatorOptions, type SettingsOf } from "../evaluator.js";
import { guidanceSentences } from "../guidance.js";
import { judgmentOf, mappedChecks } from "../rows/judgment.js";
import type { Scorer } from "../scorer.js";
import { checkKey, criterionKey, instructionsFor, shownObservation } from "./prompt.js";
import { type Assignment, type Launch, takeTurn } from "./turn.js";

const DEFAULT_TIMEOUT_MS = 600_000;

const WITHOUT_TARGET = {
  budget: 0,
  lastSequence: 0,
  label: "calibration",
  callTarget: async () => ({ status: "denied", reason: "there is no target to call" }),
} satisfies Partial<Assignment>;

/** An agent that knows only the brief, and finds out for itself how the target behaves. */
export async function agentScorer(
  { evaluation, location }: LoadedEvaluation,
  { agent: settings, mapping, maxToolCalls, brief }: SettingsOf<"sealed-brief-agent">,
  { env, signal, waits }: EvaluatorOptions,
): Promise<Scorer> {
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
    asked: readonly Criterion[],
    assignment: Omit<Assignment, "services" | "instructions" | "operations" | "keys">,
  ): ReturnType<typeof takeTurn> {
    const { criteria } = evaluation;
    const data = { sealedBrief: brief, ...assignment.data };
    const turn = await takeTurn(launch, {
      services,
      ...assignment,
      instructions: [instructions, ...guidanceSentences(asked)].join("\n"),
      data,
      operations: endpointsOf(evaluation),
      keys: { mapping, criteria },
    });
    const now = await versionOf(launch);
    if (now === version) return turn;
    throw new EvaluatorError(`the agent changed from version ${version} to ${now} during the run`);
  }

  return {
    identity: {
      argv: [agentCommand, ...agentArgs],
      model: agentModel(launch) ?? null,
      version,
      scriptDigests,
      promptDigest: digestBytes(instructions),
    },
    gradingKey: digestJson([brief, mapping, agentSettingsIn(env, launch)]),
    needs: { session: true, slot: true, retries: true },
    answers: profileOf(evaluation).decides,

    async score(testCase, transcript, { criteria, session, beforeAsking }) {
      await beforeAsking?.();
      const checks = mappedChecks(mapping, testCase);
      const keys = [
        ...checks.map((check) => checkKey(mapping, check)),
        ...criteria.map((one) => criterionKey(mapping, one, { columns: testCase.rubricColumns })),
      ];
      const data = { keys, input: testCase.input, reference: testCase.reference };
      const planned = observationsOf(transcript);
      // With a session it is shown none of the planned calls. A labelled example has no target to call.
      const { answer, calls } = await ask(
        criteria,
        session
          ? {
              data,
              budget: maxToolCalls,
              lastSequence: Math.max(0, ...planned.map(({ sequence }) => sequence)),
              label: session.label,
              callTarget: session.call,
            }
          : {
              ...WITHOUT_TARGET,
              data: { ...data, observation: planned.map(shownObservation).at(-1) },
            },
      );
      if (answer.rows.length === 0 && checks.length > 0) {
        throw new EvaluatorError("the agent gave no rows, so it judged nothing");
      }
      const steps = calls.map((call) => ({ ...stepOf(call), id: call.observationId }));
      return {
        ...judgmentOf(mapping, testCase, criteria, answer),
        ...(session && { calls: steps }),
      };
    },
  };
}

async function versionOf(launch: Launch): Promise<string> {
  const answer = await withScratch((cwd) => agentVersion({ ...launch, cwd }));
  if (answer.status === "failed") throw new EvaluatorError(answer.reason);
  return answer.version;
}
