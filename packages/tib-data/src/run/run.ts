import { resolve } from "node:path";
import { mapConcurrently } from "@plumbline/helpers";
import {
  canBeSecret,
  InputError,
  lockFolder,
  type Problem,
  REDACTED,
  realPath,
} from "@plumbline/io";
import { type DataFolder, selectTasks, type TaskSelection } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { verifyData } from "../data/verify.js";
import type { LongCall } from "../progress.js";
import { loadSubmission } from "../submission/validate.js";
import { type Attempt, attemptTask, type Setting } from "./attempt.js";
import { openConfinement } from "./confine/confinement.js";
import { formatHost, parseHosts } from "./confine/hosts.js";
import { confinedEnvironment, secretsAmong } from "./environment.js";
import { confinedAgentFiles, outside } from "./identity/agent.js";
import { type Fingerprint, fingerprintOf } from "./identity/fingerprint.js";
import { type AgentFiles, traceAgent } from "./identity/trace.js";
import { agentKeys, withoutKeys } from "./keys.js";
import { claimOutput } from "./output-folder.js";
import type { RunRecord } from "./record.js";

export type RunOptions = TaskSelection &
  LongCall & {
    command: string[];
    output: string;
    /** The agent's whole environment; see `agentEnvironment`. */
    env: NodeJS.ProcessEnv;
    /** What was taken out of `env`. These values are kept from logs, and from a confined agent. */
    withheld?: NodeJS.ProcessEnv;
    /** Where the agent starts. Default: the working directory. */
    cwd?: string;
    /**
     * Runs the agent in a sandbox, in which it reads `folders` and reaches the hosts of `network`.
     * Of the credentials in `env`, it keeps only its model's and those named in `variables`.
     */
    confine?: {
      folders: readonly string[];
      network?: readonly string[];
      variables?: readonly string[];
    };
    /** Called once with the names of the variables that the agent does not get. */
    onWithheld?: (names: string[]) => void;
    /** Called once with what a confined agent will not see of its folders. */
    onHidden?: (paths: string[]) => void;
    track: RunRecord["track"];
    timeoutSeconds: number;
    concurrency: number;
    /** The agent prints drafts, for `completeSubmission`. */
    complete?: boolean;
    /** Called in task order, whatever order the agents finish in. */
    onAttempt?: (attempt: Attempt) => void;
  };

export type RunResult = { completed: number; reused: number; failed: number; attempts: Attempt[] };

/** Runs an agent on each selected task that has no submission in `output` yet. */
export async function runAgent(data: DataFolder, options: RunOptions): Promise<RunResult> {
  const { command, output, confine, signal } = options;
  if (command.some((word) => word.includes(REDACTED))) {
    throw new InputError({
      file: "--command",
      message: `has ${REDACTED} in place of a key; write the key there`,
    });
  }
  const tasks = selectTasks(data, options);
  const { env, withheld } = environmentOf(options);
  options.onWithheld?.(Object.keys(withheld));
  const cwd = realPath(resolve(options.cwd ?? "."));
  const keys = [...agentKeys(command, env, cwd), ...secretsAmong(withheld).filter(canBeSecret)];
  const hosts = parseHosts(confine?.network ?? []);
  const record = recordOf(data, options, withoutKeys(command, keys), hosts.map(formatHost));
  const scripts = [...traceAgent(command, env, cwd).scripts.values()];
  const confinement =
    confine &&
    (await openConfinement({ ...options, ...confine, data, cwd, env, withheld, scripts, hosts }));
  try {
    if (confinement) options.onHidden?.(confinement.hidden);
    const [name = "", ...args] = command;
    const agent = { command: name, args, env, cwd };
    return await runTasks(
      tasks,
      { data, record, output, agent, keys, confinement, signal },
      options,
    );
  } finally {
    confinement?.close();
  }
}

