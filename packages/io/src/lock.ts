import { hash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { isFolder } from "./paths.js";
import { errorCode } from "./problems.js";
import { makeFolder, WriteError } from "./write.js";

const HEARTBEAT_MS = 5_000;
const STALE_MS = 30_000;
const CLAIM = /^\.lock-([0-9a-f]+)-(\d+)-(\d+)$/;

/** Another live process is writing to the folder. */
export class LockedError extends Error {
  override readonly name = "LockedError";

  constructor(folder: string, pid: number) {
    super(`${folder} is in use by process ${pid}; wait for it to end, or stop it`);
  }
}

export type Lock = { release(): void };
type Claim = { path: string; host: string; pid: number; started: string };

/**
 * Claims a folder for this process, taking over at once from a dead owner. Each process writes
 * its own claim and then looks for others, so two can never both win.
 */
export function lockFolder(folder: string): Lock {
  makeFolder(folder);
  const path = join(folder, `.lock-${thisHost()}-${process.pid}-${startTime(process.pid) ?? 0}`);
  try {
    writeFileSync(path, "", { flag: "wx" });
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new LockedError(folder, process.pid);
    throw new WriteError(folder, error);
  }
  for (const other of claimsOn(folder).filter((claim) => claim.path !== path)) {
    const alive = isAlive(other);
    rmSync(alive ? path : other.path, { force: true });
    if (alive) throw new LockedError(folder, other.pid);
  }
  const beat = (): Promise<void> => utimes(path, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return {
    release(): void {
      clearInterval(heartbeat);
      rmSync(path, { force: true });
    },
  };
}

/** Whether a live process holds the folder. */
export function isLocked(folder: string): boolean {
  return isFolder(folder) && claimsOn(folder).some(isAlive);
}

function claimsOn(folder: string): Claim[] {
  return readdirSync(folder).flatMap((name) => {
    const [, host, pid, started] = CLAIM.exec(name) ?? [];
    return host && started ? [{ path: join(folder, name), host, pid: Number(pid), started }] : [];
  });
}

function isAlive({ path, host, pid, started }: Claim): boolean {
  if (host !== thisHost()) {
    // A process on another machine shows only through its heartbeat.
    return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < STALE_MS;
  }
  if (started !== "0") return startTime(pid) === started;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** On Linux, tells a running process from a zombie and from a later one with the same number. */
function startTime(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

function thisHost(): string {
  return hash("sha256", hostname()).slice(0, 8);
}
