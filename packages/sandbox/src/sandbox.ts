import { truncateSync, writeFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { join } from "node:path";
import { type Command, type ProcessEnd, parseJsonOrNothing, readHead } from "@plumbline/io";
import * as z from "zod";
import type { Blocked } from "./blocked.js";
import { openEgress } from "./egress.js";
import { type Supervision, scriptOf, supervise } from "./inside.js";
import { mountArguments, type View } from "./mounts.js";
import { ISOLATION } from "./probe.js";
import { removeTree } from "./remove.js";
import type { Destination } from "./tunnel.js";

const Status = z.union([
  z.object({ exitCode: z.int() }).transform((end) => ({ status: "exited" as const, ...end })),
  z
    .object({
      signal: z.custom<NodeJS.Signals>((name) => Object.hasOwn(constants.signals, String(name))),
    })
    .transform((end) => ({ status: "signalled" as const, ...end })),
  z.object({ reason: z.string() }).transform(({ reason }) => notStarted(reason)),
]);

const Timed = z.object({ durationMs: z.number().nonnegative() });

/** What one confined process is given. */
export type Access = {
  view: View;
  /** Writable, as its `HOME` and `TMPDIR`. */
  home: string;
  temp: string;
  /** Takes the supervisor's reports. No two processes may use it at once. */
  reportFolder: string;
  /** A socket through which the host will reach a confined server; see `openRelay`. */
  relay?: string;
  /** Text that may name an address which the process failed to reach, such as its script. */
  ownText?(): string;
};

export type Launch = {
  command: Command;
  /** How the target ended, given how `command` did. Call it once: it also notes what was blocked. */
  targetEnd(end: ProcessEnd, stderr: string): ProcessEnd;
  /** How long a confined target ran, once it has ended, without the start of its sandbox. */
  targetDurationMs?(): number | undefined;
  /** Has SIGTERM sent to a confined target. Signalling `command` would kill it outright. */
  terminateInside?(): void;
};

export type Sandbox = {
  /** The command that runs this one confined. */
  confine(command: Command & { cwd: string }, access: Access): Launch;
  /** What its processes were kept from reaching so far. */
  blocked(): Blocked;
  close(): void;
};

/**
 * Opens the way to `hosts` for the processes that it will confine. `folder` is made, for its sockets
 * and scripts, and `bwrap` is looked for on the `PATH` of `hostEnv`.
 */
export async function openSandbox(
  hosts: Destination[],
  folder: string,
  hostEnv: NodeJS.ProcessEnv,
): Promise<Sandbox> {
  const supervisor = join(folder, "supervisor.cjs");
  await mkdir(folder);
  await writeFile(supervisor, scriptOf(supervise, "JSON.parse(process.env.SUPERVISION)"));
  const egress = await openEgress(hosts, folder);

  function confine(command: Command & { cwd: string }, access: Access): Launch {
    const { view, home, temp, reportFolder, relay, ownText } = access;
    const statusFile = emptyFile(join(reportFolder, "status"));
    const connectionLog = emptyFile(join(reportFolder, "connections"));
    const supervision: Supervision = {
      env: {
        ...command.env,
        ...privateFolders(access),
        ...egress.env(command.env),
        PLUMBLINE_CONNECTIONS: connectionLog,
      },
      statusFile,
      connectionLog,
      forwards: egress.forwards,
      relay,
    };
    const ours = [folder, relay].flatMap((at) => (at ? [{ from: at, at }] : []));
    const mounts = mountArguments({
      ...view,
      placed: [...ours, ...(view.placed ?? [])],
      writable: [...(view.writable ?? []), home, temp, statusFile, connectionLog],
    });
    return {
      command: {
        command: "bwrap",
        args: [
          ...ISOLATION,
          ...mounts,
          ...["--chdir", command.cwd, process.execPath, supervisor, command.command],
          ...(command.args ?? []),
        ],
        // Not as arguments, where other users could read the secrets, and not as variables of
        // their own, where `LD_PRELOAD` and the like would act outside the sandbox.
        env: { PATH: hostEnv.PATH, SUPERVISION: JSON.stringify(supervision) },
      },
      targetEnd(end, stderr) {
        egress.blocked.addFromLog(connectionLog, () => [stderr, ownText?.() ?? ""]);
        return end.status === "exited" ? readStatus(statusFile) : end;
      },
      targetDurationMs: () =>
        Timed.safeParse(parseJsonOrNothing(readHead(statusFile))).data?.durationMs,
      terminateInside: () => truncateSync(statusFile, 1),
    };
  }

  return { confine, blocked: () => egress.blocked.summary(), close: egress.close };
}

function emptyFile(path: string): string {
  removeTree(path);
  writeFileSync(path, "");
  return path;
}

function privateFolders({ home, temp }: Access): NodeJS.ProcessEnv {
  return {
    HOME: home,
    TMPDIR: temp,
    XDG_CACHE_HOME: join(home, ".cache"),
    XDG_CONFIG_HOME: join(home, ".config"),
    XDG_DATA_HOME: join(home, ".local/share"),
    XDG_STATE_HOME: join(home, ".local/state"),
  };
}

function readStatus(file: string): ProcessEnd {
  try {
    return Status.parse(JSON.parse(readHead(file)));
  } catch {
    return notStarted("its sandbox failed or was stopped");
  }
}

function notStarted(reason: string): ProcessEnd {
  return { status: "not-started", code: undefined, reason };
}
