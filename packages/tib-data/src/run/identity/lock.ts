import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError, readJson } from "@plumbline/io";
import { writeExact } from "../../json/files.js";
import { quotedList } from "../../text.js";
import { changedFiles, Fingerprint } from "./fingerprint.js";

/** Apart from `run.json`, which for a plain run must stay the benchmark's own. */
export const AGENT_FILE = "agent.lock";

/** Absent from the folders of other tools and earlier versions, and where the agent has no file. */
export async function readAgentLock(folder: string): Promise<Fingerprint | undefined> {
  const file = join(folder, AGENT_FILE);
  return existsSync(file) ? readJson(file, Fingerprint) : undefined;
}

export function writeAgentLock(folder: string, agent: Fingerprint): Promise<void> {
  const file = join(folder, AGENT_FILE);
  const isEmpty = Object.keys({ ...agent.code, ...agent.named }).length === 0;
  return isEmpty ? rm(file, { force: true }) : writeExact(file, agent);
}

/** Notices edits to an agent while it runs. */
export type AgentWatch = {
  /** Rejects if the agent has been edited. */
  check(): Promise<void>;
  /** Call it before a submission is saved. */
  noteSubmission(taskId: string): Promise<void>;
};

/**
 * `isProven` says that the named files have outlasted a task unchanged. Until they have, those that
 * change are taken for the agent's own output, and are dropped from the folder's lock.
 */
export function watchAgent(
  folder: string,
  first: Fingerprint,
  { current, isProven }: { current: () => Promise<Fingerprint>; isProven: boolean },
): AgentWatch {
  let agent = first;
  let proof = isProven ? Promise.resolve() : undefined;
  const inDoubt: string[] = [];

  async function dropOutputs(): Promise<void> {
    const now = await current();
    const kept = Object.entries(agent.named).filter(([path, digest]) => now.named[path] === digest);
    agent = { ...agent, named: Object.fromEntries(kept) };
    await writeAgentLock(folder, agent);
  }

  async function edits(): Promise<string[]> {
    const now = await current();
    if (!proof) return changedFiles({ ...agent, named: {} }, now);
    await proof;
    return changedFiles(agent, now);
  }

  return {
    async check() {
      const changed = await edits();
      if (changed.length === 0) return;
      const doubt = `. The agent was at work on ${quotedList(inDoubt)} then: delete what it submitted if it may have read the new version`;
      const message = `the agent's ${quotedList(changed)} changed during the run; undo the edit to continue, or choose a fresh folder. Finished work is kept`;
      throw new InputError({ file: folder, message: message + (inDoubt.length > 0 ? doubt : "") });
    },
    async noteSubmission(taskId) {
      proof ??= dropOutputs();
      if ((await edits()).length > 0) inDoubt.push(taskId);
    },
  };
}
