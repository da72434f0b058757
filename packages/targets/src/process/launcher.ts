import type { Program } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import type { Command } from "@plumbline/io";
import {
  CERTIFICATE_KEYS,
  CONFIG_FOLDER_KEYS,
  PROXY_KEYS,
  pickVariables,
} from "@plumbline/judge-client";
import type { Launch } from "@plumbline/sandbox";
import type { TargetVariables } from "../env-file.js";
import { passedKeys } from "../secrets.js";
import { SKILL_RUNNER } from "../skill-runner-path.js";
import { pathIn, type Snapshot } from "../workspace/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Confinement } from "./confinement/confinement.js";
import type { LaunchRequest } from "./launch-request.js";
import { type Resolved, resolveProgram } from "./resolve.js";

/** Turns a snapshot's programs into commands. */
export type Launcher = {
  confined: boolean;
  /** Rejects with a `TargetError` when the program could not start. */
  verify(program: Program): Promise<void>;
  plan(request: LaunchRequest, workspace: Workspace): Promise<Launch>;
};

export type Variables = Pick<TargetVariables, "env" | "unlisted">;

export function createLauncher(
  snapshot: Snapshot,
  { env: hostEnv, unlisted }: Variables,
  sandbox: Confinement | undefined,
): Launcher {
  // An agent's CLI needs these to reach its service. A sandbox has its own proxy and home.
  const agentKeys = [
    ...CERTIFICATE_KEYS,
    ...(sandbox ? [] : [...PROXY_KEYS, ...CONFIG_FOLDER_KEYS]),
  ];
  const resolveOwn = memoize((program: Program) => resolveProgram(program, snapshot, hostEnv));
  const resolveAgent = memoize(
    (command: string): Promise<Resolved> =>
      resolveProgram({ command, args: [] }, snapshot, hostEnv).catch(() =>
        // The runner reports a missing agent itself, with its own exit code.
        resolveProgram({ command: process.execPath, args: [] }, snapshot, hostEnv),
      ),
  );

  async function plan(request: LaunchRequest, workspace: Workspace): Promise<Launch> {
    const { program, skillAgent } = request;
    const resolved = await (skillAgent === undefined
      ? resolveOwn(program)
      : resolveAgent(skillAgent));
    const { executable, isInWorkspace, searchPath } = resolved;
    const runsAgent = skillAgent !== undefined || program.login !== undefined;
    const passed = [...passedKeys(program), ...(runsAgent ? agentKeys : [])];
    const args = [...program.args, ...(request.args ?? [])];
    const command: Command = {
      command: isInWorkspace ? pathIn(workspace.files, snapshot, executable) : executable,
      args,
      cwd: workspace.cwd,
      env: {
        PATH: searchPath,
        ...pickVariables(hostEnv, passed),
        ...unlisted,
        ...request.env,
      },
    };
    if (skillAgent !== undefined) {
      command.command = process.execPath;
      const forAgent = Object.keys(unlisted).map((name) => `--env-pass=${name}`);
      command.args = [sandbox?.skillRunner ?? SKILL_RUNNER, ...args, ...forAgent];
    }
    return sandbox
      ? sandbox.confine(command, { ...request, resolved, snapshot, workspace })
      : { command, targetEnd: (end) => end };
  }

  return {
    confined: sandbox !== undefined,
    verify: async (program) => void (await resolveOwn(program)),
    plan,
  };
}
