import type { Server, Socket } from "node:net";
import { join } from "node:path";
import { BlockedConnections } from "./blocked.js";
import { type LocalPorts, writeHooks } from "./hooks.js";
import type { Forward } from "./inside.js";
import { isLoopback, listenOnSocket } from "./network.js";
import { createProxy } from "./proxy.js";
import { createTunnel, type Destination } from "./tunnel.js";

/** On the sandbox's own loopback, below the range of ports that the kernel hands out. */
const PROXY_PORT = 18118;
/** A process without capabilities cannot listen on a lower one. */
const FIRST_FREE_PORT = 1024;
const PROXY = `http://127.0.0.1:${PROXY_PORT}`;
const DIRECT = "localhost,127.0.0.1,::1,0.0.0.0";

/** A sandbox's only ways out: a proxy, and a tunnel to each listed host. */
export type Egress = {
  forwards: Forward[];
  blocked: BlockedConnections;
  /** Points a target at them, given the variables that it already has. */
  env(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  close(): void;
};

/** With no host listed there is the proxy too, which learns the names that are asked for. */
export async function openEgress(hosts: Destination[], folder: string): Promise<Egress> {
  const servers: Server[] = [];
  const connections = new Set<Socket>();
  const serve = async (server: Server): Promise<string> => {
    const socket = join(folder, String(servers.push(server)));
    server.on("connection", (connection: Socket) => {
      connections.add(connection);
      connection.on("error", () => {}).once("close", () => connections.delete(connection));
    });
    await listenOnSocket(server, socket);
    return socket;
  };

  const blocked = new BlockedConnections(hosts);
  const proxy = createProxy(hosts, (endpoint) => blocked.add(endpoint));
  const forwards = [{ host: "127.0.0.1", port: PROXY_PORT, socket: await serve(proxy) }];
  const localPorts: LocalPorts = {};
  for (const destination of hosts) {
    const { host, port } = destination;
    const socket = await serve(createTunnel(destination));
    if (isLoopback(host) && port >= FIRST_FREE_PORT) {
      // A local service keeps its own address, so that any client finds it.
      const addresses = host === "localhost" ? ["127.0.0.1", "::1"] : [host];
      forwards.push(...addresses.map((address) => ({ host: address, port, socket })));
    } else {
      const localPort = PROXY_PORT + forwards.length;
      const names = host === "localhost" ? [host, "127.0.0.1"] : [host.toLowerCase()];
      for (const name of names) localPorts[`${name}:${port}`] = localPort;
      forwards.push({ host: "127.0.0.1", port: localPort, socket });
    }
  }
  const hooksFor = await writeHooks(folder, localPorts);

  return {
    forwards,
    blocked,
    env: (own) => ({
      ...{ HTTPS_PROXY: PROXY, HTTP_PROXY: PROXY, NO_PROXY: DIRECT },
      ...{ https_proxy: PROXY, http_proxy: PROXY, no_proxy: DIRECT },
      ...hooksFor(own),
    }),
    close(): void {
      for (const server of servers) server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
