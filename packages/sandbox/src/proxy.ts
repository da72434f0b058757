import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { isIP, type Server } from "node:net";
import type { Duplex } from "node:stream";
import { connect as connectSecurely } from "node:tls";
import type { Endpoint } from "./blocked.js";
import { endpointOf } from "./network.js";
import { type Destination, reach, splice } from "./tunnel.js";

const NOT_LISTED = "HTTP/1.1 403 Not listed for this sandbox\r\nconnection: close\r\n\r\n";

/** An HTTP proxy that serves the listed destinations, and reports a request for any other. */
export function createProxy(
  destinations: Destination[],
  onBlocked: (endpoint: Endpoint) => void,
): Server {
  /** The listed destination. Where there is none, the client is turned away. */
  function admit(url: URL | null, client: Duplex): Destination | undefined {
    const wanted = url && endpointOf(url);
    const found = destinations.find(
      ({ host, port }) => host === wanted?.host && port === wanted.port,
    );
    if (found) return found;
    if (wanted) onBlocked(wanted);
    // With nothing listed there is no network. A page of ours could pass for the target's answer.
    client.end(destinations.length > 0 ? NOT_LISTED : "");
    return undefined;
  }

  function tunnel({ url }: IncomingMessage, client: Duplex, head: Buffer): void {
    const destination = admit(URL.parse(`https://${url}`), client);
    if (!destination) return;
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
    const destination = admit(url, incoming.socket);
    if (!url || !destination) return void incoming.resume();
    const { host } = destination;
    const socket = await reach(destination);
    // Some clients, such as axios, ask for an https URL without a tunnel.
    const upstream =
      url.protocol === "https:"
        ? connectSecurely({ socket, host, servername: isIP(host) ? undefined : host })
        : socket;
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

  return createServer((incoming, outgoing) =>
    forward(incoming, outgoing).catch(() => outgoing.destroy()),
  ).on("connect", tunnel);
}
