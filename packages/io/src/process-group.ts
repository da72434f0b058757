import { type ChildProcessWithoutNullStreams, type StdioOptions, spawn } from "node:child_process";

const GRACE_MS = 2_000;

export type Command = {
  command: string;
  args?: readonly string[];
  cwd?: string;
  /** The child's whole environment: nothing is inherited. */
  env: NodeJS.ProcessEnv;
};

export type ProcessGroup = {
  child: ChildProcessWithoutNullStreams;
  /** Settles when the leader has ended, or could not start, and its streams are closed. */
  closed: Promise<void>;
  /** Sends SIGTERM to the whole group, and SIGKILL two seconds later. */
  stop(): Promise<void>;
};

const liveGroups = new Set<number>();

/**
 * Starts a command, without a shell, in a process group that ends with its leader. Given a file
 * descriptor as `stdin`, the child has no `stdin` stream. `further` are the descriptors from 3 on.
 */
export function startProcess(
  { command, args = [], cwd, env }: Command,
  stdin: "pipe" | number = "pipe",
  further: "pipe"[] = [],
): ProcessGroup {
  const detached = process.platform !== "win32";
  const stdio = [stdin, "pipe", "pipe", ...further] satisfies StdioOptions;
  const child = spawn(command, args, {
    cwd,
    env,
    detached,
    stdio,
  }) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  // A child may exit without reading its input.
  child.stdin?.on("error", () => {});
  if (pid !== undefined) track(pid);

  const closed = new Promise<void>((resolve) => {
    child.once("error", () => resolve());
    child.once("close", () => resolve());
  });
  const afterGrace = (action: () => void): void => {
    const timer = setTimeout(action, GRACE_MS);
    void closed.then(() => clearTimeout(timer));
  };

  child.once("exit", () => {
    signalGroup(pid, "SIGKILL");
    untrack(pid);
    // A descendant that left the group could hold the pipes open for ever.
    afterGrace(() => {
      for (const stream of child.stdio.slice(1)) stream?.destroy();
    });
  });

  return {
    child,
    closed,
    stop(): Promise<void> {
      signalGroup(pid, "SIGTERM");
      afterGrace(() => signalGroup(pid, "SIGKILL"));
      return closed;
    },
  };
}

function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined || !liveGroups.has(pid)) return;
  try {
    process.kill(process.platform === "win32" ? pid : -pid, signal);
  } catch {
    // The group has already ended.
  }
}

function killLiveGroups(): void {
  for (const pid of liveGroups) signalGroup(pid, "SIGKILL");
}

function track(pid: number): void {
  if (liveGroups.size === 0) process.on("exit", killLiveGroups);
  liveGroups.add(pid);
}

function untrack(pid: number | undefined): void {
  if (pid !== undefined) liveGroups.delete(pid);
  if (liveGroups.size === 0) process.off("exit", killLiveGroups);
}
