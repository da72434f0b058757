import { formatCount, plural, styled, type View } from "@plumbline/display";
import type { DiscoveryPlan, DiscoveryResult } from "@plumbline/tib-judge";
import { outputFacts, planScreen } from "../check/terminal.js";
import { answerLines } from "../check/wording.js";
import { type Screen, warnings } from "../screen.js";
import {
  caveatsOf,
  discoveryCaveats,
  discoveryVerdict,
  inReadingOrder,
  type Numbered,
  repeatsCaveat,
} from "./wording.js";

/** `next` is the command that follows a dry run. */
export function discoveryScreen(
  result: DiscoveryPlan | DiscoveryResult,
  output: string,
  next: string,
): Screen {
  if (result.status === "planned") return planScreen(result, next, planRemarks(result));
  return {
    details: warnings(result.notes),
    answer: inReadingOrder(result).map(conditionView),
    closing: {
      ...discoveryVerdict(result),
      items: discoveryCaveats(result),
      facts: outputFacts(result.usage, output),
    },
  };
}

function conditionView(condition: Numbered): View {
  const { number, inclusion, exclusion, check } = condition;
  return [
    "",
    styled("strong", `${number}. ${inclusion}`),
    ...(exclusion ? [styled("dim", `   Excluded: ${exclusion}`)] : []),
    ...[...answerLines(condition), ...caveatsOf(condition)].map((line) => `   ${line}`),
    styled("dim", `   ${check}`),
  ].map((line) => ({ line }));
}

function planRemarks({
  proposal_chars: size,
  condition_count: count,
  repeats,
}: DiscoveryPlan): string[] {
  return [
    size === null
      ? `The ${plural(count, "proposal")} of an earlier run will be used.`
      : `The proposing request has ${formatCount(size)} characters; --max-input-chars lowers that. The cost is for ${count} conditions, the most that it can give.`,
    ...(repeats > 0 ? [repeatsCaveat(repeats)] : []),
  ];
}
