import { join } from "node:path";
import type { JsonObject, ModelSettings } from "@plumbline/contracts";
import {
  createJudgeClient,
  createJudgeSession,
  type JudgeClient,
  type JudgeEvent,
  type WaitReporter,
} from "@plumbline/judge-client";
import { runsFolder, type Spending } from "@plumbline/runs";
import type { RunOptions } from "./options.js";

/** Every model that a command talks to, behind one pool, one budget and one store of answers. */
export type Models = {
  connect(settings: ModelSettings): JudgeClient;
  connectTarget(settings: ModelSettings, variantId?: string): Pick<JudgeClient, "respond">;
  /** A simulated user decides the answers as much as the target does, so it counts as under test. */
  connectUser(settings: ModelSettings): Pick<JudgeClient, "respond">;
  /** The identity of each model under test. */
  underTest(variantId?: string): JsonObject[];
  /** Tells `listener` the models served so far, before a model under test's answer is passed on. */
  onTargetAnswer(listener: (served: string[], variantId?: string) => Promise<void>): void;
  waits: WaitReporter;
  spending(): Spending;
  served(): string[];
  close(): Promise<void>;
};

export function openModels(
  evaluationFolder: string,
  options: RunOptions & { runId?: string },
): Models {
  const { env, concurrency, maxRequests, onEvent, storage = evaluationFolder } = options;
  const fresh = options.fresh && (options.runId ?? true);
  const clients: JudgeClient[] = [];
  const session = createJudgeSession({
    concurrency,
    maxRequests,
    store: { path: join(runsFolder(storage), "answers.jsonl"), fresh },
    onEvent(event, spending) {
      if (event.type === "waiting") return onEvent?.(event);
      const message = noticeOf(event);
      onEvent?.(message ? { type: "notice", message } : { type: "spent", spending });
    },
  });
  const underTest: { identity: JsonObject; variantId?: string }[] = [];
  let onTargetAnswer: Parameters<Models["onTargetAnswer"]>[0] | undefined;

  function connect(settings: ModelSettings, role?: "target"): JudgeClient {
    const client = createJudgeClient({
      ...settings,
      env,
      directory: evaluationFolder,
      session,
      role,
    });
    clients.push(client);
    return client;
  }

  return {
    connect,
    connectTarget(settings, variantId) {
      const client = connect(settings, "target");
      underTest.push({ identity: { ...client.identity }, variantId });
      return {
        async respond(chat) {
          const answer = await client.respond(chat);
          await onTargetAnswer?.(client.servedModels(), variantId);
          return answer;
        },
      };
    },
    connectUser(settings) {
      const client = connect(settings, "target");
      underTest.push({ identity: { ...client.identity, plays: "user" } });
      return client;
    },
    underTest: (variantId) =>
      underTest.filter((one) => one.variantId === variantId).map(({ identity }) => identity),
    onTargetAnswer(listener) {
      onTargetAnswer = listener;
    },
    waits: session.waits,
    spending: () => session.usage(),
    served: () => clients.flatMap((client) => client.servedModels()),
    close: () => session.close(),
  };
}

function noticeOf(event: JudgeEvent): string | undefined {
  if (event.type === "model-changed") {
    return `the service answered as ${event.to} after ${event.from}; pin the model, and pass --fresh to ask it all again`;
  }
  if (event.type === "parameter-switched") {
    return `the service refused ${event.from}, so requests now use ${event.to}`;
  }
  return undefined;
}
