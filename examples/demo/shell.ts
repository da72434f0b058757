import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createTerminal, formatCommand, type Printer, status, styled } from "@plumbline/display";

export const repositoryRoot: string = fileURLToPath(new URL("../..", import.meta.url));

export const out: Printer = createTerminal(process).out;

/** A proxy could not reach the stand-in. */
const NO_PROXY = `127.0.0.1,${process.env.no_proxy ?? process.env.NO_PROXY ?? ""}`;

/** A step did other than the demo expects of it. */
export class Surprise extends Error {}

export type Step = {
  folder: string;
  command: [program: "tea-evaluate" | "tib", ...args: string[]];
  /** Variables that are set for this command, and echoed with it. */
  env?: Record<string, string>;
  /** Default: 0 alone. */
  exitCodes?: number[];
  /** Shown in place of the command's own words, unless it fails. */
  summary?: string;
};

/** Echoes a command and runs it. The user sees what it prints for people; its JSON is returned. */
export async function run(step: Step): Promise<unknown> {
  const { folder, command, env = {}, exitCodes = [0], summary } = step;
  const [program, ...args] = command;
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value} `);
  out.line();
  out.line(styled("strong", `$ ${variables.join("")}${formatCommand(...command)}`));

  const main = `${repositoryRoot}apps/${program}/dist/main.js`;
  const child = spawn(process.execPath, [main, ...args, "--json"], {
    cwd: folder,
    env: { ...process.env, ...env, no_proxy: NO_PROXY },
    stdio: ["ignore", "pipe", summary ? "pipe" : process.stdout],
  });
  const [json, withheld, [exitCode]] = await Promise.all([
    child.stdout && text(child.stdout),
    child.stderr && text(child.stderr),
    once(child, "close"),
  ]);
  if (!exitCodes.includes(exitCode) || !json) {
    process.stdout.write(withheld ?? "");
    throw new Surprise(`${program} ${args[0]} ended with ${exitCode ?? child.signalCode}`);
  }
  if (summary) out.line(status("good", summary));
  return JSON.parse(json);
}

export function copyExample(name: string, folder: string): void {
  cpSync(join(repositoryRoot, "examples", name), folder, {
    recursive: true,
    filter: (path) => !["runs", "baseline"].includes(basename(path)),
  });
}

export function expectThat(holds: boolean, expectation: string): void {
  if (!holds) throw new Surprise(`it was expected that ${expectation}`);
}

export function say(words: string): void {
  out.line();
  out.paragraph(words);
}
