import { Judgment, Observation, Trial, TrialRecord, UnredactedResults } from "@plumbline/contracts";
import { type Journal, type JournalFormat, openJournal, readJournal } from "@plumbline/io";
import { TokenTotals, unpricedIn } from "@plumbline/judge-client";
import * as z from "zod";

const TargetUsage = TokenTotals.extend({
  costUsd: z.number().optional(),
  unpricedReplies: z.number().optional(),
});

/** Observations are kept before they are judged, so a judge's failure never costs a target's answer. */
const Entry = z.discriminatedUnion("kind", [
  Trial.extend({
    kind: z.literal("observed"),
    observations: z.array(Observation),
    unredacted: UnredactedResults.optional(),
    skipped: z.array(z.object({ stepId: z.string(), reason: z.string() })),
    usage: TargetUsage.optional(),
  }),
  // What the scorers of the real text said, while the others have yet to answer.
  Trial.extend({ kind: z.literal("scored"), judgment: Judgment }),
  TrialRecord.partial({ observations: true }).extend({ kind: z.literal("judged") }),
  Trial.extend({ kind: z.literal("open"), problem: z.string() }),
]);
type Entry = z.infer<typeof Entry>;

const FORMAT: JournalFormat<Entry> = { name: "plumbline-trials", version: 1, entry: Entry };

/** What the target gave in a trial, as it is stored. */
export type Observed = Pick<TrialRecord, "observations" | "unredacted">;

/** A trial that could not run or be judged, and why. */
export type OpenTrial = Trial & { problem: string };

/** Every trial of a run so far, kept on disk as it happens. */
export class TrialLog {
  readonly targetUsage: z.infer<typeof TargetUsage>[] = [];
  readonly #observed = new Map<string, Trial & Observed>();
  readonly #soFar = new Map<string, Judgment>();
  readonly #judged = new Map<string, TrialRecord>();
  readonly #open = new Map<string, OpenTrial>();
  #journal: Journal<Entry> | undefined;

  private constructor(private readonly path: string) {}

  static async read(path: string): Promise<TrialLog> {
    const log = new TrialLog(path);
    for await (const entry of readJournal(path, FORMAT)) log.#apply(entry);
    return log;
  }

  append(entry: Entry): void {
    this.#journal ??= openJournal(this.path, FORMAT);
    this.#journal.append(entry);
    this.#apply(entry);
  }

  /** Takes over everything in another log, such as a shard's. */
  async absorb(path: string): Promise<void> {
    for await (const entry of readJournal(path, FORMAT)) this.append(entry);
  }

  observed(trial: Trial): Observed | undefined {
    return this.#observed.get(trialKey(trial));
  }

  /** Every trial that the target has answered, judged or not. */
  observedTrials(): (Trial & Observed)[] {
    return [...this.#observed.values()];
  }

  /** All that has been said of the trial's latest answer, which may be only a part of its judgment. */
  judgmentSoFar(trial: Trial): Judgment | undefined {
    return this.#soFar.get(trialKey(trial));
  }

  record(trial: Trial): TrialRecord | undefined {
    return this.#judged.get(trialKey(trial));
  }

  records(): TrialRecord[] {
    return [...this.#judged.values()];
  }

  openTrials(): OpenTrial[] {
    return [...this.#open.values()];
  }

  close(): void {
    this.#journal?.close();
    this.#journal = undefined;
  }

  #apply(entry: Entry): void {
    const key = trialKey(entry);
    if (entry.kind === "observed") {
      const { kind, skipped, usage, ...observed } = entry;
      this.#observed.set(key, observed);
      this.#soFar.delete(key);
      if (usage) this.targetUsage.push({ ...usage, unpricedReplies: unpricedIn(usage) });
    } else if (entry.kind === "scored") {
      this.#soFar.set(key, entry.judgment);
    } else if (entry.kind === "judged") {
      this.#soFar.set(key, entry.judgment);
      const { kind, observations, ...record } = entry;
      const observed = observations ? { observations } : this.#observed.get(key);
      this.#judged.set(key, { observations: [], ...observed, ...record });
      this.#open.delete(key);
    } else {
      const { kind, ...trial } = entry;
      this.#open.set(key, trial);
    }
  }
}

export function trialKey({ armId, caseId, index, probeId }: Trial & { probeId?: string }): string {
  return JSON.stringify([armId, caseId, index, probeId]);
}
