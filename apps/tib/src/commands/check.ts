import { checkPage, checkScreen } from "@plumbline/reports/tib";
import { type CheckOptions, checkCorpus, planCheck, previewCheck } from "@plumbline/tib-judge";
import { type ConditionWord, pairConditions } from "../conditions.js";
import type { Context, Ending } from "../handler.js";
import { type AskingFlags, askingOptions, gateOf } from "../judge-flags.js";
import { withLabelling } from "../labelling.js";
import { sameCommand } from "../same-command.js";

type Flags = AskingFlags &
  Omit<CheckOptions, "conditions" | "calibration" | "prompts" | "judge"> & {
    conditionWords?: ConditionWord[];
    calibration?: string;
    dryRun?: boolean;
  };

export default async function check(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const { prompts, calibration: labels, ...plain } = flags;
  const { preview, dryRun, output } = flags;
  const options: CheckOptions = {
    ...plain,
    conditions: pairConditions(flags.conditionWords),
    ...(await askingOptions(flags)),
    calibration: labels === undefined ? undefined : { labels, gate: gateOf(flags) },
    signal,
  };
  const end = (result: Parameters<typeof checkScreen>[0]): Ending => ({
    ...(json && { line: result }),
    ...checkScreen(result, output, dryRun ? sameCommand() : sameCommand("--preview")),
    failed: result.status === "not-calibrated",
  });
  if (dryRun) return end(await planCheck(options));
  return withLabelling(json, async (listeners) =>
    preview === undefined
      ? end((await checkCorpus({ ...options, ...listeners, page: checkPage })).result)
      : end(await previewCheck({ ...options, ...listeners, preview })),
  );
}
