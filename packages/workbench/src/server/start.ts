import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { finished } from "node:stream/promises";
import { getRequestListener } from "@hono/node-server";
import { errorMessage } from "@plumbline/io";
import { evaluationFolder, UsageError } from "@plumbline/runs";
import { RunStore } from "../data/store.js";
import { createApp } from "./app.js";

const LOOPBACK = "127.0.0.1";

export type RunningWorkbench = {
  /** Such as `http://127.0.0.1:41234/`. */
  url: string;
  /** Resolves once the requests in flight are answered. */
  close(): Promise<void>;
};

type Options = {
  /** Default: any free port. */
  port?: number;
  /** Told of each error that a request ends in. */
  onError?: (error: unknown) => void;
};

/**
 * Serves an evaluation's screens on loopback.
 *
 * @example
 * const { url, close } = await startWorkbench("evals/refund");
 */
export async function startWorkbench(
  evaluation: string,
  { port = 0, onError }: Options = {},
): Promise<RunningWorkbench> {
  // Refuses a path that does not exist.
  evaluationFolder(evaluation);
  const server = createServer();
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const why = errorMessage(error);
    throw new UsageError(`cannot listen on port ${port} (${why}); leave out --port for a free one`);
  }
  const { address, port: bound } = server.address() as AddressInfo;
  const closing = new AbortController();
  const { signal } = closing;
  const app = createApp(
    { evaluation, signal, runs: new RunStore(evaluation, signal) },
    bound,
    onError,
  );
  const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false });

  // A handler outlives a client that has left, and may be saving a label.
  const inFlight = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    const work = Promise.allSettled([answer(request, response), finished(response)]);
    inFlight.add(work);
    void work.then(() => inFlight.delete(work));
  });

  return {
    url: `http://${address}:${bound}/`,
    async close() {
      server.close();
      closing.abort();
      while (inFlight.size > 0) await Promise.all(inFlight);
      server.closeAllConnections();
    },
  };
}
