import {
  type Arm,
  answerIn,
  type Case,
  type ChatMessage,
  createObservation,
  isConversation,
  type Observation,
  observationsOf,
  type PlannedStep,
  type Step,
  stepOf,
  type TargetCall,
} from "@plumbline/contracts";
import { errorCode, errorMessage, InputError } from "@plumbline/io";
import { JudgeFatalError } from "@plumbline/judge-client";
import { denialProblem, placeOfStep } from "./arms/problems.js";
import { mustSucceed, rejectIfBusy } from "./calls/busy.js";
import { cannedReply, likestStep } from "./calls/canned.js";
import { ConversationState } from "./calls/conversation-state.js";
import { readReply } from "./calls/read-reply.js";
import type { Reply } from "./calls/reply.js";
import { type CallContext, routeOf, send } from "./calls/send.js";
import { rejectIfUnreadable } from "./calls/unreadable.js";
import { type ConversationContext, converse, type Take } from "./conversation/converse.js";
import { saidIn, saidTo, withOwnCalls } from "./conversation/new-messages.js";
import { Denial, TargetError } from "./errors.js";
import { resolveInputs } from "./plan/bindings.js";
import { inIssueOrder } from "./plan/order.js";
import type { Earlier, Rules } from "./rules.js";
import type { Scrubber } from "./scrub.js";
import type { Session, SkippedStep } from "./types.js";
import { addUsage } from "./usage.js";

export type SessionContext = CallContext &
  ConversationContext & {
    arm: Arm;
    seed: string;
    rules: Rules;
  };

type Identity = Parameters<typeof createObservation>[0];

