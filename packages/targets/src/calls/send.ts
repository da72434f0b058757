import type { Evaluation, Target, TargetCall } from "@plumbline/contracts";
import { type Deployment, originOf } from "../arms/deployment.js";
import { authorize, type Route } from "../authorize.js";
import { Denial } from "../errors.js";
import { callCommand } from "./command.js";
import { callPrompt, type Prompt } from "./prompt.js";
import type { Reply, Site } from "./reply.js";

export type CallContext = {
  evaluation: Evaluation;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  preflight?: boolean;
  prompts?: ReadonlyMap<Target, Prompt>;
  /** Absent where the arm starts no process. */
  site?: Site;
  deployment?: Deployment;
};

export function routeOf(call: TargetCall, { targets }: Evaluation): Route {
  return authorize(targets, {
    ...call,
    environmentKeys: Object.keys(call.inputs.environment ?? {}),
  });
}

/** Makes one call to a live target. The MCP SDK and undici load only for a run that needs them. */
export async function send(call: TargetCall, context: CallContext): Promise<Reply> {
  const { evaluation, site, deployment, signal, env } = context;
  const route = routeOf(call, evaluation);
  const prompt = context.prompts?.get(route.target);
  if (prompt) return callPrompt(prompt, call, context);
  if (route.kind === "api") {
    const { callHttp } = await import("./http.js");
    return callHttp(route, call, {
      deployment: deployment && originOf(deployment, route.target),
      site,
      env,
      signal,
    });
  }
  if (!site || route.kind === "prompt")
    throw new Denial("interface", `${call.interfaceId} is not part of this deployment`);
  if (route.kind === "cli") return callCommand(route, call, { ...context, site });
  const { callMcp } = await import("./mcp.js");
  return callMcp(route, call, { site, signal });
}
