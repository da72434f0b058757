import type { Arm, Trial } from "@plumbline/contracts";
import type { Arms, SuspectedCatch, TrialResult } from "@plumbline/eval-quality";
import { allFinished } from "@plumbline/helpers";
import type { PlannedTrial } from "./plan.js";

/** Runs a suspected catch's rounds until they settle it, or a trial gives no result. */
export async function confirmCatch(
  suspected: SuspectedCatch,
  arms: Arms<Arm>,
  run: (trial: PlannedTrial) => Promise<TrialResult | undefined>,
): Promise<void> {
  for (let round = suspected.nextRound; round; round = suspected.nextRound) {
    const pair = [
      { ...round.withDefect, arm: arms.withDefect, case: suspected.theCase },
      { ...round.without, arm: arms.without, case: suspected.theCase },
    ];
    const [withDefect, without] = await allFinished(
      controlGoesFirst(round.without) ? pair.toReversed().map(run).reverse() : pair.map(run),
    );
    if (!withDefect || !without) return;
    suspected.add({ withDefect, without });
  }
}

/**
 * The Thue–Morse sequence, which has no period. In a fixed order, a service with one bad server of
 * two would fail every trial of one arm and none of the other.
 */
function controlGoesFirst({ index }: Trial): boolean {
  return index.toString(2).replaceAll("0", "").length % 2 === 0;
}
