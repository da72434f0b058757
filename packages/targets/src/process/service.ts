import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { errorCode, type ProcessEnd, startProcess } from "@plumbline/io";
import type { Launch } from "@plumbline/sandbox";

const KEPT_STDERR = 2 ** 16;
/** As long as the official MCP clients wait at each step of stopping a server. */
const EXIT_WAIT_MS = 2_000;

/** A process that runs for as long as a call needs it. */
export type Service = {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<ProcessEnd>;
  hasEnded(): boolean;
  /** The start of what it has written there. */
  stderr(): string;
  stop(): Promise<void>;
  /** Closes its input, and signals it only if it stays, so that it can save its state. */
  close(): Promise<void>;
};

export function startService({ command, targetEnd, terminateInside }: Launch): Service {
  const { child, closed, stop } = startProcess(command);
  let stderr = "";
  let failure: ProcessEnd | undefined;
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (stderr.length < KEPT_STDERR) stderr += text;
  });
  child.once("error", (error) => {
    failure = { status: "not-started", code: errorCode(error), reason: error.message };
  });
  const ended = closed.then(() => {
    const end: ProcessEnd = child.signalCode
      ? { status: "signalled", signal: child.signalCode }
      : { status: "exited", exitCode: child.exitCode ?? 0 };
    return targetEnd(failure ?? end, stderr);
  });
  return {
    child,
    ended,
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    // A line that was cut could end in half a secret, which redaction would miss.
    stderr: () =>
      stderr.length < KEPT_STDERR ? stderr : stderr.slice(0, stderr.lastIndexOf("\n") + 1),
    stop,
    async close() {
      child.stdin.end();
      const steps = terminateInside ? [terminateInside, stop] : [stop];
      const timers = steps.map((step, index) => setTimeout(step, (index + 1) * EXIT_WAIT_MS));
      await ended;
      timers.forEach(clearTimeout);
    },
  };
}
