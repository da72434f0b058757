import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { isFolder } from "@plumbline/io";
import type { Location } from "../model/index.js";
import type { Entry } from "./entry.js";

export type Project = Pick<Location, "folder" | "root">;

export function findProject(folder: string, entry: Entry, root: string): Project {
  const path = resolve(folder, root);
  if (isFolder(path)) return { folder, root: realpathSync(path) };
  entry.report(`${root} is not a folder`, "missing-file");
  return { folder, root: folder };
}

/** The path from the root of what `written` names, beside the evaluation or else in the root. */
export function pathInProject({ folder, root }: Project, written: string): string | undefined {
  return [folder, root]
    .map((base) => relative(root, resolve(base, written)))
    .filter((path) => path.split(sep)[0] !== ".." && !isAbsolute(path))
    .find((path) => existsSync(resolve(root, path)))
    ?.replaceAll(sep, "/");
}

/** As `pathInProject`, with a finding where there is no such file. */
export function requirePath(project: Project, entry: Entry): string | undefined {
  const { text } = entry.value;
  const problem = existsSync(resolve(project.folder, text))
    ? "lies outside the project; set root to a folder that holds it"
    : "does not exist";
  return pathInProject(project, text) ?? entry.report(`${text} ${problem}`, "missing-file");
}
