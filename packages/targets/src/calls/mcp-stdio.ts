import { createInterface } from "node:readline";
import type { LocalMcpTarget } from "@plumbline/contracts";
import type { ProcessEnd } from "@plumbline/io";
import { NO_RETRY, type Retry } from "../errors.js";
import { couldNotRun, failure } from "../process/ending.js";
import { startService } from "../process/service.js";
import type { Site } from "../process/stage.js";
import { decode } from "./decode.js";
import {
  type Connection,
  type Outcome,
  type Params,
  readMessage,
  type Server,
  writeMessage,
} from "./mcp-connection.js";

const SUBJECT = "the MCP server";

/** A server that is started for each connection, in the site's workspace. */
export function localServer(target: LocalMcpTarget, site: Site, signal: AbortSignal): Server {
  return {
    scope: site.launcher,
    mayIgnore: true,
    connect: () => start(target, site, signal),
    withSpare: (use) => site.withSpare((spare) => use(localServer(target, spare, signal))),
  };
}

async function start(
  { program, timeoutMs, maxOutputBytes }: LocalMcpTarget,
  site: Site,
  signal: AbortSignal,
): Promise<Connection> {
  const launch = await site.launcher.plan({ program }, site.workspace);
  signal.throwIfAborted();
  const service = startService(launch);
  const { stdin, stdout, stderr } = service.child;
  const requests: ((outcome: Outcome) => void)[] = [];
  /** The bytes on each stream since the last call ended. */
  const printed = new Map<object, number>();
  /** Once set, the outcome of every request. */
  let last: Outcome | undefined;

  const send = (message: Params): void => void stdin.write(`${writeMessage(message)}\n`);
  const connection: Connection = {
    forCall(_, use) {
      const timer = setTimeout(stopAtLimit, timeoutMs, { status: "timed-out", timeoutMs });
      return use().finally(() => {
        clearTimeout(timer);
        printed.clear();
        signal.throwIfAborted();
      });
    },
    async request(method, params) {
      const sentAt = performance.now();
      const outcome = await new Promise<Outcome>((resolve) => {
        if (last) resolve(last);
        else send({ id: requests.push(resolve) - 1, method, params });
      });
      return { ...outcome, durationMs: performance.now() - sentAt };
    },
    notify: async (method) => send({ method }),
    failure: (what, retry) => failure(`${SUBJECT} ${what}`, service.stderr(), retry),
    async close() {
      await service.close();
      signal.removeEventListener("abort", service.stop);
    },
  };

  function finish(outcome: Outcome): void {
    last ??= outcome;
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
    const message = readMessage(line);
    if (message.kind === "answer") requests[message.id]?.(message.answer);
    else if (message.kind === "request") send(message.reply);
    else if (message.kind === "too-deep") fail(message.problem);
    else if (message.kind === "not-json-rpc")
      fail(`printed a line that is not JSON-RPC on stdout, where logs do not belong: ${line}`);
  }

  // One character for each byte, so that lines are split before they are decoded.
  stdout.setEncoding("latin1");
  for (const stream of [stdout, stderr]) {
    stream.on("data", (chunk: string) => {
      const added = Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
      const bytes = (printed.get(stream) ?? 0) + added;
      printed.set(stream, bytes);
      if (bytes > maxOutputBytes) stopAtLimit({ status: "overflowed", maxOutputBytes });
    });
  }
  createInterface({ input: stdout }).on("line", receive);
  void service.ended.then((end) =>
    finish({ status: "ended", end, fault: couldNotRun(SUBJECT, end, service.stderr()) }),
  );
  signal.addEventListener("abort", service.stop);
  return connection;
}
