import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, sep } from "node:path";

/** The path with its links followed, or the path itself where nothing is there. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** The folders above a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** What a path leads to, or nothing where it cannot be reached, for whatever reason. */
export function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOrNothing(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOrNothing(path)?.isDirectory() ?? false;
}

/** A folder's names, and none for what is no folder. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** `.env`, `.env.local`, `.envrc`, `prod.env` and the like, which may hold keys. */
export function isEnvFile(path: string): boolean {
  return /^\.env(?:rc$|$|[._-])|\.env$/.test(basename(path));
}
