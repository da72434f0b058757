import { isAbsolute, relative, resolve, sep } from "node:path";
import { isFile } from "@plumbline/io";
import type { Entry } from "../entry.js";
import type { Project } from "../project.js";

/**
 * The file's path from the evaluation's folder. It is looked for there and then in the root, and may
 * lie outside the project, as secrets often do. Only the run reads it, so that no value is stored.
 */
export function findEnvFile(entry: Entry, { folder, root }: Project): string | undefined {
  const { text } = entry.value;
  const path = [folder, root].map((base) => resolve(base, text)).find((one) => isFile(one));
  if (path === undefined)
    return entry.report(`${text} does not exist, or is not a file`, "missing-file");
  return isAbsolute(text) ? text : relative(folder, path).replaceAll(sep, "/");
}
