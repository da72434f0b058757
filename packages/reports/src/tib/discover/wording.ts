import { formatCount, plural } from "@plumbline/display";
import type { DiscoveryResult } from "@plumbline/tib-judge";
import { labelCaveats, modelsCaveat, ungroupedCaveat, withinCaveats } from "../check/caveats.js";
import { isClear, type Verdict, withinDoubt } from "../check/wording.js";

/** A condition with its number as shown, and its index among the model's proposals. */
export type Numbered = DiscoveryResult["conditions"][number] & {
  number: number;
  at: number;
  isClear: boolean;
};

/** The clear differences first, and then the larger before the smaller. */
export function inReadingOrder({ conditions }: DiscoveryResult): Numbered[] {
  const size = ({ difference }: Pick<Numbered, "difference">): number =>
    Math.abs(difference?.estimate ?? 0);
  return conditions
    .map((one, at) => ({ ...one, at, isClear: one.comparisons.some(isClear) }))
    .sort((a, b) => Number(b.isClear) - Number(a.isClear) || size(b) - size(a))
    .map((one, place) => ({ ...one, number: place + 1 }));
}

/** In quotes, since a name such as `before 2025-03-01` would run into the sentence. */
export function groupNames({ values }: DiscoveryResult): string[] {
  return values.map((value) => `"${value}"`);
}

export function discoveryVerdict(result: DiscoveryResult): Verdict & { summary: string } {
  const [first, second] = groupNames(result);
  const tried = result.conditions.length;
  const found = inReadingOrder(result).filter((one) => one.isClear).length;
  if (tried === 0) {
    const summary =
      "The model proposed no condition, so nothing was measured. That does not show that the groups are alike. Try another --seed or a stronger model.";
    return { tone: "warn", result: "NOTHING PROPOSED", summary };
  }
  const among = `Of ${plural(tried, "condition")} tried,`;
  if (found === 0) {
    const summary = `${among} none clearly differs between ${first} and ${second}. The intervals say how large a difference may have been missed, and the groups may differ in ways that were not proposed.`;
    return { tone: "neutral", result: "NO CLEAR DIFFERENCE", summary };
  }
  const differences = plural(found, "difference").toUpperCase();
  const summary = `${among} ${found} ${found === 1 ? "differs" : "differ"} between ${first} and ${second} by more than chance.`;
  const doubted = result.conditions.flatMap(({ comparisons }) => comparisons.filter(withinDoubt));
  const column = doubted[0]?.within?.column;
  if (column === undefined) return { tone: "neutral", result: differences, summary };
  return {
    tone: "warn",
    result: `${differences}, BUT ${doubted.length} REVERSED OR NOT CLEAR WITHIN ${column.toUpperCase()}`,
    summary,
  };
}

export function caveatsOf(condition: Numbered): string[] {
  const caveats = [...condition.comparisons.flatMap(withinCaveats), ...labelCaveats(condition)];
  return caveats.filter((caveat) => caveat !== false);
}

export function discoveryCaveats(result: DiscoveryResult): string[] {
  const { conditions, proposer, repeats, ungrouped } = result;
  const tried = conditions.length;
  return [
    modelsCaveat(result),
    tried > 0 &&
      `This is the model's reading, on texts other than the ${formatCount(proposer.read)} that it proposed from. To test it on labels of yours, add --calibration to a tib check line.`,
    tried > 1 && `The intervals are widened to hold for all ${tried} conditions together.`,
    repeats > 0 && repeatsCaveat(repeats),
    proposer.dropped > 0 &&
      `${plural(proposer.dropped, "further proposal was", "further proposals were")} empty, repeated or past the tenth, and not tried.`,
    ungrouped > 0 && ungroupedCaveat(result),
  ].filter((caveat) => caveat !== false);
}

export function repeatsCaveat(repeats: number): string {
  return `Each text counts once, which leaves out ${plural(repeats, "repeat")}. tib check counts every document.`;
}
