import {
  type Evaluation,
  type Judgment,
  type Trial,
  type TrialRecord,
  trialOf,
  type Usage,
} from "@plumbline/contracts";
import type { TrialResult } from "@plumbline/eval-quality";
import {
  InputError,
  type Journal,
  journalReader,
  type LineSpan,
  openJournal,
  readJournalAt,
} from "@plumbline/io";
import { unpricedIn } from "@plumbline/judge-client";
import { altered } from "../format/format.js";
import {
  assessorOf,
  type Choices,
  type Observed,
  recordFrom,
  SUMMARIES,
  storeEntry,
  type TrialDetails,
  type TrialEntry,
  type TrialSummary,
  trialKey,
} from "../format/trial-entries.js";
import { RunFile, type RunFolder } from "./run-folder.js";

/** A trial's lines are asked for several times in a row, and then no more. */
const LINES_KEPT = 64;
/** Reading an answer back for its judge is slow, so those this early in the journal wait in memory. */
const BYTES_WAITING = 16_000_000;

const NOT_COMPARED: ReadonlyMap<string, never> = new Map<string, never>();

/** A trial that could not run or be judged, and why. */
export type OpenTrial = Trial & { problem: string };

/** A trial's result, and where the rest of it lies in the journal. */
type Slot = {
  trial: Trial;
  /** The latest answer, and the latest judgment of that. */
  observed?: LineSpan;
  scored?: LineSpan;
  choices?: Map<string, Choices[string]>;
  judged?: { result: TrialResult; answer?: LineSpan; judgment: LineSpan };
};

/** A run's trials. Memory holds their results; transcripts and judgments are read when asked for. */
export class StoredTrials {
  readonly targetUsage: Usage[] = [];
  readonly #slots = new Map<string, Slot>();
  readonly #open = new Map<string, OpenTrial>();
  protected readonly recent = new Map<number, TrialDetails>();

  protected constructor(
    private readonly folder: RunFolder,
    protected readonly path: string,
    protected readonly readAt = journalReader(path, folder.reader.trialDetails),
  ) {}

  static read(folder: RunFolder): Promise<StoredTrials> {
    return new StoredTrials(folder, folder.path(RunFile.trials)).scan();
  }

  result(trial: Trial): TrialResult | undefined {
    return this.#slots.get(trialKey(trial))?.judged?.result;
  }

  results(): TrialResult[] {
    return [...this.#slots.values()].flatMap(({ judged }) => judged?.result ?? []);
  }

  /** By preference, how a further variant's answer fared against the first's. */
  compared(trial: Trial): ReadonlyMap<string, Choices[string]> {
    return this.#slots.get(trialKey(trial))?.choices ?? NOT_COMPARED;
  }

  openTrials(): OpenTrial[] {
    return [...this.#open.values()];
  }

  /** The target's latest answer, judged or not. */
  observed(trial: Trial): Observed | undefined {
    const { transcript, checked, redacted } = this.#details(
      this.#slots.get(trialKey(trial))?.observed,
    );
    return transcript && { transcript, checked, redacted };
  }

  /** Every trial that the target has answered. */
  observedTrials(): Trial[] {
    return [...this.#slots.values()].flatMap(({ trial, observed }) => (observed ? trial : []));
  }

  /** All that has been said of the trial's latest answer, which may be only a part of its judgment. */
  judgmentSoFar(trial: Trial): Judgment | undefined {
    return this.#details(this.#slots.get(trialKey(trial))?.scored).judgment;
  }

  /** The whole of a trial that has a result. */
  record(trial: Trial): TrialRecord {
    const { answer, judgment } = this.#slots.get(trialKey(trial))?.judged ?? {};
    const record = recordFrom(trial, this.#details(answer), this.#details(judgment));
    if (record) return record;
    const message = `holds no transcript of the case ${trial.caseId}`;
    throw new InputError({ file: this.path, message });
  }

  protected async scan(): Promise<this> {
    const { folder, path } = this;
    for await (const { entry, span } of folder.reader.trials(path, () => folder.readEvaluation()))
      this.apply(entry, span);
    return this;
  }

  protected apply(summary: TrialSummary, span: LineSpan): void {
    const key = trialKey(summary);
    if (summary.kind === "open") {
      this.#open.set(key, { ...trialOf(summary), problem: summary.problem });
      return;
    }
    const slot = this.#slots.get(key) ?? { trial: trialOf(summary) };
    this.#slots.set(key, slot);
    if (summary.kind === "compared") {
      slot.choices = new Map([...(slot.choices ?? []), ...Object.entries(summary.choices)]);
      this.#open.delete(key);
      return;
    }
    slot.scored = summary.kind === "observed" ? undefined : span;
    if (summary.kind === "observed") {
      const { usage } = summary;
      slot.observed = span;
      if (usage) this.targetUsage.push({ ...usage, unpricedReplies: unpricedIn(usage) });
    } else if (summary.kind === "judged") {
      slot.judged = { result: summary.result, answer: slot.observed, judgment: span };
      this.#open.delete(key);
    }
  }

  protected keep([offset]: LineSpan, details: TrialDetails): TrialDetails {
    const [oldest = 0] = this.recent.keys();
    if (this.recent.size >= LINES_KEPT) this.recent.delete(oldest);
    this.recent.set(offset, details);
    return details;
  }

  #details(span: LineSpan | undefined): TrialDetails {
    if (!span) return {};
    const kept = this.recent.get(span[0]);
    if (kept) return kept;
    const details = this.readAt(span);
    if (!details) throw new InputError(altered(this.path));
    return this.keep(span, details);
  }
}

/** The trials of a run that is under way, kept on disk as they happen. */
export class TrialLog extends StoredTrials {
  readonly #assess: (record: TrialRecord) => TrialResult;
  readonly #waiting = new Map<string, Observed>();
  #journal: Journal<object> | undefined;

  private constructor(folder: RunFolder, path: string, evaluation: Evaluation) {
    super(folder, path, (span) => readJournalAt(path, folder.reader.trialDetails, span));
    this.#assess = assessorOf(evaluation);
  }

  /** Results quote the evaluation, so give it redacted. */
  static open(
    folder: RunFolder,
    evaluation: Evaluation,
    name: string = RunFile.trials,
  ): Promise<TrialLog> {
    return new TrialLog(folder, folder.path(name), evaluation).scan();
  }

  /** A judged trial is assessed here, once. Scoring and resuming use that stored result. */
  append(entry: TrialEntry): void {
    const summary = entry.kind === "judged" ? { ...entry, result: this.#resultOf(entry) } : entry;
    this.#journal ??= openJournal<object>(this.path, SUMMARIES);
    const span = this.#journal.append(storeEntry(summary));
    this.keep(span, entry);
    this.apply(summary, span);
    this.#waiting.delete(trialKey(entry));
    if (entry.kind === "observed" && span[0] < BYTES_WAITING) {
      const { transcript, checked, redacted } = entry;
      this.#waiting.set(trialKey(entry), { transcript, checked, redacted });
    }
  }

  override observed(trial: Trial): Observed | undefined {
    return this.#waiting.get(trialKey(trial)) ?? super.observed(trial);
  }

  close(): void {
    this.#journal?.close();
    this.#journal = undefined;
    // From now on a trial reads the same as in a run that is opened later.
    this.recent.clear();
    this.#waiting.clear();
  }

  #resultOf(entry: TrialEntry): TrialResult {
    const record = recordFrom(entry, this.observed(entry), entry);
    if (!record) throw new Error(`the case ${entry.caseId} was judged without an answer`);
    return this.#assess(record);
  }
}
