import { setTimeout as sleep } from "node:timers/promises";
import { InitializeResultSchema } from "@modelcontextprotocol/core";
import type { CallInputs, McpTarget } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import * as z from "zod";
import { ConversationState } from "./conversation-state.js";
import {
  type Connection,
  type Params,
  parseResult,
  type Response,
  type Server,
} from "./mcp-connection.js";

const MODERN_VERSION = "2026-07-28";
const LEGACY_VERSION = "2025-06-18";
/** What a server may answer to that offer. */
const LEGACY_VERSIONS = ["2025-11-25", LEGACY_VERSION, "2025-03-26", "2024-11-05", "2024-10-07"];
const CLIENT = { name: "tea-evaluate", version: "1" };
/** How much later than `initialize` a server may answer the probe that was sent before it. */
const PROBE_WAIT_MS = 1_000;

/** How a revision of the protocol opens a connection, and what it adds to a call. */
export type Revision = {
  version: string;
  opening: { method: string; params: Params; result: z.ZodType; notification?: string };
  params: Params;
  /** Error codes that refuse this client, and so say nothing about the tool. */
  refusals: readonly number[];
};

const META = {
  _meta: {
    "io.modelcontextprotocol/protocolVersion": MODERN_VERSION,
    "io.modelcontextprotocol/clientInfo": CLIENT,
    "io.modelcontextprotocol/clientCapabilities": {},
  },
};

export const MODERN: Revision = {
  version: MODERN_VERSION,
  // Optional, but its answer tells a server that cannot start from a tool that crashes.
  opening: {
    method: "server/discover",
    params: META,
    result: z.object({
      supportedVersions: z.array(z.string()).refine((all) => all.includes(MODERN_VERSION)),
    }),
  },
  params: META,
  // A missing client capability, and an unsupported version.
  refusals: [-32021, -32022],
};

const LEGACY: Revision = {
  version: LEGACY_VERSION,
  opening: {
    method: "initialize",
    params: { protocolVersion: LEGACY_VERSION, capabilities: {}, clientInfo: CLIENT },
    result: InitializeResultSchema.extend({ protocolVersion: z.enum(LEGACY_VERSIONS) }),
    notification: "notifications/initialized",
  },
  params: {},
  refusals: [],
};

/** For each scope of a server, what it speaks. */
const known = new WeakMap<object, Map<McpTarget, Promise<Revision>>>();

/**
 * Lends a connection in the newest revision that the server speaks. It is closed after the call,
 * unless there is a conversation to last for.
 */
export async function withOpenServer<T>(
  server: Server,
  {
    target,
    inputs,
    conversation,
  }: { target: McpTarget; inputs: CallInputs; conversation?: ConversationState },
  use: (connection: Connection, revision: Revision) => Promise<T>,
): Promise<T> {
  const revisions = known.get(server.scope) ?? new Map<McpTarget, Promise<Revision>>();
  known.set(server.scope, revisions);
  // An older server may die of the probe, so no case shares a process or a workspace with it.
  const probeAside = (): Promise<Revision> =>
    server.withSpare(async (spare) => {
      const connection = await spare.connect();
      return connection
        .forCall(inputs, () => probe(connection, server))
        .finally(() => connection.close());
    });
  const probed = await memoize(probeAside, revisions)(target);

  const state = conversation ?? new ConversationState();
  try {
    const connection = await state.get(target, async () => {
      const made = await server.connect();
      state.onClose(() => made.close());
      return made;
    });
    return await connection.forCall(inputs, async () =>
      use(connection, await state.get(connection, () => shakeHands(connection, probed, server))),
    );
  } finally {
    if (!conversation) await state.close();
  }
}

/** Gives the revision that the connection then speaks. */
async function shakeHands(
  connection: Connection,
  revision: Revision,
  server: Server,
): Promise<Revision> {
  const { version, opening } = revision;
  const response = await open(connection, revision);
  if (response.status === "result") {
    parseResult(connection, opening.result, response.result);
    if (opening.notification) await connection.notify(opening.notification);
    return revision;
  }
  // The probe may have met a server that could not start yet, as before a step makes its files.
  const isRefused = response.status === "error" || response.status === "refused";
  if (isRefused && revision === LEGACY && (await probe(connection, server)) === MODERN)
    return MODERN;
  if (response.status !== "error") throw response.fault;
  const error = JSON.stringify(response.error);
  throw connection.failure(`refused ${opening.method} for revision ${version} (${error})`);
}

/** An answer to `initialize` tells a server that ignores the probe from one that is slow to start. */
async function probe(connection: Connection, { mayIgnore }: Server): Promise<Revision> {
  const giveUp = (): Promise<undefined> =>
    open(connection, LEGACY).then(() => sleep(PROBE_WAIT_MS, undefined, { ref: false }));
  const response = await Promise.race([open(connection, MODERN), ...(mayIgnore ? [giveUp()] : [])]);
  const isModern =
    response?.status === "result" && MODERN.opening.result.safeParse(response.result).success;
  return isModern ? MODERN : LEGACY;
}

function open(connection: Connection, { opening }: Revision): Promise<Response> {
  return connection.request(opening.method, opening.params);
}
