import { createInterface } from "node:readline";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { type ExactJson, type McpTarget, stringifyExact } from "@plumbline/contracts";
import { MAX_NESTING, nestsTooDeeply, type ProcessEnd, parseJsonOrNothing } from "@plumbline/io";
import * as z from "zod";
import { NO_RETRY, type Retry, type TargetError } from "../errors.js";
import { couldNotRun, failure } from "../process/ending.js";
import { startService } from "../process/service.js";
import type { Site } from "../process/stage.js";
import { decode } from "./decode.js";

const SUBJECT = "the MCP server";
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

export type Params = Record<string, ExactJson>;

/** What became of a request. Only `line`, the result's own text, has every digit of a long number. */
export type Response =
  | { status: "result"; result: Record<string, unknown>; line: string }
  | { status: "error"; error: { code: number; message: string } }
  | { status: "ended"; end: ProcessEnd; fault: TargetError }
  | { status: "broken"; fault: TargetError };

/**
 * JSON-RPC with a server's process. The SDK's client would spell numbers anew, and refuse results
 * that an evaluation has to observe.
 */
export type Connection = {
  request(method: string, params: Params): Promise<Response>;
  notify(method: string): void;
  /** Throws a `TargetError` for a result of the wrong shape. */
  parse<T>(schema: z.ZodType<T>, result: unknown): T;
  /** An error that says what the server did, and quotes its stderr. */
  failure(what: string, retry?: Retry): TargetError;
};

/** Starts the server, and stops it after `use`, leaving it time to save its state. */
export async function withConnection<T>(
  { program, timeoutMs, maxOutputBytes }: McpTarget,
  { site, signal }: { site: Site; signal: AbortSignal },
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const launch = await site.launcher.plan({ program }, site.workspace);
  signal.throwIfAborted();
  const service = startService(launch);
  const { stdin, stdout, stderr } = service.child;
  const requests: ((response: Response) => void)[] = [];
  /** Once set, the response to every request. */
  let last: Response | undefined;

  const send = (message: Params): void =>
    void stdin.write(`${stringifyExact({ jsonrpc: "2.0", ...message })}\n`);
  const connection: Connection = {
    request: (method, params) =>
      new Promise((resolve) => {
        if (last) resolve(last);
        else send({ id: requests.push(resolve) - 1, method, params });
      }),
    notify: (method) => send({ method }),
    parse(schema, result) {
      const { data, error } = schema.safeParse(result);
      if (error) throw connection.failure(`broke the protocol (${z.prettifyError(error)})`);
      return data;
    },
    failure: (what, retry) => failure(`${SUBJECT} ${what}`, service.stderr(), retry),
  };

  function finish(response: Response): void {
    last ??= response;
    for (const resolve of requests) resolve(last);
  }
  function fail(what: string, retry?: Retry): void {
    finish({ status: "broken", fault: connection.failure(what, retry) });
  }
  function stopAtLimit(end: ProcessEnd): void {
    finish({ status: "broken", fault: couldNotRun(SUBJECT, end, service.stderr()) });
    stdout.destroy();
    void service.stop();
  }

  function receive(bytes: string): void {
    const { text: line, problem } = decode(Buffer.from(bytes, "latin1"));
    if (problem) fail(`printed a line that ${problem}, which MCP requires`, NO_RETRY);
    if (last || line.trim() === "") return;
    const message = JSONRPCMessageSchema.safeParse(parseJsonOrNothing(line)).data;
    if (!message)
      fail(`printed a line that is not JSON-RPC on stdout, where logs do not belong: ${line}`);
    else if (nestsTooDeeply(message)) fail(`sent JSON nested over ${MAX_NESTING} levels deep`);
    else dispatch(message, line);
  }
  function dispatch(message: z.infer<typeof JSONRPCMessageSchema>, line: string): void {
    if (!("id" in message) || message.id === undefined) return;
    const { id } = message;
    const resolve = requests[Number(id)];
    if ("result" in message) resolve?.({ status: "result", result: message.result, line });
    else if ("error" in message) resolve?.({ status: "error", error: message.error });
    else if (message.method === "ping") send({ id, result: {} });
    else send({ id, error: METHOD_NOT_FOUND });
  }

  // One character for each byte, so that lines are split before they are decoded.
  stdout.setEncoding("latin1");
  for (const stream of [stdout, stderr]) {
    let bytes = 0;
    stream.on("data", (chunk: string) => {
      bytes += Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
      if (bytes > maxOutputBytes) stopAtLimit({ status: "overflowed", maxOutputBytes });
    });
  }
  createInterface({ input: stdout }).on("line", receive);
  void service.ended.then((end) =>
    finish({ status: "ended", end, fault: couldNotRun(SUBJECT, end, service.stderr()) }),
  );
  const timer = setTimeout(stopAtLimit, timeoutMs, { status: "timed-out", timeoutMs });
  signal.addEventListener("abort", service.stop);
  return use(connection).finally(async () => {
    clearTimeout(timer);
    await service.close();
    signal.removeEventListener("abort", service.stop);
    signal.throwIfAborted();
  });
}
