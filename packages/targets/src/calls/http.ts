import type { Origin, TargetCall } from "@plumbline/contracts";
import { dialDirectly } from "@plumbline/sandbox";
import type { Route } from "../authorize.js";
import type { Site } from "../process/stage.js";
import type { ConversationState } from "./conversation-state.js";
import { CookieJar } from "./cookie-jar.js";
import type { Endpoint } from "./http-client.js";
import { createExchange } from "./http-exchange.js";
import { buildRequest } from "./http-request.js";
import { withServer } from "./http-server.js";
import type { Reply } from "./reply.js";

type HttpContext = {
  /** A deployment arm's origin, which stands in for the target's own. */
  deployment: Origin | undefined;
  site: Site | undefined;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  conversation: ConversationState | undefined;
};

/** `repeat` sends the request as often as it takes. A started server lasts until it is done. */
export function callHttp(
  route: Extract<Route, { kind: "api" }>,
  { inputs, jsonText }: TargetCall,
  { deployment, site, env, signal, conversation }: HttpContext,
  repeat: (send: () => Promise<Reply>) => Promise<Reply>,
): Promise<Reply> {
  const { target } = route;
  const { server, origin } = target;
  const request = buildRequest(route, inputs, env, jsonText);
  const jar = conversation?.get(target, () => new CookieJar());
  const use = (endpoint: Endpoint): Promise<Reply> =>
    repeat(createExchange(request, { target, endpoint, signal, jar }));
  return server && site
    ? withServer({ server, origin }, { site, signal }, use)
    : use({ origin: deployment ?? origin, dial: dialDirectly });
}
