import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import {
  createServer as createHttpServer,
  type IncomingMessage,
  request,
  type ServerResponse,
} from "node:http";
import { createServer, isIP, type Server, type Socket } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import type { Program } from "@plumbline/contracts";
import { dialAny, endpointOf, listenOnSocket, resolveHost } from "../network.js";
import { type Forward, redirectSockets, scriptOf } from "./inside.js";

/** On the sandbox's own loopback, below the range of ports that the kernel hands out. */
const PROXY_PORT = 18118;
/** For a client that waits for the server to speak first, as a database's may. */
const HANG_UP_MS = 5_000;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/;

type Destination = Program["egress"][number];

/** A sandbox's only ways out: a proxy, and a tunnel to each listed host. */
export type Egress = {
  /** Holds the sockets. */
  folder: string;
  forwards: Forward[];
  /** Points a target at them, given the `NODE_OPTIONS` that it already has. */
  env(nodeOptions: string | undefined): NodeJS.ProcessEnv;
  close(): void;
};

export async function openEgress(destinations: Destination[], folder: string): Promise<Egress> {
  await mkdir(folder);
  const servers: Server[] = [];
  const connections = new Set<Socket>();
  const serve = async (server: Server, host: string, port: number): Promise<Forward> => {
    const socket = join(folder, String(servers.push(server)));
    server.on("connection", (connection: Socket) => {
      connections.add(connection);
      connection.on("error", () => {}).once("close", () => connections.delete(connection));
    });
    await listenOnSocket(server, socket);
    return { host, port, socket };
  };

  const forwards = [await serve(createProxy(destinations), "127.0.0.1", PROXY_PORT)];
  const localPorts: Record<string, number> = {};
  for (const destination of destinations) {
    const { host, port } = destination;
    const tunnel = createServer({ allowHalfOpen: true }, (client) =>
      reach(destination).then(
        (upstream) => splice(client, upstream),
        () => hangUp(client),
      ),
    );
    if (LOOPBACK.test(host)) {
      // A local service keeps its own address, so that any client finds it.
      forwards.push(await serve(tunnel, isIP(host) ? host : "127.0.0.1", port));
    } else {
      const localPort = PROXY_PORT + forwards.length;
      localPorts[`${host}:${port}`] = localPort;
      forwards.push(await serve(tunnel, "127.0.0.1", localPort));
    }
  }
  const preload = join(folder, "preload.cjs");
  await writeFile(preload, scriptOf(redirectSockets, JSON.stringify(localPorts)));

  const proxy = `http://127.0.0.1:${PROXY_PORT}`;
  const direct = "localhost,127.0.0.1,::1";
  return {
    folder,
    forwards,
    env: (nodeOptions = "") => ({
      ...{ HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NO_PROXY: direct },
      ...{ https_proxy: proxy, http_proxy: proxy, no_proxy: direct },
      NODE_OPTIONS: `--require ${JSON.stringify(preload)} ${nodeOptions}`.trim(),
    }),
    close(): void {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}

function createProxy(destinations: Destination[]): Server {
  const listed = (url: URL | null): Destination | undefined => {
    const wanted = url && endpointOf(url);
    return destinations.find(({ host, port }) => host === wanted?.host && port === wanted.port);
  };

  function tunnel({ url }: IncomingMessage, client: Duplex, head: Buffer): void {
    const destination = listed(URL.parse(`https://${url}`));
    if (!destination) return void client.end("HTTP/1.1 403 Not listed in the evaluation\r\n\r\n");
    reach(destination).then(
      (upstream) => {
        client.write("HTTP/1.1 200 OK\r\n\r\n");
        upstream.write(head);
        splice(client, upstream);
      },
      () => client.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"),
    );
  }

  async function forward(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const url = URL.parse(incoming.url ?? "");
    const destination = listed(url);
    if (!url || !destination)
      return void outgoing.writeHead(403).end("This host is not listed in the evaluation.\n");
    const upstream = await reach(destination);
    outgoing.once("close", () => upstream.destroy());
    const onward = request({
      method: incoming.method,
      path: url.pathname + url.search,
      headers: { ...incoming.headers, host: url.host },
      createConnection: () => upstream,
    });
    incoming.pipe(onward).on("error", () => outgoing.destroy());
    const [answer] = (await once(onward, "response")) as [IncomingMessage];
    outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
    answer.on("error", () => outgoing.destroy()).pipe(outgoing);
  }

  return createHttpServer((incoming, outgoing) =>
    forward(incoming, outgoing).catch(() => outgoing.destroy()),
  ).on("connect", tunnel);
}

async function reach({ host, port, addresses }: Destination): Promise<Socket> {
  return dialAny((await resolveHost(host, addresses)).allowed, port);
}

/**
 * The client has been accepted, so it cannot be refused any more. It must get to speak first:
 * Node's `fetch` can miss an earlier close, and its process then exits with 0 and prints nothing.
 */
function hangUp(client: Socket): void {
  client.once("readable", () => client.destroy()).setTimeout(HANG_UP_MS, () => client.destroy());
}

function splice(client: Duplex, upstream: Socket): void {
  if (client.destroyed) return void upstream.destroy();
  upstream.on("error", () => client.destroy()).pipe(client);
  client.once("close", () => upstream.destroy()).pipe(upstream);
}
