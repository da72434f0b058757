import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@plumbline/io";
import { quotedList } from "../../text.js";
import { changedFiles, type Fingerprint } from "./fingerprint.js";
import { writeAgentLock } from "./lock.js";

/** Keeps a folder's lock, and notices edits to the agent while it runs. */
export type AgentWatch = {
  begin(): Promise<void>;
  /** Rejects if the agent has been edited. */
  check(): Promise<void>;
  /** Call it before a submission is saved. */
  noteSubmission(taskId: string): Promise<void>;
};

type Watched = {
  cwd: string;
  current(): Promise<Fingerprint>;
  /** Whether the agent is known to write none of its named files. */
  onlyReads: boolean;
};

/**
 * A named file that is written during the first successful task is the agent's output. So is one
 * that its code writes, at whatever task: a cache may have served the first.
 */
export function watchAgent(
  folder: string,
  first: Fingerprint,
  { cwd, current, onlyReads }: Watched,
): AgentWatch {
  const writtenAt = (path: string): number | undefined =>
    statSync(resolve(cwd, path), { throwIfNoEntry: false })?.mtimeMs;
  const before = new Map(Object.keys(first.named).map((path) => [path, writtenAt(path)]));
  let agent = onlyReads ? first : { ...first, named: {} };
  let sorting = onlyReads ? Promise.resolve() : undefined;
  const inDoubt: string[] = [];

  function addInputs(): Promise<void> {
    const inputs = Object.entries(first.named).filter(
      ([path]) => writtenAt(path) === before.get(path),
    );
    agent = { ...first, named: Object.fromEntries(inputs) };
    return writeAgentLock(folder, agent);
  }

  async function edits(): Promise<string[]> {
    const changed = changedFiles(agent, await current());
    const isOutput = (path: string): boolean =>
      changed.includes(path) && (first.written ?? []).includes(path);
    if (changed.some(isOutput)) {
      const inputs = Object.entries(agent.named).filter(([path]) => !isOutput(path));
      agent = { ...agent, named: Object.fromEntries(inputs) };
      await writeAgentLock(folder, agent);
    }
    return changed.filter((path) => !isOutput(path));
  }

  return {
    begin: () => writeAgentLock(folder, agent),
    async check() {
      const changed = await edits();
      if (changed.length === 0) return;
      const doubt = `. The agent was at work on ${quotedList(inDoubt)} then: delete what it submitted if it may have read the new version`;
      const message = `the agent's ${quotedList(changed)} changed during the run; undo the edit to continue, or choose a fresh folder. Finished work is kept`;
      throw new InputError({ file: folder, message: message + (inDoubt.length > 0 ? doubt : "") });
    },
    async noteSubmission(taskId) {
      sorting ??= addInputs();
      await sorting;
      if ((await edits()).length > 0) inDoubt.push(taskId);
    },
  };
}
