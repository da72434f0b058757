import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { errorCode, type ProcessEnd, startProcess } from "@plumbline/io";
import type { Launch } from "./launcher.js";

const KEPT_STDERR = 2 ** 16;

/** A process that runs for as long as a call needs it. */
export type Service = {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<ProcessEnd>;
  hasEnded(): boolean;
  /** The start of what it has written there. */
  stderr(): string;
  stop(): Promise<void>;
};

export function startService({ command, targetEnd }: Launch): Service {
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
  };
}
