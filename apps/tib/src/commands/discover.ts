import { join } from "node:path";
import { formatCommand } from "@plumbline/display";
import { discoveryPage, discoveryScreen } from "@plumbline/reports/tib";
import { digest } from "@plumbline/tib-data";
import {
  type Definition,
  type DiscoverOptions,
  discoverDifferences,
  planDiscovery,
} from "@plumbline/tib-judge";
import type { Context, Ending } from "../handler.js";
import { type AskingFlags, askingOptions } from "../judge-flags.js";
import { withLabelling } from "../labelling.js";
import { sameCommand, sameWords } from "../same-command.js";

type Flags = AskingFlags & Omit<DiscoverOptions, "prompts" | "judge"> & { dryRun?: boolean };

export default async function discover(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const { prompts, dryRun, ...plain } = flags;
  const options: DiscoverOptions = { ...plain, ...(await askingOptions(flags)), signal };
  const end = (result: Parameters<typeof discoveryScreen>[0]): Ending => ({
    ...(json && { line: result }),
    ...discoveryScreen(result, flags.output, sameCommand()),
  });
  if (dryRun) return end(await planDiscovery(options));
  const writers = { page: discoveryPage, checkCommand: checkCommand(flags) };
  return withLabelling(json, async (listeners) =>
    end((await discoverDifferences({ ...options, ...listeners, ...writers })).result),
  );
}

/**
 * Spells the `tib check` of one condition, with the user's own corpus, groups and judge. It writes to
 * a folder of its own, so that the page with the other lines stays.
 */
function checkCommand({
  output,
  margin,
}: Flags): (condition: Definition, sample: number) => string {
  const [, ...shared] = sameWords("--output", "--margin", "--max-requests");
  return ({ inclusion, exclusion }, sample) => {
    const folder = join(output, `check-${digest([inclusion, exclusion]).slice(0, 6)}`);
    return formatCommand(
      ...["tib", "check", "--condition", inclusion],
      ...(exclusion ? ["--exclude", exclusion] : []),
      ...shared.filter((word) => word !== "--json"),
      ...(margin === undefined ? [] : ["--sample", String(sample)]),
      ...["--reuse", output, "--output", folder],
    );
  };
}
