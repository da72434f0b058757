import {
  type CheckOptions,
  type CheckResult,
  checkCorpus,
  type Preview,
  planCheck,
  previewCheck,
  type Refused,
} from "@plumbline/tib-judge";
import { pairConditions } from "../check/conditions.js";
import { withLabelling } from "../check/labelling.js";
import { checkPage } from "../check/page.js";
import {
  checkClosing,
  printAnswers,
  printCondition,
  printPlan,
  printPreview,
} from "../check/terminal.js";
import { ExitCode } from "../exit-code.js";
import { calibrationClosing, printConfusion } from "../judging/calibration-view.js";
import { type AskingFlags, askingOptions, gateOf } from "../judging/flags.js";
import { usageFacts } from "../judging/traffic.js";
import { printLine, terminal } from "../output.js";
import type { ConditionWord } from "../usage/analyst.js";
import type { Context } from "../usage/define.js";

type Flags = AskingFlags &
  Omit<CheckOptions, "conditions" | "calibration" | "prompts" | "judge"> & {
    conditionWords?: ConditionWord[];
    calibration?: string;
    dryRun?: boolean;
  };

export default async function check(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const { prompts, calibration: labels, preview, json, ...plain } = flags;
  const options: CheckOptions = {
    ...plain,
    conditions: pairConditions(flags.conditionWords),
    ...(await askingOptions(flags)),
    calibration: labels === undefined ? undefined : { labels, gate: gateOf(flags) },
    preview,
    signal,
  };
  const result = flags.dryRun
    ? await planCheck(options)
    : await withLabelling(flags, async (listeners) =>
        preview === undefined
          ? (await checkCorpus({ ...options, ...listeners, page: checkPage })).result
          : previewCheck({ ...options, ...listeners, preview }),
      );
  if (result === undefined) return ExitCode.failed;

  if (json) printLine(result);
  for (const note of result.notes) terminal.err.warning(note);
  if (result.status === "planned") printPlan(result);
  else printOutcome(result, flags);
  return result.status === "not-calibrated" ? ExitCode.failed : ExitCode.ok;
}

function printOutcome(result: CheckResult | Preview | Refused, { output, json }: Flags): void {
  if (result.calibration) {
    printConfusion(result.calibration);
    const { items, summary = "", ...verdict } = calibrationClosing(result.calibration, output);
    terminal.err.closing(
      result.status === "not-calibrated"
        ? {
            ...verdict,
            summary: [
              summary,
              " The sample was not labelled. Reword the condition, or use a stronger model.",
            ],
            items,
            facts: usageFacts(result.usage),
          }
        : { ...verdict, summary, facts: [] },
    );
  }
  if (result.status === "previewed") printPreview(result);
  if (result.status !== "checked") return;
  for (const condition of result.conditions) printCondition(result.by, condition);
  printAnswers(result, json ? terminal.err : terminal.out);
  terminal.err.closing(checkClosing(result, output));
}
