import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { isWithin, realPath } from "@plumbline/io";

export const SYSTEM_PATHS: readonly string[] = [
  "/usr",
  "/bin",
  "/sbin",
  "/etc",
  "/lib",
  "/lib32",
  "/lib64",
  "/libx32",
];

/** The host's `from`, as seen at `at`. */
export type Bind = { from: string; at: string };

/** All of the host that a sandbox has. */
export type View = {
  /** Readable in their own place, unless hidden. */
  readable: readonly string[];
  /** Readable, wherever they lie. */
  placed?: Bind[];
  writable?: string[];
  /** A workspace, read-only, in place of the project that it was copied from. */
  standIn?: Bind;
  /** Covered wherever a readable folder would show them. A readable path below one still shows. */
  hidden?: string[];
  /** Made empty where nothing else provides them. */
  folders?: string[];
};

type Mount =
  | ({ kind: "read" | "write" | "stand-in" | "link" } & Bind)
  | { kind: "tmpfs" | "proc" | "dev"; at: string }
  | { kind: "mask"; at: string; isFolder: boolean; over: Mount };

/** Bubblewrap's arguments for a view. */
export function mountArguments(view: View): string[] {
  const mounts: Mount[] = [
    { kind: "dev", at: "/dev" },
    { kind: "proc", at: "/proc" },
    { kind: "tmpfs", at: "/tmp" },
  ];
  const hidden = new Set((view.hidden ?? []).filter((path) => existsSync(path)).map(realPath));
  const show = (bind: Bind): void => {
    const over: Mount = { kind: "read", ...bind };
    mounts.push(over);
    for (const path of hidden) {
      if (path === bind.from || !isWithin(bind.from, path)) continue;
      const at = join(bind.at, relative(bind.from, path));
      mounts.push({ kind: "mask", at, isFolder: statSync(path).isDirectory(), over });
    }
  };

  if (view.standIn) mounts.push({ kind: "stand-in", ...view.standIn });
  for (const bind of view.placed ?? []) show(bind);
  for (const at of withLinkTargets(view.readable)) {
    const cover = coverOf(at, mounts);
    if (cover?.kind === "read" || cover?.kind === "link" || at === view.standIn?.at) continue;
    const from = realpathSync(at);
    if (lstatSync(at).isSymbolicLink()) mounts.push({ kind: "link", from, at });
    else show({ from, at });
  }
  for (const at of view.writable ?? []) mounts.push({ kind: "write", from: at, at });

  const needed = mounts
    .filter((mount) => mount.kind !== "mask" || coverOf(mount.at, mounts, mount) === mount.over)
    .sort((a, b) => a.at.length - b.at.length);
  // These stay writable until the mount points below them are made.
  const sealed = needed.filter(
    (mount) => mount.kind === "stand-in" || (mount.kind === "mask" && mount.isFolder),
  );
  const seals = [...sealed.map(({ at }) => at), "/"].flatMap((at) => ["--remount-ro", at]);
  const folders = (view.folders ?? []).flatMap((at) => ["--dir", at]);
  return [...needed.flatMap(argumentsOf), ...folders, ...seals];
}

/** Outer folders first. */
function withLinkTargets(paths: readonly string[]): string[] {
  const present = paths.filter((path) => existsSync(path));
  return [...new Set([...present, ...present.map(realPath)])].sort((a, b) => a.length - b.length);
}

/** The mount that decides what is seen at a path. */
function coverOf(path: string, mounts: Mount[], except?: Mount): Mount | undefined {
  return mounts
    .filter((mount) => mount !== except && isWithin(mount.at, path))
    .sort((a, b) => a.at.length - b.at.length)
    .at(-1);
}

function argumentsOf(mount: Mount): string[] {
  switch (mount.kind) {
    case "read":
      return ["--ro-bind", mount.from, mount.at];
    case "write":
    case "stand-in":
      return ["--bind", mount.from, mount.at];
    case "link":
      return ["--symlink", mount.from, mount.at];
    case "mask":
      return mount.isFolder ? ["--tmpfs", mount.at] : ["--ro-bind", "/dev/null", mount.at];
    default:
      return [`--${mount.kind}`, mount.at];
  }
}
