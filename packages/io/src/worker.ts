import { spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import { type Command, type ProcessGroup, startProcess } from "./process-group.js";
import { endOf, notStarted, type ProcessEnd } from "./run-process.js";

export type Worker = ProcessGroup & {
  /** The child's file descriptor 3. */
  channel: Duplex;
  ended: Promise<ProcessEnd>;
};

/** Starts a process that serves this one, and that ends with it even after a SIGKILL. */
export function startWorker(command: Command): Worker {
  const group = startProcess(command, "pipe", ["pipe"]);
  const { child, closed } = group;
  let failure: ProcessEnd | undefined;
  child.once("error", (error) => {
    failure = notStarted(error);
  });
  // Windows ends a process's children by itself.
  if (child.pid !== undefined && process.platform !== "win32") {
    // The pipe closes however we end. A busy worker would never notice that by itself.
    const script = `read _; kill -s KILL -- -${child.pid}`;
    const guard = spawn("/bin/sh", ["-c", script], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    guard.on("error", () => {});
    child.once("exit", () => guard.kill("SIGKILL"));
  }
  const channel = (child.stdio[3] as Duplex).on("error", () => {});
  return { ...group, channel, ended: closed.then(() => failure ?? endOf(child)) };
}
