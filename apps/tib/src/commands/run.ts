import { relative } from "node:path";
import { formatList } from "@plumbline/display";
import { holdsJudgeKey } from "@plumbline/judge-client";
import { runScreen } from "@plumbline/reports/tib";
import {
  agentEnvironment,
  openData,
  type RunOptions,
  runAgent,
  splitCommand,
} from "@plumbline/tib-data";
import { type Context, type Ending, UsageError } from "../handler.js";
import { printLine, terminal, withProgress } from "../output.js";
import { sameCommand } from "../same-command.js";

const MOST_NAMED = 12;

type Flags = Omit<RunOptions, "command" | "confine" | "env"> & {
  data: string;
  command: string;
  timeout: number;
  keyEnv?: string;
  confine?: string[];
  network?: string[];
  env?: string[];
};

export default async function run(flags: Flags, { signal, json }: Context): Promise<Ending> {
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
      onWithheld: (names) => tellNames("Withheld from the agent", names, Infinity),
      onHidden: (paths) => tellNames("Hidden from the agent", paths.map(fromHere), MOST_NAMED),
      timeoutSeconds: flags.timeout,
      signal,
      onProgress,
      onAttempt: json ? undefined : printLine,
    }),
  );
  const { attempts, ...counts } = result;
  const line = json ? { ...counts, attempts } : counts;
  return { line, ...runScreen(result, flags, sameCommand()), failed: counts.failed > 0 };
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

const fromHere = (path: string): string => relative(".", path);

function tellNames(title: string, names: string[], most: number): void {
  if (names.length > 0) terminal.err.paragraph(`${title}: ${formatList(names, most)}`);
}
