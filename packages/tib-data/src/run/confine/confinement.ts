import { existsSync, mkdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type Command, InputError, isWithin, type ProcessEnd, realPath } from "@plumbline/io";
import {
  createScratch,
  type Endpoint,
  openSandbox,
  probeConfinement,
  removeTree,
  SandboxError,
  type Scratch,
} from "@plumbline/sandbox";
import type { DataFolder } from "../../data/folder.js";
import type { TaskPaths } from "../agent-input.js";
import { secretsAmong } from "../environment.js";
import { isCodeFile } from "../file-kinds.js";
import { explainConnections, explainFailure } from "./explain.js";
import { findInterpreters } from "./interpreters.js";
import { agentRoots, agentView, copyAgentFolders, type Places } from "./view.js";

/** Nothing of the data folder's own path is there, so no other task's corpus is beside it. */
const TASK_FOLDER = "/tib";

/** With a new home for each task, npm would ask its registry each time, and be reported. */
const NO_UPDATE_CHECK = { npm_config_update_notifier: "false" };

export type ConfinedRun = {
  data: DataFolder;
  output: string;
  command: string[];
  /** The texts of the `package.json` scripts that the command runs. */
  scripts: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  withheld: NodeJS.ProcessEnv;
  folders: readonly string[];
  hosts: Endpoint[];
  signal?: AbortSignal;
};

/** An agent's sandbox for one task. */
export type ConfinedTask = {
  command: Command;
  /** Where the agent finds its task's data. */
  paths: TaskPaths;
  /** How the agent ended, given how `command` did, and what it was kept from. */
  finish(end: ProcessEnd, stderr: string): { end: ProcessEnd; blocked: string[] };
  close(): void;
};

export type Confinement = {
  /** The agent's folders, what it may read of them, and what it may not. */
  roots: string[];
  files: string[];
  hidden: string[];
  open(paths: TaskPaths): Promise<ConfinedTask>;
  close(): void;
};

/** Prepares to confine an agent, or rejects with the reason why that cannot be done. */
export async function openConfinement(run: ConfinedRun): Promise<Confinement> {
  const support = await probeConfinement(run.env);
  if (!support.available) {
    const remedy = support.fix
      ? `\`${support.fix}\``
      : "on Linux with bubblewrap installed and user namespaces allowed";
    const message = `this host cannot confine the agent: ${support.reason}. Run ${remedy}`;
    throw new InputError({ file: "--confine", message });
  }
  const places = { ...run, home: realPath(run.env.HOME || homedir()) };
  const roots = await agentRoots(run.folders, places);
  // Nothing writable can be mounted inside the read-only copy.
  const temp = realPath(resolve(run.env.TMPDIR || tmpdir()));
  const scratch = createScratch("tib-agents-", {
    TMPDIR: roots.some((root) => isWithin(root, temp)) ? "/tmp" : temp,
  });
  try {
    return await prepare({ ...places, roots }, scratch);
  } catch (error) {
    scratch.remove();
    throw error instanceof SandboxError
      ? new InputError({ file: "--command", message: error.message })
      : error;
  }
}

async function prepare(
  run: ConfinedRun & Places & { roots: string[] },
  scratch: Scratch,
): Promise<Confinement> {
  const { command, cwd, hosts, roots, signal } = run;
  const secrets = secretsAmong(run.withheld);
  const folders = await copyAgentFolders(roots, run, { scratch, secrets, signal });
  const { executable, readable, env } = await findInterpreters(command, run.scripts, run.env, {
    ...run,
    folders: roots,
  });
  const { view, whyUnseen } = agentView(
    folders,
    { named: run.folders, interpreters: readable, scratch },
    run,
  );
  const script = command
    .map((word) => resolve(cwd, word))
    .find((path) => isCodeFile(path) && existsSync(path));
  const unseen = script && whyUnseen(realPath(script));
  if (unseen) throw new InputError({ file: "--command", message: unseen });

  async function open({ corpus, learning }: TaskPaths): Promise<ConfinedTask> {
    const folder = scratch.next("task");
    const [home, temp] = [join(folder, "home"), join(folder, "tmp")];
    for (const path of [home, temp]) mkdirSync(path, { recursive: true });
    const paths = {
      corpus: join(TASK_FOLDER, "corpora", basename(corpus)),
      learning: learning && join(TASK_FOLDER, "learning"),
    };
    const placed = [...(view.placed ?? []), { from: corpus, at: paths.corpus }];
    if (learning && paths.learning && existsSync(learning))
      placed.push({ from: realPath(learning), at: paths.learning });
    // One for each task, so that a blocked connection is told of the task that made it.
    const sandbox = await openSandbox(hosts, join(folder, "net"), run.env);
    const [name = "", ...args] = command;
    const launch = sandbox.confine(
      { command: executable ?? name, args, cwd, env: { ...NO_UPDATE_CHECK, ...run.env, ...env } },
      { view: { ...view, placed }, home, temp, reportFolder: folder },
    );
    return {
      command: launch.command,
      paths,
      finish(outer, stderr) {
        const end = launch.targetEnd(outer, stderr);
        const hasFailed = end.status !== "exited" || end.exitCode !== 0;
        const others = explainFailure(hasFailed ? stderr : "", {
          cwd,
          withheld: Object.keys(run.withheld),
          whyUnseen,
        });
        return { end, blocked: [...explainConnections(sandbox.blocked()), ...others] };
      },
      close(): void {
        sandbox.close();
        removeTree(folder);
      },
    };
  }

  return { roots, files: folders.files, hidden: folders.hidden, open, close: scratch.remove };
}
