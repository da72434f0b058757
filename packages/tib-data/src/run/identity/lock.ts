import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readJson } from "@plumbline/io";
import { writeExact } from "../../json/files.js";
import { Fingerprint } from "./fingerprint.js";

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
