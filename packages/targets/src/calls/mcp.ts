import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { deserializeMessage, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type ExactJson,
  Json,
  type McpTarget,
  parseAsWritten,
  stringifyExact,
  type TargetCall,
} from "@plumbline/contracts";
import { describeEnd, errorMessage, MAX_NESTING, nestsTooDeeply } from "@plumbline/io";
import * as z from "zod";
import { $ZodError } from "zod/v4/core";
import type { Route } from "../authorize.js";
import { NO_RETRY, type Retry } from "../errors.js";
import { couldNotRun, failure, observedExitCode } from "../process/ending.js";
import { type Service, startService } from "../process/service.js";
import { decode } from "./decode.js";
import { replyOf, ToolResult } from "./mcp-result.js";
import { type Reply, type Site, textOf } from "./reply.js";

const SUBJECT = "the MCP server";
const PROTOCOL_VERSION = "2025-06-18";
/** The SDK's own timer, pushed out of the way of ours. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };

/** A server's stdio, with what the SDK does not keep: what went wrong, and the last result's text. */
type Connection = Transport & { fault?: string; retry?: Retry; rpcError?: Json; result: string };

/** Starts the server, calls one tool and stops it. */
export async function callMcp(
  { target, toolName }: Extract<Route, { kind: "mcp" }>,
  { inputs, jsonText }: TargetCall,
  { site, signal }: { site: Site; signal: AbortSignal },
): Promise<Reply> {
  const launch = await site.launcher.plan({ program: target.program }, site.workspace);
  signal.throwIfAborted();
  const service = startService(launch);
  const connection = connectTo(service, target, jsonText);
  const client = new Client({ name: "tea-evaluate", version: "1" });
  const abort = (): void => void service.stop();
  signal.addEventListener("abort", abort);
  let isOpen = false;
  try {
    await client.connect(connection, NO_TIMEOUT);
    isOpen = true;
    const params = { name: toolName, arguments: inputs.arguments ?? {} };
    const result = await client.request({ method: "tools/call", params }, ToolResult, NO_TIMEOUT);
    return replyOf(result, connection.result);
  } catch (error) {
    signal.throwIfAborted();
    return await replyAfter(error, { service, connection, isOpen });
  } finally {
    signal.removeEventListener("abort", abort);
    await service.stop();
  }
}

async function replyAfter(
  error: unknown,
  { service, connection, isOpen }: { service: Service; connection: Connection; isOpen: boolean },
): Promise<Reply> {
  const { fault, retry, rpcError } = connection;
  if (fault) throw failure(`${SUBJECT} ${fault}`, service.stderr(), retry);
  if (isOpen && rpcError)
    return { responseStatus: 1, responseBody: rpcError, output: textOf(rpcError) };
  if (!service.hasEnded()) {
    const reason = error instanceof $ZodError ? z.prettifyError(error) : errorMessage(error);
    throw failure(`${SUBJECT} broke the protocol (${reason})`, service.stderr());
  }
  const end = await service.ended;
  const exitCode = observedExitCode(end);
  if (!isOpen || exitCode === undefined) throw couldNotRun(SUBJECT, end, service.stderr());
  return { responseStatus: 1, exitCode };
}

/** `argumentsText` stands in for the tool's arguments, whose numbers the SDK would spell anew. */
function connectTo(
  service: Service,
  { timeoutMs, maxOutputBytes }: McpTarget,
  argumentsText?: string,
): Connection {
  const { stdin, stdout, stderr } = service.child;
  const fail = (fault: string, retry?: Retry): void => {
    if (!connection.fault) Object.assign(connection, { fault, retry });
    stdout.destroy();
    void service.stop();
  };
  const receive = (bytes: string): void => {
    const { text: line, problem } = decode(Buffer.from(bytes, "latin1"));
    if (problem) fail(`printed a line that ${problem}, which MCP requires`, NO_RETRY);
    if (connection.fault || line.trim() === "") return;
    try {
      const message = deserializeMessage(line);
      if ("result" in message) connection.result = line;
      if ("error" in message) connection.rpcError = Json.parse(message.error);
      if (nestsTooDeeply(message)) fail(`sent JSON nested over ${MAX_NESTING} levels deep`);
      else connection.onmessage?.(message);
    } catch {
      fail(`printed a line that is not JSON-RPC on stdout, where logs do not belong: ${line}`);
    }
  };

  const connection: Connection = {
    result: "",
    async start(): Promise<void> {
      // One character for each byte, so that lines are split before they are decoded.
      stdout.setEncoding("latin1");
      for (const stream of [stdout, stderr]) {
        let bytes = 0;
        stream.on("data", (chunk: string) => {
          bytes += Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
          if (bytes > maxOutputBytes) fail(describeEnd({ status: "overflowed", maxOutputBytes }));
        });
      }
      createInterface({ input: stdout }).on("line", receive);
      const timer = setTimeout(fail, timeoutMs, describeEnd({ status: "timed-out", timeoutMs }));
      void service.ended.then(() => {
        clearTimeout(timer);
        connection.onclose?.();
      });
    },
    async send(message): Promise<void> {
      // The SDK would offer its newest version, and a run must not change with our dependencies.
      if ("method" in message && message.method === "initialize")
        message.params = { ...message.params, protocolVersion: PROTOCOL_VERSION };
      if (argumentsText !== undefined && "method" in message && message.method === "tools/call") {
        const params = { ...message.params, arguments: parseAsWritten(argumentsText) };
        stdin.write(`${stringifyExact({ ...message, params } as ExactJson)}\n`);
      } else stdin.write(serializeMessage(message));
    },
    // The caller stops the server, once it has seen whether it ended by itself.
    async close(): Promise<void> {},
  };
  return connection;
}
