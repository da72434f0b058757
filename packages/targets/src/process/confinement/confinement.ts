import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { Program } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import type { Command } from "@plumbline/io";
import { ancestorsOf, isWithin, readHead, realPath } from "@plumbline/io";
import { CERTIFICATE_KEYS } from "@plumbline/judge-client";
import type { Scratch } from "@plumbline/sandbox";
import {
  type Bind,
  installOf,
  type Launch,
  openSandbox,
  type Sandbox,
  SYSTEM_PATHS,
  type View,
} from "@plumbline/sandbox";
import { claudeLoginLender } from "../../claude-login.js";
import { asTargetError } from "../../errors.js";
import { homeOf } from "../../secrets.js";
import { SKILL_RUNNER } from "../../skill-runner-path.js";
import { type Project, pathIn, type Snapshot } from "../../workspace/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { LaunchRequest } from "../launch-request.js";
import type { Resolved } from "../resolve.js";
import { describeBlocked } from "./blocked.js";

type Confined = LaunchRequest & { resolved: Resolved; snapshot: Snapshot; workspace: Workspace };

/** Decides what the programs of an evaluation may see, and gives each a sandbox. */
export type Confinement = {
  /** Where a confined process finds our skill runner. */
  skillRunner: string;
  confine(command: Command, confined: Confined): Promise<Launch>;
  /** For each program that was kept from a host so far, a sentence and the line that allows it. */
  blockedConnections(): string[];
  close(): void;
};

export async function openConfinement(project: Project, scratch: Scratch): Promise<Confinement> {
  const { env, location, repository } = project;
  const home = realPath(homeOf(env));
  const support = scratch.next("support");
  const runnerFolder = join(support, "runner");
  await mkdir(runnerFolder, { recursive: true });
  await writeFile(join(support, "package.json"), '{ "type": "module" }');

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
  const opened = new Map<Program, Sandbox>();
  const sandboxOf = memoize(async (program: Program): Promise<Sandbox> => {
    const sandbox = await openSandbox(program.egress, scratch.next("egress"), env).catch(
      asTargetError,
    );
    opened.set(program, sandbox);
    return sandbox;
  });

  function viewOf(command: Command, confined: Confined): View {
    const { program, resolved, snapshot, workspace } = confined;
    const placed: Bind[] = [{ from: support, at: support }, ...provisionsOf(snapshot, workspace)];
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
      writable: [workspace.files],
      standIn: canStandIn ? { from: workspace.files, at: snapshot.original } : undefined,
      hidden: [...hidden, ...snapshot.withheld.filter(isShown)],
    };
  }

  async function confine(command: Command, confined: Confined): Promise<Launch> {
    const { program, workspace, relay } = confined;
    const sandbox = await sandboxOf(program);
    const env = { ...command.env, ...(program.login && lendLogin(command.env)) };
    return sandbox.confine(
      { ...command, cwd: workspace.cwd, env },
      {
        view: viewOf(command, confined),
        home: workspace.home,
        temp: workspace.temp,
        reportFolder: workspace.folder,
        relay,
        ownText: () => ownText(command, confined),
      },
    );
  }

  return {
    skillRunner: join(runnerFolder, "skill-runner.js"),
    confine,
    blockedConnections: () =>
      [...opened].flatMap(
        ([program, sandbox]) =>
          describeBlocked(sandbox.blocked(), program, project.location.file) ?? [],
      ),
    close(): void {
      for (const sandbox of opened.values()) sandbox.close();
    },
  };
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
