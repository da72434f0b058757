import type { Case } from "@plumbline/contracts";
import { groupBy, mapConcurrently } from "@plumbline/helpers";
import {
  clustersInOrder,
  labelledCases,
  type Run,
  type Sequence,
  sequencesOf,
} from "@plumbline/runs";
import { CASES_PER_SLOT, type Plan, type PlannedTrial, trialsOn } from "./plan.js";
import { runCase, type TrialRunner } from "./run-case.js";

/** Past this many clusters, looks grow this much apart, which costs at most that share of calls. */
const LOOKS_APART = 1 / 200;

/**
 * Runs the cases in a seeded order until every variant is decided, and gives the number that count
 * for each. They are counted in that order, since quick answers are no random few. It gives nothing
 * where a labelled case could not run. A resumed run will most likely stop where it did, so it starts
 * no case past those `earlierStops` before it has come to them.
 */
export async function runUntilDecided(
  run: Run,
  plan: Plan,
  runner: TrialRunner,
  earlierStops: number[],
): Promise<Record<string, number> | undefined> {
  const { planned = run.evaluation, manifest } = run;
  const clusters = clustersInOrder(planned, manifest.seed);
  // The run's own cases are redacted, and the plan's are those to send.
  const toSend = new Map(plan.cases.map((one) => [one.id, one]));
  const labelled = labelledCases(planned).flatMap(({ id }) => toSend.get(id) ?? []);
  // Their labels say how far the judge errs, which the test must know before it starts.
  const unseen = { ...runner, advance: (): void => {} };
  await mapConcurrently(labelled, runner.concurrency * CASES_PER_SLOT, (one) =>
    runCase(plan.arms, one, unseen),
  );
  if (!labelled.every((one) => trialsOn(plan.arms, one).every(runner.resultOf))) return undefined;

  const decisions = new Decisions(run, clusters);
  const order = clusters.flat();
  const underWay: Promise<void>[] = [];
  const startMore = (): void => {
    const { counted } = decisions;
    const ahead = counted + runner.concurrency * CASES_PER_SLOT;
    const end = Math.min(ahead, ...earlierStops.filter((stop) => stop > counted));
    for (const next of order
      .slice(counted + underWay.length, end)
      .flatMap(({ id }) => toSend.get(id) ?? [])) {
      const work = runCase(plan.arms, next, runner, decisions.needs);
      // A failure is thrown when its turn comes.
      work.catch(() => {});
      underWay.push(work);
    }
  };
  try {
    while (!decisions.isOver) {
      startMore();
      await underWay.shift();
      decisions.countNext();
    }
  } finally {
    await Promise.allSettled(underWay);
  }
  return decisions.stoppedAfter;
}

/** Takes the results case by case, and knows which variants are still undecided. */
class Decisions {
  readonly stoppedAfter: Record<string, number> = {};
  readonly #undecided: Map<string, Sequence[]>;
  /** In cases. */
  counted = 0;
  #clusters = 0;
  #inCluster = 0;
  #nextLook = 1;

  constructor(
    private readonly run: Run,
    private readonly clusters: Case[][],
  ) {
    this.#undecided = groupBy(sequencesOf(run), ({ variantId }) => variantId);
  }

  get isOver(): boolean {
    return this.#undecided.size === 0;
  }

  readonly needs = ({ variantId }: PlannedTrial): boolean =>
    variantId === undefined ? !this.isOver : this.#undecided.has(variantId);

  countNext(): void {
    const { variantTrials: log } = this.run;
    const cluster = this.clusters[this.#clusters] ?? [];
    this.counted += 1;
    if (++this.#inCluster < cluster.length || !log) return;
    this.#inCluster = 0;
    const isLast = ++this.#clusters === this.clusters.length;
    const looks = this.#clusters >= this.#nextLook;
    if (looks) this.#nextLook = this.#clusters + Math.floor(this.#clusters * LOOKS_APART);
    for (const [id, sequences] of this.#undecided) {
      for (const sequence of sequences) sequence.add(cluster, log);
      if (!isLast && !(looks && isSettled(sequences))) continue;
      this.#undecided.delete(id);
      this.stoppedAfter[id] = this.counted;
    }
  }
}

/** A variant that is beaten on one count, and leads on none, is not worth more calls. */
function isSettled(sequences: Sequence[]): boolean {
  const decisions = sequences.map((one) => one.decision());
  const isBeaten = decisions.includes("worse") && !decisions.includes("better");
  return isBeaten || !decisions.includes(undefined);
}
