import type { Arm, Evaluation, Target, TargetCall, TargetFunction } from "@plumbline/contracts";
import type { LimitedServices } from "@plumbline/judge-client";
import { authorize, type Deployment, originOf, type Route } from "../authorize.js";
import { Denial } from "../errors.js";
import type { Site } from "../process/stage.js";
import { callCommand } from "./command.js";
import type { ConversationState } from "./conversation-state.js";
import { callFunction } from "./function.js";
import { callPrompt, type Prompt } from "./prompt.js";
import type { Observed429, RateLimits } from "./rate-limits.js";
import type { Reply } from "./reply.js";

export type CallContext = {
  evaluation: Evaluation;
  /** The name of its main file, for messages. */
  file: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  services: LimitedServices;
  rateLimits: RateLimits;
  function?: TargetFunction;
  arm?: Arm;
  trial?: number;
  preflight?: boolean;
  prompts?: ReadonlyMap<Target, Prompt>;
  /** Absent where the arm starts no process. */
  site?: Site;
  deployment?: Deployment;
  /** Set in a conversation. */
  conversation?: ConversationState;
};

export function routeOf(call: TargetCall, { targets }: Evaluation): Route {
  return authorize(targets, {
    ...call,
    environmentKeys: Object.keys(call.inputs.environment ?? {}),
  });
}

/**
 * Makes one call to a live target, and waits out a rate limit that is not to be `observed`. The
 * MCP SDK and undici load only for a run that needs them.
 */
export async function send(
  call: TargetCall,
  context: CallContext,
  observed: Observed429 = () => false,
): Promise<Reply> {
  const { evaluation, site, deployment, signal, env, services, rateLimits, arm, conversation } =
    context;
  const route = routeOf(call, evaluation);
  const prompt = context.prompts?.get(route.target);
  if (prompt) return callPrompt(prompt, call, context);
  if (route.kind === "function" && context.function)
    return services.waits.watch(callFunction(context.function, route.target, call, context));
  if (route.kind === "api") {
    const { callHttp } = await import("./http.js");
    const origin = deployment && originOf(deployment, route.target);
    const { interfaceId, server } = route.target;
    const request = {
      service: server && site ? interfaceId : JSON.stringify(origin ?? route.target.origin),
      operationId: call.operationId,
      startedBy: server && site && arm,
      observed,
      chars: JSON.stringify(call.inputs).length,
      signal,
    };
    return callHttp(
      route,
      call,
      { deployment: origin, site, env, signal, conversation },
      (sendOnce) => rateLimits.waitOut(sendOnce, request),
    );
  }
  if (route.kind === "cli" && site)
    return services.waits.watch(callCommand(route, call, { ...context, site }));
  if (route.kind === "mcp") return sendToMcp(route, call, context);
  throw notDeployed(call);
}

async function sendToMcp(
  route: Extract<Route, { kind: "mcp" }>,
  call: TargetCall,
  context: CallContext,
): Promise<Reply> {
  const { site, signal, services, conversation } = context;
  const { target } = route;
  const { callMcp } = await import("./mcp.js");
  if ("origin" in target) {
    const { remoteServer } = await import("./mcp-http.js");
    return callMcp(remoteServer(target, context), call, { ...route, conversation });
  }
  if (!site) throw notDeployed(call);
  const { localServer } = await import("./mcp-stdio.js");
  const server = localServer(target, site, signal);
  return services.waits.watch(callMcp(server, call, { ...route, conversation }));
}

function notDeployed({ interfaceId }: TargetCall): Denial {
  return new Denial("interface", `${interfaceId} is not part of this deployment`);
}
