import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const repositoryRoot: string = fileURLToPath(new URL("../../..", import.meta.url));

/** A test must never bill a developer's own judge, nor be led past its `HOME` to their logins. */
const DEVELOPERS_OWN = /^(JUDGE|CLAUDE|CODEX|HF|HUGGING_FACE)_/;

export type ProgramOptions = {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Stands in for a full disk: a write that takes any file past this size fails. */
  maxFileBytes?: number;
};
export type ProgramResult = { exitCode: number | null; stdout: string; stderr: string };
/** Await it for the result, or signal `child` to interrupt the program. */
export type RunningProgram = Promise<ProgramResult> & { child: ChildProcess };

function nodeCommand({ maxFileBytes }: ProgramOptions): [string, ...string[]] {
  if (maxFileBytes === undefined) return [process.execPath];
  const limited = `ulimit -f ${Math.ceil(maxFileBytes / 512)}; exec "$@"`;
  // A full disk fails the write, and sends no signal.
  const ignoreSignal = 'data:text/javascript,process.on("SIGXFSZ",()=>{})';
  return ["/bin/sh", "-c", limited, "sh", process.execPath, "--import", ignoreSignal];
}

function start(name: string, args: string[], options: ProgramOptions): RunningProgram {
  const inherited = Object.entries(process.env).filter(([key]) => !DEVELOPERS_OWN.test(key));
  const [command, ...flags] = nodeCommand(options);
  const child = spawn(command, [...flags, `${repositoryRoot}apps/${name}/dist/main.js`, ...args], {
    cwd: options.cwd,
    env: { ...Object.fromEntries(inherited), ...options.env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(options.input);
  const result = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr]) => ({ exitCode: child.exitCode, stdout, stderr }),
  );
  return Object.assign(result, { child });
}

/** Runs the built `tea-evaluate`. */
export function teaEvaluate(args: string[], options: ProgramOptions = {}): RunningProgram {
  return start("tea-evaluate", args, options);
}

/** Starts the built `tea-evaluate view --no-open`, and gives its address once it listens. */
export async function teaView(
  args: string[] = [],
  options: ProgramOptions = {},
): Promise<{ url: string; program: RunningProgram }> {
  const program = teaEvaluate(["view", "--no-open", ...args], options);
  return { url: await addressOf(program), program };
}

/** The address that a `view` prints. Call it before awaiting anything else. */
export function addressOf(program: RunningProgram): Promise<string> {
  return new Promise((resolve, reject) => {
    for (const stream of [program.child.stdout, program.child.stderr]) {
      stream?.on("data", (chunk) => {
        const url = /^tea-evaluate view: listening at (\S+)$/m.exec(String(chunk))?.[1];
        if (url) resolve(url);
      });
    }
    program.then(({ stdout, stderr }) => reject(new Error(stdout + stderr)), reject);
  });
}

/** Runs the built `tib`. */
export function tib(args: string[], options: ProgramOptions = {}): RunningProgram {
  return start("tib", args, options);
}
