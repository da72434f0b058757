import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { PassThrough } from "node:stream";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Tool } from "./exploration.js";

/** What the agent starts as its MCP server. Being inline, it needs no file beside a bundle. */
const RELAY = `
const socket = require("node:net").connect(Number(process.env.BRIDGE_PORT), "127.0.0.1");
socket.on("error", () => process.exit(1)).on("close", () => process.stdin.destroy());
socket.write(process.env.BRIDGE_TOKEN);
process.stdin.pipe(socket).pipe(process.stdout);`;

export type Bridge = {
  /** The entry for an MCP configuration file. */
  launch: { type: "stdio"; command: string; args: string[]; env: Record<string, string> };
  close(): Promise<void>;
};

/**
 * Serves `tools` over MCP, in either era of the protocol, to one connection that brings the token.
 * A client may probe on a connection of its own, so another may follow until a tool is called.
 */
export async function openBridge(name: string, tools: Tool[]): Promise<Bridge> {
  let admitted: Socket | undefined;
  let wasCalled = false;
  function createMcpServer(): McpServer {
    const mcp = new McpServer({ name, version: "1.0.0" });
    for (const { name, description, input, call } of tools) {
      mcp.registerTool(name, { description, inputSchema: input }, async (given) => {
        wasCalled = true;
        const { text, isError } = await call(given);
        return { content: [{ type: "text", text }], isError };
      });
    }
    return mcp;
  }

  const token = randomBytes(16).toString("hex");
  const sockets = new Set<Socket>();
  const listener = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on("error", () => socket.destroy()));
    socket.on("readable", function admit() {
      const offered: Buffer | null = socket.read(token.length);
      if (offered === null) return;
      socket.off("readable", admit);
      const isRight =
        offered.length === token.length && timingSafeEqual(offered, Buffer.from(token));
      if (!isRight || wasCalled || admitted?.readable) return void socket.destroy();
      admitted = socket;
      const transport = new StdioServerTransport(socket.pipe(new PassThrough()), socket);
      const server = serveStdio(createMcpServer, { transport });
      socket.once("close", server.close);
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const { port } = listener.address() as AddressInfo;
  const env = { BRIDGE_PORT: String(port), BRIDGE_TOKEN: token };
  return {
    launch: { type: "stdio", command: process.execPath, args: ["-e", RELAY], env },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
  };
}
