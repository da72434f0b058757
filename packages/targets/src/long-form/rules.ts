import {
  type Arm,
  type ArmSource,
  type Contract,
  createCallInputs,
  operationOf,
  pointerTokens,
  type Target,
  type TargetCall,
  valueAt,
} from "@plumbline/contracts";
import type { Problem } from "@plumbline/io";
import { denials } from "../arms/problems.js";
import type { Deployment } from "../authorize.js";
import type { Reply } from "../calls/reply.js";
import { type CallContext, send } from "../calls/send.js";
import { Denial } from "../errors.js";
import type { Rules } from "../rules.js";
import { observed429 } from "./about-limits.js";

/** What a contract adds to how its target is called. */
export function contractRules(contract: Contract, context: CallContext): Rules {
  const { evaluation } = context;
  return {
    principals: contract.principals,
    answerChannelOf: (call) => operationOf(contract, call)?.describedChannel,
    observed429: (call, { arm, testCase, earlier }) =>
      observed429(call, { evaluation, contract, arm }, testCase, earlier),
    problemsOf: (arm) => legProblems(contract, arm, context),
    sharesState: ({ source }) => sharesState(contract, evaluation.targets, source),
    async whyRefused({ source: deployment }) {
      if (deployment.kind !== "deployment") return undefined;
      const ask = (call: TargetCall): Promise<Reply> => send(call, { ...context, deployment });
      return findWrongRelease(deployment, contract, ask).catch((error: unknown) => {
        if (error instanceof Denial) return error.message;
        throw error;
      });
    },
  };
}

function legProblems({ preflight }: Contract, arm: Arm, context: CallContext): Problem[] {
  return preflight.legs
    .filter(({ armId }) => armId === arm.id)
    .flatMap(({ id, call }) => {
      const environmentKeys = Object.keys(call.inputs.environment ?? {});
      return denials(context, { ...call, environmentKeys }, { place: `leg ${id}` });
    });
}

function sharesState({ operations }: Contract, targets: Target[], { kind }: ArmSource): boolean {
  const shared = targets
    .filter((target) => target.kind === "api" && (!target.server || kind === "deployment"))
    .map(({ interfaceId }) => interfaceId);
  return (
    kind !== "canned" &&
    operations.some(({ interfaceId, changesState }) => changesState && shared.includes(interfaceId))
  );
}

/** Asks every origin for its release, and returns why the deployment is not the declared one. */
async function findWrongRelease(
  { release, reports, origins }: Deployment,
  contract: Contract,
  send: (call: TargetCall) => Promise<Reply>,
): Promise<string | undefined> {
  for (const [interfaceId, { operationId, pointer }] of Object.entries(reports)) {
    const { address } = operationOf(contract, { interfaceId, operationId }) ?? {};
    if (!address) return `${interfaceId} has no operation ${operationId} to report its release`;
    const reply = await send({ interfaceId, operationId, address, inputs: createCallInputs() });
    const status = reply.responseStatus ?? 0;
    const origin = origins[interfaceId];
    if (status < 200 || status > 299)
      return `${origin} answered ${status} when asked for its release`;
    const reported = valueAt(reply.responseBody, pointerTokens(pointer));
    if (reported !== release)
      return `${origin} reports ${JSON.stringify(reported) ?? "nothing"} at ${pointer}, not the release ${release}`;
  }
  return undefined;
}
