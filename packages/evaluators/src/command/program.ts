import { resolve } from "node:path";
import { truncate } from "@plumbline/display";
import { createRedactor, describeEnd, runProcess, secretsIn, withScratch } from "@plumbline/io";
import { agentEnvironmentKeys, type Reading } from "@plumbline/judge-client";
import { EvaluatorError, type EvaluatorOptions } from "../evaluator.js";

const STDERR_TAIL_LENGTH = 400;

/** Where an evaluator's programs lie, and what they are given. */
export type Home = {
  folder: string;
  env: NodeJS.ProcessEnv;
  environmentKeys: string[];
  signal?: AbortSignal;
  redact(text: string): string;
};

export type Program = { command: string; args: string[]; timeoutMs: number; input?: string };

/** Runs one of the evaluator's programs in an empty folder, and reads the JSON that it prints. */
export async function askProgram<T>(
  home: Home,
  program: Program,
  read: (printed: unknown) => Reading<T>,
): Promise<T> {
  const { folder, environmentKeys, signal, redact } = home;
  const env = Object.fromEntries(
    agentEnvironmentKeys({ agent: "custom", environmentKeys }).map((key) => [key, home.env[key]]),
  );
  const command = resolve(folder, program.command);
  const ended = await withScratch((cwd) => runProcess({ ...program, command, cwd, env, signal }));
  const failure = (what: string): EvaluatorError =>
    new EvaluatorError(redact(`${program.command} ${what}`), {
      stdout: redact(ended.stdout),
      stderr: redact(ended.stderr),
    });

  if (ended.status !== "exited" || ended.exitCode !== 0) {
    const lastWords = redact(ended.stderr).trim().slice(-STDERR_TAIL_LENGTH);
    throw failure(describeEnd(ended) + (lastWords && `: ${lastWords}`));
  }
  let printed: unknown;
  try {
    printed = JSON.parse(ended.stdout);
  } catch {
    const start = truncate(JSON.stringify(redact(ended.stdout)));
    throw failure(`must print one JSON object and log only to stderr; it printed ${start}`);
  }
  const reading = read(printed);
  if (!reading.ok) throw failure(`gave an unusable answer: ${reading.problem}`);
  return reading.value;
}

/** What a program prints is stored with the run, and may echo a key that it was given. */
export function homeOf(
  folder: string,
  environmentKeys: string[],
  { env, signal }: EvaluatorOptions,
): Home {
  const secrets = environmentKeys.flatMap((name) => secretsIn(name, env[name] ?? ""));
  return { folder, env, environmentKeys, signal, redact: createRedactor(secrets).text };
}
