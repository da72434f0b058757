import {
  type Address,
  type Arm,
  type CallInputs,
  CLEAN_ARM_ID,
  type Evaluation,
  type InputChannel,
  type Leg,
  type Observation,
  observationsOf,
  type TargetCall,
} from "@plumbline/contracts";
import { judgePreflight, type PreflightVerdict } from "@plumbline/eval-quality";
import { InputError } from "@plumbline/io";
import { cleanArmOf } from "@plumbline/runs";
import { type Session, TargetError, type Testbed } from "@plumbline/targets";
import { withAttempts } from "../execution/attempts.js";
import type { ActiveRun } from "../lifecycle/active-run.js";

/** The channels that a leg always sends. Its `stdin` or `body` may be absent instead. */
const KEYED_CHANNELS: Record<Address["kind"], InputChannel[]> = {
  cli: ["argument", "option", "environment"],
  api: ["path", "query", "header"],
  mcp: ["arguments"],
  prompt: [],
  function: [],
};

/** Makes the preflight's calls, each arm's in one workspace, and judges the answers. */
export async function runLegs(
  evaluation: Evaluation,
  planned: readonly Leg[],
  testbed: Testbed,
  { advance, signal }: ActiveRun,
): Promise<{ verdict: PreflightVerdict; observations: Record<string, Observation> }> {
  const answers = new Map<string, Observation>();
  const unredacted = new Map<string, Observation>();

  async function callLegs(legs: readonly Leg[], session: Session): Promise<void> {
    for (const [position, { id, call }] of legs.entries()) {
      const inputs = withEmptyChannels(call);
      const outcome = await session.call(
        { ...call, inputs },
        { observationId: id, sequence: position + 1 },
      );
      if (outcome.status === "denied") {
        throw new InputError({
          file: "evaluation.json",
          rule: "forbidden-target",
          place: id,
          message: outcome.reason,
        });
      }
      if (!answers.has(id)) advance();
      answers.set(id, outcome.observation);
    }
    for (const real of observationsOf(session.unredacted()))
      unredacted.set(real.observationId, real);
  }

  const callArm = (arm: Arm, legs: readonly Leg[]): Promise<void> =>
    testbed.withSession(arm, { trial: 0, preflight: true }, (session) => callLegs(legs, session));

  // Legs may call the unchanged target even where no trial does.
  const clean: Arm = cleanArmOf(evaluation) ?? { id: CLEAN_ARM_ID, source: { kind: "clean" } };
  for (const arm of new Set([clean, ...evaluation.arms])) {
    const legs = planned.filter(({ armId }) => armId === arm.id);
    if (legs.length === 0) continue;
    await withAttempts(
      () => callArm(arm, legs),
      (error) => error instanceof TargetError,
      signal,
    );
  }
  const verdict = judgePreflight(evaluation, Object.fromEntries(unredacted), testbed.redactor.text);
  return { verdict, observations: Object.fromEntries(answers) };
}

/** A witness reads a channel that was sent empty as `{}`. */
function withEmptyChannels({ address, inputs }: TargetCall): CallInputs {
  const sent = KEYED_CHANNELS[address.kind].map((channel) => [channel, inputs[channel] ?? {}]);
  return { ...inputs, ...Object.fromEntries(sent) };
}
