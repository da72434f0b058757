import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { errorCode, errorMessage } from "./problems.js";
import { type Command, type ProcessGroup, startProcess } from "./process-group.js";

const TOO_LONG = "its words or variables are too long for the system; send long text on stdin";

const MAX_OUTPUT_BYTES = 8 * 2 ** 20;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export type RunOptions = Command & {
  /** A number is the descriptor of a file to read from. */
  input?: string | Uint8Array | number;
  timeoutMs: number;
  /** For each of stdout and stderr. Default 8 MiB. */
  maxOutputBytes?: number;
  /** Takes stderr as it comes. None of it is then kept, and no amount ends the process. */
  onStderr?: (chunk: Buffer) => void;
  signal?: AbortSignal;
};

export type ProcessEnd =
  | { status: "exited"; exitCode: number }
  | { status: "signalled"; signal: NodeJS.Signals }
  | { status: "timed-out"; timeoutMs: number }
  | { status: "overflowed"; maxOutputBytes: number }
  | { status: "not-started"; code: string | undefined; reason: string };

export type ProcessResult<Output = string> = ProcessEnd & { stdout: Output; stderr: Output };

/** Runs a command to its end. Rejects only when `signal` aborts, after the group has gone. */
export async function runProcess(options: RunOptions): Promise<ProcessResult> {
  const result = await runProcessForBytes(options);
  return { ...result, stdout: result.stdout.toString(), stderr: result.stderr.toString() };
}

/** `runProcess` for output in which bad UTF-8 must stay visible. */
export async function runProcessForBytes(options: RunOptions): Promise<ProcessResult<Buffer>> {
  const { input, timeoutMs, maxOutputBytes = MAX_OUTPUT_BYTES, onStderr, signal } = options;
  signal?.throwIfAborted();
  let group: ProcessGroup;
  try {
    group = startProcess(options, typeof input === "number" ? input : "pipe");
  } catch (error) {
    return { ...notStarted(error), stdout: Buffer.of(), stderr: Buffer.of() };
  }
  const { child } = group;

  let cutShort: ProcessEnd | undefined;
  const stop = (end: ProcessEnd): void => {
    if (cutShort === undefined) void group.stop();
    cutShort ??= end;
  };
  const overflow = (): void => stop({ status: "overflowed", maxOutputBytes });
  const abort = (): void => void group.stop();
  const stdout = collect(child.stdout, maxOutputBytes, overflow);
  const stderr = onStderr ? () => Buffer.of() : collect(child.stderr, maxOutputBytes, overflow);
  if (onStderr) child.stderr.on("data", onStderr);
  const timeOut = (): void => stop({ status: "timed-out", timeoutMs });
  const timer = setTimeout(timeOut, Math.min(timeoutMs, MAX_TIMER_MS));
  signal?.addEventListener("abort", abort);
  child.once("error", (error) => stop(notStarted(error)));
  child.once("exit", () => clearTimeout(timer));
  if (typeof input !== "number") child.stdin.end(input);

  await group.closed;
  clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  signal?.throwIfAborted();
  return { ...(cutShort ?? endOf(child)), stdout: stdout(), stderr: stderr() };
}

/** Completes a sentence whose subject is the program, such as "the judge …". */
export function describeEnd(end: ProcessEnd): string {
  switch (end.status) {
    case "exited":
      return `exited with code ${end.exitCode}`;
    case "signalled":
      return `was ended by ${end.signal}`;
    case "timed-out":
      return `did not finish within ${end.timeoutMs / 1000} s`;
    case "overflowed":
      return `printed more than ${end.maxOutputBytes} bytes`;
    case "not-started":
      return `could not start (${end.code === "E2BIG" ? TOO_LONG : end.reason})`;
  }
}

export function endOf({ signalCode, exitCode }: ChildProcess): ProcessEnd {
  return signalCode
    ? { status: "signalled", signal: signalCode }
    : { status: "exited", exitCode: exitCode ?? 0 };
}

export function notStarted(error: unknown): ProcessEnd {
  return { status: "not-started", code: errorCode(error), reason: errorMessage(error) };
}

function collect(stream: Readable, maxBytes: number, onOverflow: () => void): () => Buffer {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on("data", (chunk: Buffer) => {
    if (bytes < maxBytes) chunks.push(chunk.subarray(0, maxBytes - bytes));
    bytes += chunk.length;
    if (bytes > maxBytes) onOverflow();
  });
  return () => Buffer.concat(chunks);
}
