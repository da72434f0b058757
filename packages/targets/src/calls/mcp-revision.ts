import { setTimeout as sleep } from "node:timers/promises";
import { InitializeResultSchema } from "@modelcontextprotocol/core";
import type { McpTarget } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import * as z from "zod";
import type { Launcher } from "../process/launcher.js";
import type { Site } from "../process/stage.js";
import { type Connection, type Params, type Response, withConnection } from "./mcp-connection.js";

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

const MODERN: Revision = {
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

/** For each state of the project, what its servers speak. */
const known = new WeakMap<Launcher, Map<McpTarget, Promise<Revision>>>();

/** Starts the server, and opens a connection in the newest revision that it speaks. */
export async function withOpenServer<T>(
  target: McpTarget,
  { site, signal }: { site: Site; signal: AbortSignal },
  use: (connection: Connection, revision: Revision) => Promise<T>,
): Promise<T> {
  const revisions = known.get(site.launcher) ?? new Map<McpTarget, Promise<Revision>>();
  known.set(site.launcher, revisions);
  // An older server may die of the probe, so no case shares a process or a workspace with it.
  const probeAside = (): Promise<Revision> =>
    site.withSpare((spare) => withConnection(target, { site: spare, signal }, probe));
  const revision = await memoize(probeAside, revisions)(target);

  return withConnection(target, { site, signal }, async (connection) => {
    const { version, opening } = revision;
    const response = await open(connection, revision);
    if ("fault" in response) throw response.fault;
    if (response.status === "error") {
      // The probe may have met a server that could not start yet, as before a step makes its files.
      if (revision === LEGACY && (await probe(connection)) === MODERN)
        return use(connection, MODERN);
      const error = JSON.stringify(response.error);
      throw connection.failure(`refused ${opening.method} for revision ${version} (${error})`);
    }
    connection.parse(opening.result, response.result);
    if (opening.notification) connection.notify(opening.notification);
    return use(connection, revision);
  });
}

/** An answer to `initialize` tells a server that ignores the probe from one that is slow to start. */
async function probe(connection: Connection): Promise<Revision> {
  const response = await Promise.race([
    open(connection, MODERN),
    open(connection, LEGACY).then(() => sleep(PROBE_WAIT_MS, undefined, { ref: false })),
  ]);
  const isModern =
    response?.status === "result" && MODERN.opening.result.safeParse(response.result).success;
  return isModern ? MODERN : LEGACY;
}

function open(connection: Connection, { opening }: Revision): Promise<Response> {
  return connection.request(opening.method, opening.params);
}
