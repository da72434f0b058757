import { join, relative } from "node:path";
import { type Closing, excerpt, formatList } from "@plumbline/display";
import type { Shard } from "@plumbline/io";
import { holdsJudgeKey } from "@plumbline/judge-client";
import {
  agentEnvironment,
  openData,
  type RunOptions,
  type RunResult,
  runAgent,
  splitCommand,
} from "@plumbline/tib-data";
import { ExitCode, UsageError } from "../exit-code.js";
import { judgeNext, sameCommand } from "../next-step.js";
import { printLine, terminal, tibCommand, withProgress } from "../output.js";
import type { Context } from "../usage/define.js";

const MOST_NAMED = 12;

type Flags = Pick<
  RunOptions,
  "output" | "track" | "concurrency" | "complete" | "taskId" | "limit"
> & {
  data: string;
  command: string;
  timeout: number;
  keyEnv?: string;
  confine?: string[];
  network?: string[];
  env?: string[];
  shard?: Shard;
  json?: boolean;
};

export default async function run(flags: Flags, { signal }: Context): Promise<ExitCode> {
  if (!flags.confine && (flags.network || flags.env)) {
    throw new UsageError("--network and --env need --confine; without it the agent is not limited");
  }
  const command = splitCommand(flags.command);
  const data = await openData(flags.data);
  const result = await withProgress("Running", (onProgress) =>
    runAgent(data, {
      ...flags,
      command,
      ...environmentOf(flags),
      confine: flags.confine && {
        folders: flags.confine,
        network: flags.network,
        variables: flags.env,
      },
      onWithheld: tellWithheld,
      onHidden: tellHidden,
      timeoutSeconds: flags.timeout,
      signal,
      onProgress,
      onAttempt: flags.json ? undefined : printLine,
    }),
  );
  const { attempts, ...counts } = result;
  printLine(flags.json ? { ...counts, attempts } : counts);
  for (const cause of new Set(attempts.flatMap(({ blocked = [] }) => blocked)))
    terminal.err.warning(cause);
  terminal.err.closing(closingOf(result, flags));
  return counts.failed === 0 ? ExitCode.ok : ExitCode.failed;
}

function environmentOf({ keyEnv, env: passed }: Flags): Pick<RunOptions, "env" | "withheld"> {
  const judgeKeys = Object.keys(process.env).filter((name) =>
    holdsJudgeKey(name, process.env, { apiKeyEnv: keyEnv }),
  );
  const { env, withheld } = agentEnvironment(process.env, judgeKeys);
  if (passed?.some((name) => !Object.hasOwn(env, name))) {
    throw new UsageError(
      "--env takes the name of a variable that is set, and holds neither the judge's key nor the seed",
    );
  }
  return { env, withheld: Object.fromEntries(withheld.map((name) => [name, process.env[name]])) };
}

function tellWithheld(names: string[]): void {
  if (names.length > 0) terminal.err.paragraph(`Withheld from the agent: ${names.join(", ")}`);
}

function tellHidden(paths: string[]): void {
  const names = paths.map((path) => relative(".", path));
  if (names.length > 0)
    terminal.err.paragraph(`Hidden from the agent: ${formatList(names, MOST_NAMED)}`);
}

function closingOf({ completed, reused, failed, attempts }: RunResult, flags: Flags): Closing {
  return {
    tone: failed === 0 ? "good" : "bad",
    result: failed === 0 ? "DONE" : "FAILED",
    summary: `${completed} completed, ${reused} reused, ${failed} failed`,
    items: attempts.flatMap((one) =>
      one.status === "failed" ? `${one.task_id}: ${excerpt(one.error, 200)}` : [],
    ),
    facts: [
      ["Submissions", flags.output],
      [failed === 0 ? "Logs" : "Output and faults", join(flags.output, "logs")],
    ],
    next: failed > 0 ? sameCommand() : nextStep(flags),
  };
}

function nextStep({ data, output, shard }: Flags): string {
  if (shard === undefined) return judgeNext(data, output);
  return `${tibCommand("merge", "--data", data, "--output", "submissions", output)} OTHER_SHARDS`;
}
