import { type DiscoverOptions, discoverDifferences, planDiscovery } from "@plumbline/tib-judge";
import { withLabelling } from "../check/labelling.js";
import { checkCommand } from "../discover/check-command.js";
import { discoveryPage } from "../discover/page.js";
import { printDiscovery, printDiscoveryPlan } from "../discover/terminal.js";
import { ExitCode } from "../exit-code.js";
import { type AskingFlags, askingOptions } from "../judging/flags.js";
import { printLine, terminal } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = AskingFlags & Omit<DiscoverOptions, "prompts" | "judge"> & { dryRun?: boolean };

export default async function discover(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const { prompts, json, dryRun, ...plain } = flags;
  const options: DiscoverOptions = { ...plain, ...(await askingOptions(flags)), signal };
  const writers = { page: discoveryPage, checkCommand: checkCommand(flags) };
  const result = dryRun
    ? await planDiscovery(options)
    : await withLabelling(
        flags,
        async (listeners) =>
          (await discoverDifferences({ ...options, ...listeners, ...writers })).result,
      );
  if (result === undefined) return ExitCode.failed;

  if (json) printLine(result);
  for (const note of result.notes) terminal.err.warning(note);
  if (result.status === "planned") printDiscoveryPlan(result);
  else printDiscovery(result, flags);
  return ExitCode.ok;
}
