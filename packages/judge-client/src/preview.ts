import { type Asker, agentOf, BLANK_NONCE } from "./client.js";
import { dialectOf } from "./config/endpoint.js";
import type { JudgeSettings } from "./config/settings.js";
import { questionTask } from "./task.js";
import { anthropicSchema } from "./transports/anthropic.js";
import { isDialectName } from "./transports/http.js";

/** A request as it first goes out. A nonce is shown as zeros. */
export type PreviewedRequest = {
  system: string;
  user: string;
  /** The JSON Schema that the service is asked to hold the reply to, if any. */
  schema: object | null;
};

/**
 * Takes a client's place, and hands each question to `onRequest` in place of sending it. It needs
 * no server, model or key, and leaves every question unanswered.
 */
export function createPreviewClient(
  settings: JudgeSettings,
  onRequest: (request: PreviewedRequest) => void,
): Asker {
  const agent = agentOf(settings);
  const channel = isDialectName(agent) ? "http" : "process";
  const isAnthropic =
    channel === "http" && dialectOf(settings, settings.env ?? process.env) === "anthropic";
  return {
    identity: { transport: agent },
    channel,
    async ask(asked) {
      const question = "withNonce" in asked ? asked.withNonce(BLANK_NONCE) : asked;
      const { output } = questionTask(question, channel).request;
      const schema =
        typeof output === "string" ? null : isAnthropic ? anthropicSchema(output) : output.json;
      onRequest({ system: question.system ?? "", user: question.user, schema });
      return { status: "unanswered", kind: "refused", reason: "nothing was sent", receipts: [] };
    },
    forget: async () => {},
    forgottenAt: async () => undefined,
  };
}
