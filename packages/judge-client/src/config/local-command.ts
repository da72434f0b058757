import { hash } from "node:crypto";
import { basename, delimiter, resolve } from "node:path";
import { contentOf, fileAt, importsOf } from "@plumbline/io";

export type LocalCommand = { command: string; args: string[]; scriptDigests: string[] };

/**
 * Makes a command and the files that it names (`python judge.py`) absolute, so that it can run in
 * an empty folder, and digests the scripts and their local imports, so that editing one invalidates
 * the stored answers.
 */
export function resolveCommand(
  name: string,
  args: readonly string[],
  directory: string,
  env: NodeJS.ProcessEnv,
): LocalCommand {
  const command = locate(name, directory, env);
  const files = args.map((arg) => (/[./]/.test(arg) ? fileAt(directory, arg) : undefined));
  const isScript = contentOf(command)?.toString("latin1", 0, 2) === "#!";
  const scripts = [...(isScript ? [command] : []), ...files.filter((file) => file !== undefined)];
  const contents = [
    ...scripts.flatMap((file) => contentOf(file) ?? []),
    ...scripts.flatMap((file) => [...importsOf(file).values()]),
  ];
  return {
    command,
    args: args.map((arg, index) => files[index] ?? arg),
    scriptDigests: contents.map((bytes) => hash("sha256", bytes)),
  };
}

function locate(name: string, directory: string, env: NodeJS.ProcessEnv): string {
  if (basename(name) !== name) return resolve(directory, name);
  const folders = [...(env.PATH?.split(delimiter) ?? []), directory];
  return folders.map((folder) => fileAt(folder, name)).find(Boolean) ?? name;
}
