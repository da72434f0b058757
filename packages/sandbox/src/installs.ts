import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin, realPath } from "@plumbline/io";

/** Without the programs beside it, a standalone `codex` still answers, but can use no tool. */
const INSTALL_MARKS = ["lib", "codex-package.json"];
/** A package's dependencies may lie beside it. The project's own are provisioned instead. */
const NODE_PACKAGES = /^.*?\/node_modules(?=\/)/;

/**
 * What must be readable for an executable to work: at each link on the way to it, the install
 * prefix, or the file alone where the prefix also holds a person's own files.
 */
export function installOf(
  executable: string,
  { home, root }: { home: string; root: string },
): string[] {
  const prefix = dirname(dirname(executable));
  const isInstall =
    /^s?bin$/.test(basename(dirname(executable))) &&
    INSTALL_MARKS.some((mark) => existsSync(join(prefix, mark))) &&
    ![join(home, ".local"), root].some((personal) => isWithin(prefix, personal));
  const packages = isWithin(root, executable) ? undefined : NODE_PACKAGES.exec(executable)?.[0];
  const here = packages ?? (isInstall ? prefix : executable);
  if (!lstatSync(executable).isSymbolicLink()) return [here];
  const next = resolve(realPath(dirname(executable)), readlinkSync(executable));
  return [here, ...installOf(next, { home, root })];
}
