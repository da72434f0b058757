import { truncateSync, writeFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import type { Program } from "@plumbline/contracts";
import type { Command, ProcessEnd } from "@plumbline/io";
import { isWithin, readHead } from "@plumbline/io";
import { CERTIFICATE_KEYS } from "@plumbline/judge-client";
import * as z from "zod";
import { claudeLoginLender } from "../claude-login.js";
import { memoize } from "../memoize.js";
import { ancestorsOf, realPath } from "../paths.js";
import type { Launch, LaunchRequest } from "../process/launcher.js";
import type { Resolved } from "../process/resolve.js";
import { homeOf } from "../secrets.js";
import { SKILL_RUNNER } from "../skill-runner-path.js";
import { removeTree } from "../workspace/remove.js";
import type { Scratch } from "../workspace/scratch.js";
import { type Project, pathIn, type Snapshot } from "../workspace/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Egress, openEgress } from "./egress.js";
import { type Supervision, scriptOf, supervise } from "./inside.js";
import { installOf } from "./installs.js";
import { type Bind, mountArguments, SYSTEM_PATHS, type View } from "./mounts.js";
import { ISOLATION } from "./probe.js";

const Status = z.union([
  z.object({ exitCode: z.int() }).transform((end) => ({ status: "exited" as const, ...end })),
  z
    .object({
      signal: z.custom<NodeJS.Signals>((name) => Object.hasOwn(constants.signals, String(name))),
    })
    .transform((end) => ({ status: "signalled" as const, ...end })),
  z.object({ reason: z.string() }).transform(({ reason }) => notStarted(reason)),
]);

type Confined = LaunchRequest & { resolved: Resolved; snapshot: Snapshot; workspace: Workspace };

export type Sandbox = {
  /** Where a confined process finds our skill runner. */
  skillRunner: string;
  confine(command: Command, confined: Confined): Promise<Launch>;
  /** For each program that was kept from a host so far, a sentence and the line that allows it. */
  blockedConnections(): string[];
  close(): void;
};

export async function openSandbox(project: Project, scratch: Scratch): Promise<Sandbox> {
  const { env, location, repository } = project;
  const home = realPath(homeOf(env));
  const support = scratch.next("support");
  const supervisor = join(support, "supervisor.cjs");
  const runnerFolder = join(support, "runner");
  await mkdir(runnerFolder, { recursive: true });
  await writeFile(join(support, "package.json"), '{ "type": "module" }');
  await writeFile(supervisor, scriptOf(supervise, "JSON.parse(process.env.SUPERVISION)"));

  const histories = [location.folder, location.root]
    .flatMap((folder) => [folder, ...ancestorsOf(folder)])
    .map((folder) => join(folder, ".git"));
  const secret = [
    ...location.ownPaths,
    ...histories,
    ...(repository ? [repository.gitFolder] : []),
  ];
  const isSecret = (path: string): boolean =>
    secret.some((own) => isWithin(realPath(own), realPath(path)));
  // Where home lies in a system folder, that folder must not show it.
  // All of `runs/` is covered, since this run's own folder is yet to be made.
  const hidden = [
    ...secret,
    join(location.folder, "runs"),
    scratch.path,
    ...(isWithin("/usr", home) ? [home] : []),
  ];

  const lendLogin = claudeLoginLender(env);
  const opened: Egress[] = [];
  const egressOf = memoize(async (program: Program): Promise<Egress> => {
    const exits = await openEgress(program, scratch.next("egress"));
    opened.push(exits);
    return exits;
  });

  function viewOf(command: Command, confined: Confined, egress: Egress, reports: string[]): View {
    const { program, resolved, snapshot, workspace, relay } = confined;
    const inPlace = [support, egress.folder, relay].flatMap((at) => (at ? [{ from: at, at }] : []));
    const placed: Bind[] = [...inPlace, ...provisionsOf(snapshot, workspace)];
    if (confined.skillAgent !== undefined)
      placed.push({ from: dirname(SKILL_RUNNER), at: runnerFolder });
    const installs = [process.execPath, ...resolved.tools].flatMap((tool) =>
      installOf(tool, { home, root: location.root }),
    );
    const certificates = CERTIFICATE_KEYS.flatMap((key) => command.env?.[key] || []);
    const granted = [...program.systemPaths, ...certificates]
      .map((path) => resolve(path))
      .filter((path) => !isSecret(path));
    // Editable installs and absolute arguments name the project by its own path.
    const canStandIn = ![scratch.path, "/usr"].some((path) => isWithin(snapshot.original, path));
    const readable = [...SYSTEM_PATHS, ...resolved.managers, ...installs, ...granted];
    const roots = [...readable, ...granted.map(realPath)];
    const isShown = (path: string): boolean => roots.some((root) => isWithin(root, path));
    return {
      readable,
      placed,
      writable: [workspace.files, workspace.home, workspace.temp, ...reports],
      standIn: canStandIn ? { from: workspace.files, at: snapshot.original } : undefined,
      hidden: [...hidden, ...snapshot.withheld.filter(isShown)],
    };
  }

  async function confine(command: Command, confined: Confined): Promise<Launch> {
    const { workspace, relay } = confined;
    const egress = await egressOf(confined.program);
    const statusFile = emptyFile(join(workspace.folder, "status"));
    const connectionLog = emptyFile(join(workspace.folder, "connections"));
    const supervision: Supervision = {
      env: {
        ...command.env,
        ...(confined.program.login && lendLogin(command.env ?? {})),
        ...privateFolders(workspace),
        ...egress.env(command.env),
        PLUMBLINE_CONNECTIONS: connectionLog,
      },
      statusFile,
      connectionLog,
      forwards: egress.forwards,
      relay,
    };
    return {
      command: {
        command: "bwrap",
        args: [
          ...ISOLATION,
          ...mountArguments(viewOf(command, confined, egress, [statusFile, connectionLog])),
          ...["--chdir", workspace.cwd, process.execPath, supervisor, command.command],
          ...(command.args ?? []),
        ],
        // Not as arguments, where other users could read the secrets, and not as variables of
        // their own, where `LD_PRELOAD` and the like would act outside the sandbox.
        env: { PATH: env.PATH, SUPERVISION: JSON.stringify(supervision) },
      },
      targetEnd(end, stderr) {
        egress.blocked.addFromLog(connectionLog, () => [stderr, ownText(command, confined)]);
        return end.status === "exited" ? readStatus(statusFile) : end;
      },
      terminateInside: () => truncateSync(statusFile, 1),
    };
  }

  return {
    skillRunner: join(runnerFolder, "skill-runner.js"),
    confine,
    blockedConnections: () =>
      opened.flatMap(({ blocked }) => blocked.describe(project.evaluation.form) ?? []),
    close(): void {
      for (const egress of opened) egress.close();
    },
  };
}

function emptyFile(path: string): string {
  removeTree(path);
  writeFileSync(path, "");
  return path;
}

/** A command's words and variables, and the scripts of the project that it names. */
function ownText({ command, args = [], env }: Command, { snapshot, workspace }: Confined): string {
  const scripts = [command, ...args]
    .map((word) => relative(workspace.files, resolve(workspace.cwd, word)))
    .filter((path) => !path.startsWith(".."))
    .map((path) => readHead(join(snapshot.folder, path)));
  return [...args, ...Object.values(env), ...scripts].join("\n");
}

function provisionsOf(snapshot: Snapshot, { files }: Workspace): Bind[] {
  return [...snapshot.provisioned].flatMap(([place, from]) => [
    { from, at: pathIn(files, snapshot, place) },
    ...(isWithin(snapshot.original, place) ? [{ from, at: place }] : []),
  ]);
}

function privateFolders({ home, temp }: Workspace): NodeJS.ProcessEnv {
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
