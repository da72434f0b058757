import { closeSync, existsSync, openSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { bodyOf, type CallInputs, type CommandTarget, type TargetCall } from "@plumbline/contracts";
import { errorMessage, isWithin, runProcessForBytes } from "@plumbline/io";
import { removeTree } from "@plumbline/sandbox";
import type { Route } from "../authorize.js";
import { TargetError } from "../errors.js";
import { textOf, textsOf } from "../plan/text.js";
import { couldNotRun, observedExitCode } from "../process/ending.js";
import type { Site } from "../process/stage.js";
import { rejectIfOutage } from "../skill/outage.js";
import { usageOnStderr } from "../usage.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Decoded, decode } from "./decode.js";
import type { Reply } from "./reply.js";

/** A file that the target is to write. Without `content`, it has not. */
type Artifact = { id: string; path: string; content: Decoded | undefined };

export async function callCommand(
  { target, subcommandPath }: Extract<Route, { kind: "cli" }>,
  { inputs, stdinText }: TargetCall,
  { site, preflight, signal }: { site: Site; preflight?: boolean; signal: AbortSignal },
): Promise<Reply> {
  const { program, timeoutMs, maxOutputBytes } = target;
  const args = [...subcommandPath, ...argumentsOf(inputs)];
  const bound = Object.entries(inputs.environment ?? {}).map(([key, value]) => [
    key,
    textOf(value),
  ]);
  const skillAgent = target.skillRunner ? agentOf([...program.args, ...args]) : undefined;
  const launch = await site.launcher.plan(
    { program, skillAgent, args, env: Object.fromEntries(bound) },
    site.workspace,
  );
  const input = openAsFile(stdinText ?? stdinOf(inputs), site.workspace);
  const start = performance.now();
  const {
    stdout: printed,
    stderr: logged,
    ...ending
  } = await runProcessForBytes({
    ...launch.command,
    input,
    timeoutMs,
    maxOutputBytes,
    signal,
  }).finally(() => closeSync(input));
  const elapsedMs = performance.now() - start;

  // An invalid byte in a log does no harm.
  const stderr = logged.toString();
  const end = launch.targetEnd(ending, stderr);
  const exitCode = observedExitCode(end);
  if (target.skillRunner) rejectIfOutage(stderr);
  if (exitCode === undefined || (!preflight && target.infrastructureExitCodes.includes(exitCode))) {
    throw couldNotRun("the target", end, stderr);
  }
  const stdout = decode(printed);
  const files = await readArtifacts(target, site.workspace);
  return {
    exitCode,
    stdout: bodyOf(stdout.text),
    stderr: bodyOf(stderr),
    artifacts: Object.fromEntries(
      files.map(({ id, content }) => [id, content ? bodyOf(content.text) : { kind: "absent" }]),
    ),
    output: stdout.text,
    usage: usageOnStderr(stderr),
    durationMs: Math.round(launch.targetDurationMs?.() ?? elapsedMs),
    unreadable: unreadableOf(stdout, files),
  };
}

function unreadableOf(stdout: Decoded, files: Artifact[]): Reply["unreadable"] {
  const streams = ["stdout", "output"].map(
    (name) => [name, "the target's output", stdout] as const,
  );
  const artifacts = files.map(
    ({ id, path, content }) => [`artifact/${id}`, `the artifact ${path}`, content] as const,
  );
  const reasons = [...streams, ...artifacts].flatMap(([channel, subject, content]) =>
    content?.problem
      ? [[channel, `${subject} ${content.problem}; have the target write UTF-8`]]
      : [],
  );
  return reasons.length > 0 ? Object.fromEntries(reasons) : undefined;
}

function argumentsOf({ option, argument }: CallInputs): string[] {
  const options = Object.entries(option ?? {}).flatMap(([key, value]) => {
    if (typeof value === "boolean") return value ? [`--${key}`] : [];
    return textsOf(value).flatMap((text) => [`--${key}`, text]);
  });
  return [...options, ...Object.values(argument ?? {}).flatMap(textsOf)];
}

function stdinOf({ stdin }: CallInputs): string {
  if (!stdin) return "";
  const [only, ...others] = Object.values(stdin);
  return typeof only === "string" && others.length === 0 ? only : JSON.stringify(stdin);
}

/** Node's own pipes are sockets, and a target that opens `/dev/stdin` fails on one. */
function openAsFile(text: string, workspace: Workspace): number {
  const path = join(workspace.folder, "stdin");
  // On ext4, rewriting a file in place makes it wait for the disk.
  removeTree(path);
  writeFileSync(path, text);
  return openSync(path, "r");
}

/** The command that the skill runner will start, which a sandbox must be able to read. */
function agentOf(args: string[]): string {
  const words = args.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const after = (flag: string): string | undefined =>
    words.findLast((_, index) => words[index - 1] === flag);
  return after("--agent-cmd") ?? after("--agent") ?? "";
}

async function readArtifacts(target: CommandTarget, workspace: Workspace): Promise<Artifact[]> {
  const read = async ([id, path]: [string, string]): Promise<Artifact> => {
    try {
      const file = join(workspace.cwd, path);
      return { id, path, content: await readArtifact(file, workspace, target.maxOutputBytes) };
    } catch (error) {
      throw new TargetError(`the artifact ${path} cannot be read: ${errorMessage(error)}`);
    }
  };
  return Promise.all(Object.entries(target.artifacts).map(read));
}

async function readArtifact(
  path: string,
  { files }: Workspace,
  maxBytes: number,
): Promise<Decoded | undefined> {
  if (!existsSync(path)) return undefined;
  // We read with the user's rights, so a link could fetch what the target itself may not see.
  if (!isWithin(files, realpathSync(path))) throw new Error("it is a link out of the workspace");
  const stats = statSync(path);
  if (!stats.isFile()) return undefined;
  if (stats.size > maxBytes) throw new Error(`it holds more than ${maxBytes} bytes`);
  return decode(await readFile(path));
}