/** Done here and not by the caller, so that no run is recorded as confined that had the seed. */
function environmentOf({
  env,
  withheld = {},
  confine,
}: RunOptions): Record<"env" | "withheld", NodeJS.ProcessEnv> {
  if (!confine) return { env, withheld };
  const confined = confinedEnvironment(env, confine.variables);
  const lost = Object.fromEntries(confined.withheld.map((name) => [name, env[name]]));
  return { env: confined.env, withheld: { ...withheld, ...lost } };
}

async function runTasks(
  tasks: Task[],
  setting: Omit<Setting, "beforeSaving">,
  options: RunOptions,
): Promise<RunResult> {
  const { data, record, output, keys, signal } = setting;
  const lock = lockFolder(output);
  try {
    const folder = await claimOutput(data, output, {
      record,
      keys,
      cwd: setting.agent.cwd,
      identify: identifier(setting),
    });
    if (record.track === "unlabeled_pool") {
      await verifyData(data.path, { withLearning: true, signal });
    }
    const open = await openTasks(data, tasks, output, signal);
    await folder.begin();
    const attempt = async (task: Task): Promise<Attempt> => {
      await folder.checkAgent();
      return attemptTask(task, { ...setting, beforeSaving: folder.noteSubmission });
    };
    const attempts = await attemptAll(open, attempt, options);
    await folder.checkAgent();
    const completed = attempts.filter(({ status }) => status === "valid").length;
    const reused = tasks.length - open.length;
    return { completed, reused, failed: attempts.length - completed, attempts };
  } finally {
    lock.release();
  }
}

/** Gives the agent's fingerprint as it is now. A confined agent runs from a copy, and has only one. */
function identifier({
  data,
  record,
  output,
  agent,
  confinement,
}: Omit<Setting, "beforeSaving">): () => Promise<Fingerprint> {
  const { command, args, env, cwd } = agent;
  const trace = (): AgentFiles =>
    outside([data.path, output], traceAgent([command, ...args], env, cwd));
  if (!confinement) return () => fingerprintOf(trace(), record.command, cwd);
  const copied = fingerprintOf(confinedAgentFiles(trace(), confinement, cwd), record.command, cwd);
  return () => copied;
}

function recordOf(
  data: DataFolder,
  options: RunOptions,
  command: string[],
  network: string[],
): RunRecord {
  return {
    tasks_sha256: data.tasksSha256,
    command,
    track: options.track,
    timeout_seconds: options.timeoutSeconds,
    task_id: options.taskId ?? null,
    limit: options.limit ?? null,
    difficulty: "discovery",
    effective_tasks_sha256: data.effectiveTasksSha256,
    complete: options.complete || undefined,
    shard: options.shard,
    ...(options.confine && { confined: true, network, confined_submissions: {} }),
  };
}

/** The tasks without a submission. Invalid ones stop the run before any agent is paid for. */
async function openTasks(
  data: DataFolder,
  tasks: Task[],
  output: string,
  signal?: AbortSignal,
): Promise<Task[]> {
  const open: Task[] = [];
  const problems: Problem[] = [];
  for (const task of tasks) {
    signal?.throwIfAborted();
    const earlier = await loadSubmission(data, task, output);
    if (earlier.status === "missing") open.push(task);
    if (earlier.status === "invalid") problems.push(...earlier.problems);
  }
  if (problems.length === 0) return open;
  const message = "holds invalid submissions; repair them, or delete them to run their tasks again";
  throw new InputError([...problems, { file: output, message }]);
}

async function attemptAll(
  tasks: Task[],
  attemptOne: (task: Task) => Promise<Attempt>,
  { concurrency, onAttempt, onProgress }: RunOptions,
): Promise<Attempt[]> {
  let done = 0;
  const attempt = async (task: Task): Promise<Attempt> => {
    const result = await attemptOne(task);
    onProgress?.({ done: ++done, total: tasks.length });
    return result;
  };
  onProgress?.({ done, total: tasks.length });
  return mapConcurrently(tasks, concurrency, attempt, onAttempt);
}
