import { join } from "node:path";
import { formatCount, plural, styled } from "@plumbline/display";
import type { DiscoveryPlan, DiscoveryResult } from "@plumbline/tib-judge";
import { printPlan } from "../check/terminal.js";
import { answerLines } from "../check/wording.js";
import { usageFacts } from "../judging/traffic.js";
import { terminal } from "../output.js";
import {
  caveatsOf,
  discoveryCaveats,
  discoveryVerdict,
  inReadingOrder,
  repeatsCaveat,
} from "./wording.js";

/** The conditions are the answer, so they go to stdout unless the JSON does. */
export function printDiscovery(
  result: DiscoveryResult,
  { output, json }: { output: string; json?: boolean },
): void {
  const printer = json ? terminal.err : terminal.out;
  for (const condition of inReadingOrder(result)) {
    const { number, inclusion, exclusion, check } = condition;
    printer.line();
    printer.line(styled("strong", `${number}. ${inclusion}`));
    if (exclusion) printer.line(styled("dim", `   Excluded: ${exclusion}`));
    for (const line of [...answerLines(condition), ...caveatsOf(condition)]) {
      printer.line(`   ${line}`);
    }
    printer.line(styled("dim", `   ${check}`));
  }
  terminal.err.closing({
    ...discoveryVerdict(result),
    items: discoveryCaveats(result),
    facts: [
      ...usageFacts(result.usage),
      ["Report", join(output, "report.html")],
      ["Labels", join(output, "labels.csv")],
    ],
  });
}

export function printDiscoveryPlan(plan: DiscoveryPlan): void {
  const { proposal_chars: size, condition_count: count, repeats } = plan;
  printPlan(plan, [
    size === null
      ? `The ${plural(count, "proposal")} of an earlier run will be used.`
      : `The proposing request has ${formatCount(size)} characters; --max-input-chars lowers that. The cost is for ${count} conditions, the most that it can give.`,
    ...(repeats > 0 ? [repeatsCaveat(repeats)] : []),
  ]);
}
