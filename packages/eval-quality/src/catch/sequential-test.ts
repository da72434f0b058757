import * as z from "zod";
import { Rounds } from "../reason.js";

/** The most often that a harmless change may be caught, over all its cases and expectations. */
const FALSE_CATCH_RATE = 0.05;
/**
 * What a trial multiplies the evidence by, as it goes the way that a defect would have it or not.
 * The two sum to 2, so where both arms fail at one rate, whatever it is, a round multiplies the
 * evidence by at most 1 on average. It then ever reaches x in at most 1 of x tests (Ville's inequality).
 */
const FOR = 1.7;
const AGAINST = 0.3;
/** Three rounds in which the arms do alike, or one in which only the control fails, come below this. */
const GIVE_UP_BELOW = 0.15;
/** A control that passed before and then fails this often in a row is no longer the same target. */
const OUTAGE_ROUNDS = 20;

export const MAX_ROUNDS = 40;

/** An expectation that failed with a defect, and what the confirming trials made of that. */
export const Suspect = Rounds.extend({
  status: z.enum([
    "confirmed",
    /** The two arms did not differ by more than chance would have them. */
    "chance",
    /** It mostly fails without the defect too. */
    "control-fails",
    /** It passed without the defect at first, and then no more. */
    "outage",
    /** Trials are missing or unscored, or another expectation of the case was confirmed first. */
    "unfinished",
  ]),
});
export type Suspect = z.infer<typeof Suspect>;

/** How one expectation did in one trial. */
export type Outcome = "pass" | "fail" | "unknown";

/** The rounds that confirm a catch where every trial fails with the defect, and none without. */
export function fewestRounds(candidates: number): number {
  return Math.ceil(Math.log(candidates / FALSE_CATCH_RATE) / Math.log(FOR * FOR));
}

/**
 * Tests whether one expectation fails more often with a defect than without it, in rounds of one
 * fresh trial on each arm. The trials that raised the suspicion are no evidence: they were picked
 * for how they came out. They only bear on when to give up, which cannot make a false catch.
 */
export class SequentialTest {
  rounds = 0;
  failedWithDefect = 0;
  failedWithout = 0;
  #evidence = 1;
  #prospect: number;
  #controlFailuresInARow = 0;

  /**
   * @param candidates How many expectations of how many cases might have been suspected.
   * @param controlDeficit How many more of the planned trials without the defect failed than passed.
   */
  constructor(
    private readonly candidates: number,
    private readonly controlDeficit: number,
  ) {
    this.#prospect = 0.5 ** Math.max(0, controlDeficit);
  }

  get passedBefore(): boolean {
    return this.controlDeficit <= 0;
  }

  get status(): Suspect["status"] {
    if (this.#evidence >= this.candidates / FALSE_CATCH_RATE) return "confirmed";
    if (this.passedBefore && this.#controlFailuresInARow >= OUTAGE_ROUNDS) return "outage";
    if (this.#prospect >= GIVE_UP_BELOW && this.rounds < MAX_ROUNDS) return "unfinished";
    const passedWithout = this.rounds - this.failedWithout;
    return this.controlDeficit + this.failedWithout > passedWithout ? "control-fails" : "chance";
  }

  add(withDefect: Outcome, without: Outcome): void {
    this.rounds += 1;
    this.failedWithDefect += Number(withDefect === "fail");
    this.failedWithout += Number(without === "fail");
    this.#controlFailuresInARow = without === "fail" ? this.#controlFailuresInARow + 1 : 0;
    if (withDefect === "unknown" || without === "unknown") return;

    const factor = (withDefect === "fail" ? FOR : AGAINST) * (without === "pass" ? FOR : AGAINST);
    this.#evidence *= factor;
    // Giving up during an outage would call a real defect missed.
    const mayBeOutage = this.passedBefore && withDefect === "fail" && without === "fail";
    if (!mayBeOutage) this.#prospect *= factor;
  }
}
