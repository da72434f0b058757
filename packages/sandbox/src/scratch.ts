import {
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isLocked, isWithin, lockFolder } from "@plumbline/io";
import { removeTree } from "./remove.js";

/** The private folder that holds a run's snapshots and workspaces. */
export type Scratch = {
  path: string;
  /** A path inside it that has not been handed out before. */
  next(kind: string): string;
  remove(): void;
};

/** Makes this run's folder, after sweeping those of runs that were killed. */
export function createScratch(prefix: string, env: NodeJS.ProcessEnv): Scratch {
  const parent = realpathSync(env.TMPDIR || tmpdir());
  for (const name of readdirSync(parent)) if (name.startsWith(prefix)) sweep(join(parent, name));

  const path = mkdtempSync(join(parent, prefix));
  const lock = lockFolder(path);
  let count = 0;
  const remove = (): void => {
    process.off("exit", remove);
    discard(path);
    lock.release();
  };
  process.on("exit", remove);
  return { path, next: (kind) => join(path, `${kind}-${++count}`), remove };
}

function sweep(folder: string): void {
  try {
    const stats = lstatSync(folder);
    const isOurs = stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
    // An empty folder belongs to a run that is about to lock it.
    if (isOurs && readdirSync(folder).length > 0 && !isLocked(folder)) discard(folder);
  } catch {
    // Another run is sweeping it too.
  }
}

function discard(folder: string): void {
  const pids = existsSync("/proc/self") ? readdirSync("/proc").map(Number).filter(Boolean) : [];
  for (const pid of pids) endIfLeftOver(pid, folder);
  removeTree(folder);
}

/**
 * An unconfined target's children can leave its process group, or outlive a killed run. They are
 * known by their working directory; a person's shell that visits a workspace has a terminal.
 */
function endIfLeftOver(pid: number, folder: string): void {
  try {
    if (pid === process.pid || !isWithin(folder, readlinkSync(`/proc/${pid}/cwd`))) return;
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const terminal = stat.slice(stat.lastIndexOf(")") + 2).split(" ")[4];
    if (terminal === "0") process.kill(pid, "SIGKILL");
  } catch {
    // It has ended, or is someone else's.
  }
}
