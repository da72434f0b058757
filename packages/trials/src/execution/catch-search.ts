import type { Arm, Case } from "@plumbline/contracts";
import {
  type Arms,
  type CatchRules,
  endOfSearch,
  type ResultOf,
  replaySearch,
  type SuspectedCatch,
  suspectedIn,
  type TrialResult,
} from "@plumbline/eval-quality";
import { allFinished, mapConcurrently } from "@plumbline/helpers";
import { confirmCatch } from "./confirm.js";
import type { Execution } from "./executor.js";
import { CASES_PER_SLOT, type PlannedArm, type PlannedTrial, trialsOn } from "./plan.js";

export type SearchOptions = {
  rules: CatchRules;
  arms: Arms<Arm>;
  concurrency: number;
  resultOf: ResultOf;
  run(trial: PlannedTrial, isNeeded: () => boolean): Promise<Execution>;
  /** Settles once the case's planned trials without the defect have ended. */
  controlOf(theCase: Case): Promise<unknown>;
};

/**
 * Runs a defect's cases and confirms their suspected catches, up to the first that holds. Several
 * are under way at once, each with a rank: its place in the order that `replaySearch` reads them.
 */
export class CatchSearch {
  readonly #suspected = new Map<number, SuspectedCatch>();
  readonly #confirming = new Map<number, Promise<unknown>>();
  #lastRank = Infinity;
  /** Until a suspicion proves false the first is likely the catch, so the later cases wait for it. */
  #seemsSteady = true;

  constructor(private readonly options: SearchOptions) {}

  /** Takes the cases in the evaluation's order. */
  async run(cases: readonly Case[], planned: PlannedArm): Promise<void> {
    const { rules, resultOf, concurrency } = this.options;
    // A resumed run calls nothing past the catch that it already has.
    const end = endOfSearch(replaySearch(rules, resultOf));
    if (end?.passedBefore) this.#lastRank = cases.indexOf(end.theCase);

    const limit = concurrency * CASES_PER_SLOT;
    let rank = 0;
    const found = await mapConcurrently(cases, limit, (one) => this.#try(one, planned, rank++));
    const unlikely = found.filter((one) => one !== undefined).filter((one) => !one.passedBefore);
    await mapConcurrently(unlikely, limit, (one) => this.#confirm(one, rank++));
  }

  async #try(
    theCase: Case,
    planned: PlannedArm,
    rank: number,
  ): Promise<SuspectedCatch | undefined> {
    const { rules, resultOf, controlOf } = this.options;
    if (rank > this.#lastRank) return undefined;
    await allFinished(trialsOn([planned], theCase).map((trial) => this.#runInTurn(trial, rank)));
    await controlOf(theCase);
    const suspected = suspectedIn(rules, theCase, resultOf);
    if (suspected?.passedBefore) await this.#confirm(suspected, rank);
    return suspected;
  }

  async #confirm(suspected: SuspectedCatch, rank: number): Promise<void> {
    if (rank > this.#lastRank) return;
    this.#suspected.set(rank, suspected);
    const run = (trial: PlannedTrial): Promise<TrialResult | undefined> =>
      this.#runInTurn(trial, rank);
    const confirming = confirmCatch(suspected, this.options.arms, run).finally(() => {
      this.#confirming.delete(rank);
      if (!suspected.isConfirmed) this.#seemsSteady = false;
      if (suspected.isConfirmed || suspected.isOutage) this.#findEnd();
    });
    this.#confirming.set(rank, confirming);
    await confirming;
  }

  #findEnd(): void {
    const ranked = [...this.#suspected].sort(([a], [b]) => a - b);
    const end = endOfSearch(ranked.map(([, one]) => one));
    const [rank = Infinity] = ranked.find(([, one]) => one === end) ?? [];
    this.#lastRank = Math.min(this.#lastRank, rank);
  }

  async #runInTurn(trial: PlannedTrial, rank: number): Promise<TrialResult | undefined> {
    const isNeeded = (): boolean => rank <= this.#lastRank;
    while (isNeeded()) {
      const execution = await this.options.run(trial, () => isNeeded() && !this.#awaited(rank));
      if (execution.status === "judged") return this.options.resultOf(trial);
      if (execution.status === "open") break;
      await this.#awaited(rank);
    }
    return undefined;
  }

  #awaited(rank: number): Promise<unknown> | undefined {
    if (!this.#seemsSteady) return undefined;
    return [...this.#confirming].find(([other]) => other < rank)?.[1];
  }
}
