import { tempFolder } from "@plumbline/test-support";
import { createJudgeClient, type JudgeClient, type JudgeClientOptions } from "../index.js";

/** A client whose CLI is a shell script. */
export function standIn(
  agent: "claude" | "codex",
  script: string,
  { env, ...options }: JudgeClientOptions = {},
): JudgeClient {
  const directory = tempFolder({ cli: `#!/bin/sh\n${script}` });
  return createJudgeClient({
    agent,
    agentCommand: "./cli",
    directory,
    env: { PATH: process.env.PATH, HOME: directory, ...env },
    ...options,
  });
}

export function printing(...lines: object[]): string {
  return `cat <<'END'\n${lines.map((line) => JSON.stringify(line)).join("\n")}\nEND`;
}

/** Takes any reply as it is. */
export const anyText = {
  system: "S",
  user: "U",
  read: (value: string) => ({ ok: true as const, value }),
};
