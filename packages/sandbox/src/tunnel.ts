import { createServer, type Server, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { dialAny, resolveHost } from "./network.js";

/** For a client that waits for the server to speak first, as a database's may. */
const HANG_UP_MS = 5_000;

/** With `addresses`, the host is reached only where it resolves to one of them. */
export type Destination = { host: string; port: number; addresses?: string[] };

/** A server whose every connection leads to one destination. */
export function createTunnel(destination: Destination): Server {
  return createServer({ allowHalfOpen: true }, (client) =>
    reach(destination).then(
      (upstream) => splice(client, upstream),
      () => hangUp(client),
    ),
  );
}

export async function reach({ host, port, addresses }: Destination): Promise<Socket> {
  return dialAny((await resolveHost(host, addresses)).allowed, port);
}

/**
 * The client has been accepted, so it cannot be refused any more. It must get to speak first:
 * Node's `fetch` can miss an earlier close, and its process then exits with 0 and prints nothing.
 */
function hangUp(client: Socket): void {
  client.once("readable", () => client.destroy()).setTimeout(HANG_UP_MS, () => client.destroy());
}

export function splice(client: Duplex, upstream: Socket): void {
  if (client.destroyed) return void upstream.destroy();
  upstream.on("error", () => client.destroy()).pipe(client);
  client.once("close", () => upstream.destroy()).pipe(upstream);
}
