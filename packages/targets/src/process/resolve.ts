import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isWithin } from "@plumbline/io";
import { createResolver, isExecutable, type Resolver } from "@plumbline/sandbox";
import { asTargetError, TargetError } from "../errors.js";
import { isProvisioned, pathIn, type Snapshot } from "../workspace/snapshot.js";

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|php|sh|jar)$/;

/** How to start a program so that it gets the interpreter that it would get in the user's shell. */
export type Resolved = ReturnType<Resolver["needs"]> & {
  /** As a path on the host, even where the workspace holds its own copy. */
  executable: string;
  isInWorkspace: boolean;
};

export async function resolveProgram(
  { command, args }: { command: string; args: readonly string[] },
  snapshot: Snapshot,
  env: NodeJS.ProcessEnv,
): Promise<Resolved> {
  const copyOf = (path: string): string | undefined =>
    isWithin(snapshot.original, path) && !isProvisioned(snapshot, path)
      ? pathIn(snapshot.folder, snapshot, path)
      : undefined;
  const { follow, needs } = createResolver(snapshot.root, env, copyOf);
  const executable = await follow(command, args).catch(asTargetError);
  if (!executable) throw new TargetError(notFound(command));
  requireScript(args, snapshot.root, copyOf);
  await follow("node").catch(asTargetError);
  const copy = copyOf(executable);
  const isInWorkspace = copy ? isExecutable(copy) : isWithin(snapshot.original, executable);
  return { executable, isInWorkspace, ...needs() };
}

/** An interpreter exits 1 for a script that is not there, which would pass for behaviour. */
function requireScript(
  args: readonly string[],
  root: string,
  copyOf: (path: string) => string | undefined,
): void {
  const script = args.find((word) => !word.startsWith("-")) ?? "";
  const copy = SCRIPT.test(script) && copyOf(resolve(root, script));
  if (!copy || existsSync(copy) || !existsSync(resolve(root, script))) return;
  throw new TargetError(
    `${script} is not in the workspace, which leaves out what git ignores or has not committed, ` +
      "and the evaluation's own files; in evaluation.yaml, list its folder under include",
  );
}

function notFound(command: string): string {
  return basename(command) === command
    ? `${command} is not on PATH; write ./${command} for a file of the project`
    : `${command} is not an executable file in the workspace; check that it exists, that it ` +
        "may be executed (chmod +x), and that it is committed or not ignored by git";
}
