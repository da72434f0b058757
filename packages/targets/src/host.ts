import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { digestBytes, digestJson, type LoadedEvaluation } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import { errorCode, errorMessage, readText, realPath } from "@plumbline/io";
import { createScratch, probeConfinement } from "@plumbline/sandbox";
import { ConfinementError, WorkspaceError } from "./errors.js";
import { type Confinement, openConfinement } from "./process/confinement/confinement.js";
import { createStage, type ProjectFile, type Stage } from "./process/stage.js";
import { programOf } from "./secrets.js";
import type { Provenance, TestbedOptions } from "./types.js";
import type { Repository } from "./workspace/git.js";
import {
  type Project,
  type Snapshot,
  snapshotCommit,
  snapshotWorkingTree,
} from "./workspace/snapshot.js";
import { chooseSource, type Source } from "./workspace/source.js";

/** What a testbed holds on this machine. Where no process is started, that is only memory. */
export type Host = {
  provenance: Provenance;
  scratch?: string;
  sandbox?: Confinement;
  /** The absolute paths of the files that a target is given. */
  files?: string[];
  /** The project under test. */
  stage?: Stage;
  /** Set where the project came from a commit. */
  history?: { repository: Repository; stageAt(commit: string): Promise<Stage> };
  /** By its path from the project root. */
  read(path: string): Promise<ProjectFile | undefined>;
  close(): void;
};

type Choice = Pick<Provenance, "confinement" | "confinementReason">;

export async function openHost(
  loaded: LoadedEvaluation,
  options: TestbedOptions & { unlisted: Record<string, string>; signal: AbortSignal },
): Promise<Host> {
  const { env, unlisted, signal } = options;
  const source = await chooseSource(loaded, options);
  const project = { ...loaded, repository: source.repository, env, signal };
  return loaded.evaluation.targets.some(programOf)
    ? onDisk(project, source, unlisted).catch((cause: unknown) => {
        if (signal.aborted || errorCode(cause) === undefined) throw cause;
        throw new WorkspaceError(`no workspace can be made: ${errorMessage(cause)}`, { cause });
      })
    : inMemory(project, source);
}

async function onDisk(
  project: Project,
  source: Source,
  unlisted: Record<string, string>,
): Promise<Host> {
  const { evaluation, location, env } = project;
  const choice = await chooseConfinement(evaluation.workspace.confined, env);
  const confined = choice.confinement === "bubblewrap";

  const scratch = createScratch("tea-workspaces-", env);
  try {
    const sandbox = confined ? await openConfinement(project, scratch) : undefined;
    let files: string[] | undefined;
    const stageOf = (snapshot: Snapshot): Promise<Stage> => {
      files ??= snapshot.entries.map(({ path }) => join(snapshot.folder, path));
      return createStage(snapshot, { scratch, sandbox, env, unlisted });
    };
    const { checkout } = source;
    const history = checkout && {
      ...checkout,
      stageAt: memoize(async (commit: string) =>
        stageOf(await snapshotCommit({ ...project, ...checkout }, commit, scratch)),
      ),
    };
    const stage = history
      ? await history.stageAt(history.commit)
      : await stageOf(await snapshotWorkingTree(project, scratch));
    return {
      provenance: provenanceOf(project, source, choice, stage.digest),
      scratch: scratch.path,
      sandbox,
      files,
      stage,
      history,
      read: (path) => stage.read(resolve(location.root, path)),
      close(): void {
        sandbox?.close();
        scratch.remove();
      },
    };
  } catch (error) {
    scratch.remove();
    throw error;
  }
}

async function chooseConfinement(
  wanted: boolean | "auto",
  env: NodeJS.ProcessEnv,
): Promise<Choice> {
  if (!wanted) return { confinement: "opt-out" };
  const support = await probeConfinement(env);
  if (wanted === "auto") {
    return support.available
      ? { confinement: "bubblewrap", confinementReason: "bubblewrap works on this host" }
      : { confinement: "unavailable", confinementReason: support.reason };
  }
  if (!support.available) throw new ConfinementError(support.reason, support.fix);
  return { confinement: "bubblewrap" };
}

/** Only prompt files can matter here, so the rest of the project is not even read. */
async function inMemory(project: Project, source: Source): Promise<Host> {
  const { evaluation, location } = project;
  const locate = (file: string): string => realPath(resolve(location.root, file));
  const names = evaluation.targets.flatMap((target) =>
    target.kind === "prompt" ? target.file : [],
  );
  const files = await Promise.all(
    names.map(async (name) => ({
      name,
      path: locate(name),
      content: Buffer.from(await readText(locate(name), { name })),
    })),
  );
  const digest = digestJson(files.map(({ name, content }) => [name, digestBytes(content)]));
  return {
    provenance: provenanceOf(project, source, { confinement: "none" }, digest),
    read: async (path) =>
      files.find((file) => file.name === path) ?? files.find((file) => file.path === locate(path)),
    close(): void {},
  };
}

function provenanceOf(
  { code, functions }: LoadedEvaluation,
  { repository, dirty }: Source,
  choice: Choice,
  filesDigest: string,
): Provenance {
  const source = functions?.target?.toString();
  // A function's source does not show what it calls, so without a version it equals no other.
  const version = code?.version ?? (source && randomUUID());
  const treeDigest = version ? digestJson([filesDigest, version, source ?? null]) : filesDigest;
  return {
    commit: repository?.head ?? null,
    dirty,
    ...choice,
    treeDigest,
    ...(code && { code }),
  };
}
