import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { type Dial, listenOnSocket } from "./network.js";

export type Relay = { dial: Dial; close(): void };

/** The host's end of the way into a sandbox's loopback. `supervise` is the other. */
export async function openRelay(path: string): Promise<Relay> {
  const all: Socket[] = [];
  const offered: Socket[] = [];
  const server = createServer((socket) => {
    all.push(socket.on("error", () => {}));
    offered.push(socket);
  });
  await listenOnSocket(server, path);

  const dial: Dial = async (host, port, signal) => {
    const socket = offered.shift();
    if (!socket) {
      await once(server, "connection", { signal });
      return dial(host, port, signal);
    }
    socket.write(JSON.stringify({ host, port }));
    if (!socket.destroyed) await once(socket, "readable", { signal });
    if (socket.read(1) === null) throw new Error(`nothing listens on port ${port}`);
    return socket;
  };
  return {
    dial,
    close(): void {
      server.close();
      for (const socket of all) socket.destroy();
    },
  };
}
