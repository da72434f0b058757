import { randomUUID } from "node:crypto";
import {
  type Case,
  chatOf,
  dialogueOf,
  type Evaluation,
  type Expectation,
  type PlannedStep,
  parseEvidencePointer,
  pointersOf,
  type SimulatedUser,
  type Step,
  stepOfTurn,
  type TurnBinder,
  type TurnInput,
} from "@plumbline/contracts";
import { isPrecondition, resolveCheck } from "@plumbline/eval-quality";
import { InputError } from "@plumbline/io";
import type { JudgeClient } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import type { Scrubber } from "../scrub.js";
import { nextMessage } from "./simulated-user.js";

export type ConversationContext = {
  evaluation: Evaluation;
  /** By case. */
  turnBinders?: ReadonlyMap<string, TurnBinder>;
  /** The model that plays users. */
  simulatedUser?: Pick<JudgeClient, "respond">;
  scrubber: Scrubber;
  signal: AbortSignal;
};

/** Sends one step to the target. Gives nothing for a step that has to be skipped. */
export type Take = (step: PlannedStep, turn?: TurnInput) => Promise<Step | undefined>;

/** Holds one conversation. It ends early at a call that fails, since that left nothing to reply to. */
export async function converse(
  testCase: Case,
  take: Take,
  context: ConversationContext,
): Promise<Step[]> {
  const session = randomUUID();
  const steps: Step[] = [];
  // A prompt has no memory but its history, so that holds what its tools told it.
  const historyOf = context.evaluation.targets[0]?.kind === "prompt" ? chatOf : dialogueOf;
  const say = async (planned: PlannedStep, input: string): Promise<boolean> => {
    const messages = [...historyOf(steps), { role: "user" as const, content: input }];
    const turn = { input, messages, session };
    const step = await take({ ...planned, ...bind(testCase, turn, context) }, turn);
    if (!step) return false;
    steps.push(step);
    return !testCase.expectations.some((one) => isPrecondition(one) && fails(one, step, [step]));
  };

  try {
    await takeTurns(testCase, say, steps, context);
  } catch (error) {
    // Another attempt might behave, and so hide what this one has shown.
    const hasShownFault = (step: Step): boolean =>
      context.scrubber.step(step).observation.leakedSecret !== undefined ||
      testCase.expectations.some((one) => one.turn !== undefined && fails(one, step, steps));
    if (!(error instanceof TargetError && steps.some(hasShownFault))) throw error;
  }
  // With a simulated user, it is only now known which answer is the last, and so the case's.
  return steps.map((step, at) => (at + 1 < steps.length ? renamed(step, at + 1) : step));
}

async function takeTurns(
  { steps: plan }: Case,
  say: (planned: PlannedStep, input: string) => Promise<boolean>,
  steps: readonly Step[],
  context: ConversationContext,
): Promise<void> {
  for (const planned of plan) {
    const { turn } = planned;
    if (turn && "goal" in turn)
      return playUser(turn, (input) => say(planned, input), steps, context);
    if (!(await say(planned, turn?.says ?? ""))) return;
  }
}

/** `say` adds to `steps`, and tells whether the conversation can go on. */
async function playUser(
  user: SimulatedUser,
  say: (input: string) => Promise<boolean>,
  steps: readonly Step[],
  { simulatedUser: model, scrubber, signal }: ConversationContext,
): Promise<void> {
  if (!model) throw new TargetError("no model plays the user", NO_RETRY);
  const next = (): Promise<string | undefined> => {
    const conversation = dialogueOf(steps.map(scrubber.step));
    return nextMessage(model, { goal: scrubber.json(user.goal) }, conversation, signal);
  };
  let input = user.opening ?? (await next());
  while (input !== undefined && (await say(input)) && steps.length < user.maxTurns)
    input = await next();
}

function bind(
  { id }: Case,
  turn: TurnInput,
  { turnBinders }: ConversationContext,
): ReturnType<TurnBinder> {
  const binder = turnBinders?.get(id);
  if (!binder) throw new TypeError(`the conversation ${id} was not loaded with its evaluation`);
  try {
    return { jsonText: undefined, ...binder(turn) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new TargetError(`a turn cannot be sent: ${error.problems[0]?.message}`, NO_RETRY);
  }
}

/** Whether `step` fails an expectation that is a check of it. */
function fails(expectation: Expectation, { id, observation }: Step, steps: Step[]): boolean {
  if (expectation.kind !== "check") return false;
  const { check } = expectation;
  return (
    pointersOf(check).some((pointer) => parseEvidencePointer(pointer)?.stepId === id) &&
    resolveCheck(check, { observations: { [id]: observation }, steps }).resolution === "false"
  );
}

function renamed(step: Step, number: number): Step {
  const id = stepOfTurn(number);
  const observationId = step.observation.observationId.slice(0, -step.id.length) + id;
  return { ...step, id, observation: { ...step.observation, observationId } };
}