/** `end` waits for a call that the session's user has left in flight. */
export function createSession(context: SessionContext): Session & { end(): Promise<unknown> } {
  const { evaluation, arm, rules, scrubber, signal, seed, env } = context;
  const { source } = arm;
  let hasEnded = false;
  let currentCase = evaluation.cases[0];
  let conversation: ConversationState | undefined;
  let lastChat: ChatMessage[] | undefined;
  const realSteps: Step[] = [];
  let last: Promise<unknown> = Promise.resolve();

  /** Calls share a workspace, so they take turns. */
  function sendInTurn(call: TargetCall, earlier?: Earlier): Promise<Reply> {
    if (hasEnded) throw new TargetError("this session is closed");
    const observed =
      call.address.kind === "api"
        ? rules.observed429(call, { arm, testCase: currentCase, earlier })
        : undefined;
    const reply = last.then(() =>
      send(call, conversation ? { ...context, conversation } : context, observed),
    );
    last = reply.catch(() => {});
    return reply.catch((error: unknown) => {
      // A full disk or a name that does not resolve is one more way of not running.
      const isSystem = !signal.aborted && errorCode(error) !== undefined;
      throw scrubbed(isSystem ? new TargetError(errorMessage(error)) : error, scrubber);
    });
  }

  function observe(reply: Reply, identity: Identity): Step {
    const { usage, toolCalls, context, messages, durationMs, reasoning, ...rest } = reply;
    const { output = "", fault, unreadable, ...channels } = rest;
    const answer = rules.answerChannelOf(identity) === "output" && {
      output: answerIn(output, currentCase),
    };
    const observation = createObservation({ ...identity, ...channels, ...answer });
    return { ...stepOf(observation), toolCalls, context, messages, reasoning, usage, durationMs };
  }

  async function issue(
    testCase: Case,
    step: PlannedStep,
    call: Pick<TargetCall, "inputs" | "turn">,
    earlier: Earlier,
  ): Promise<Reply> {
    signal.throwIfAborted();
    if (source.kind === "canned") return cannedReply(source.answers, testCase.id, step.id);
    const { interfaceId, operationId, address, jsonText } = step;
    try {
      const start = performance.now();
      const sent = { interfaceId, operationId, address, jsonText, ...call };
      const reply = await sendInTurn(sent, earlier);
      if (mustSucceed(testCase)) {
        rejectIfBusy(reply, testCase);
        if (reply.fault) throw reply.fault;
      }
      rejectIfUnreadable(reply, testCase, { stepId: step.id, criteria: evaluation.criteria });
      const { durationMs = Math.round(performance.now() - start) } = reply;
      const said = call.turn ? saidIn(call.turn.messages) : saidTo(testCase);
      const read = readReply(reply, evaluation);
      const own = withOwnCalls(read, { said, returned: call.turn && lastChat });
      lastChat = read.messages;
      return { ...own, durationMs };
    } catch (error) {
      if (!(error instanceof Denial)) throw error;
      throw new InputError(denialProblem(context.file, error, placeOfStep(step)));
    }
  }

  const runCase: Session["runCase"] = async (testCase, { label, provenance }) => {
    currentCase = testCase;
    lastChat = undefined;
    const skipped: SkippedStep[] = [];
    const earlier = new Map<string, Observation>();
    let sequence = 0;

    const take: Take = async (step, turn) => {
      const { id, interfaceId, operationId, after } = step;
      const inputs =
        after === undefined || earlier.has(after)
          ? resolveInputs(step, { seed, env, principals: rules.principals, earlier })
          : "after-step-not-issued";
      if (typeof inputs === "string") {
        skipped.push({ stepId: id, operationId, reason: inputs });
        return undefined;
      }
      const reply = await issue(testCase, step, { inputs: inputs.sent, turn }, earlier);
      const observed = observe(reply, {
        observationId: `${label}-${id}`,
        sequence: ++sequence,
        interfaceId,
        operationId,
        provenance,
        principal: inputs.principal,
        callInputs: inputs.recorded,
      });
      earlier.set(id, observed.observation);
      return Object.assign(observed, { id }, turn && { input: turn.input });
    };

    if (isConversation(testCase)) conversation = new ConversationState();
    const steps = conversation
      ? await converse(testCase, take, context)
      : await takeEach(testCase, take);
    realSteps.push(...steps);
    const transcript = { steps: steps.map(scrubber.step) };
    // This run did not pay for a recorded answer, and a prompt's client keeps its own count.
    const paid = source.kind === "canned" || context.prompts?.size ? [] : steps;
    return {
      transcript,
      observations: observationsOf(transcript),
      skipped,
      usage: paid.map(({ usage }) => usage).reduce(addUsage, undefined),
    };
  };

  async function replyTo(call: TargetCall): Promise<Reply> {
    signal.throwIfAborted();
    if (source.kind !== "canned") return sendInTurn(call);
    if (evaluation.targets.length > 0) routeOf(call, evaluation);
    const step = currentCase && likestStep(currentCase, call);
    if (currentCase && step) return cannedReply(source.answers, currentCase.id, step.id);
    throw new Denial("interface", `${call.interfaceId} gives no answer on this arm`);
  }

  return {
    runCase,
    async call(call, identity) {
      const { interfaceId, operationId, inputs: callInputs } = call;
      try {
        const seen = observe(await replyTo(call), {
          ...identity,
          interfaceId,
          operationId,
          callInputs,
        });
        realSteps.push(seen);
        return { status: "observed", observation: scrubber.observation(seen.observation) };
      } catch (error) {
        if (error instanceof Denial) return { status: "denied", reason: error.message };
        throw error;
      }
    },
    unredacted: () => ({ steps: [...realSteps] }),
    end() {
      hasEnded = true;
      return conversation ? last.then(() => conversation?.close()) : last;
    },
  };
}

async function takeEach({ steps: planned }: Case, take: Take): Promise<Step[]> {
  const steps: Step[] = [];
  for (const step of inIssueOrder(planned)) {
    const taken = await take(step);
    if (taken) steps.push(taken);
  }
  return steps;
}

/** Our own errors quote the target, so they are cleaned as its answers are. */
export function scrubbed(error: unknown, scrubber: Scrubber): unknown {
  if (error instanceof TargetError)
    return new TargetError(scrubber.message(error.message), error.retry);
  if (error instanceof Denial || error instanceof JudgeFatalError)
    error.message = scrubber.message(error.message);
  return error;
}
