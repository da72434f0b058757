import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  InputError,
  type Journal,
  type JournalFormat,
  openJournal,
  readJournal,
} from "@plumbline/io";
import { STATES, type State } from "@plumbline/tib-data";
import * as z from "zod";

/** The annotator's reading of one text under one definition. `quote` is the sentence that it cited. */
export type Reading = { state: State; quote: string };

const CAUSES = ["unknown", "batch", "text"] as const;

/** The cause is `text` where it failed alone, and `batch` where any text of its request may be. */
export type Failure = { reason: string; cause: (typeof CAUSES)[number] };

export type StoredLabel = [key: string, state: State, quote: string];

const Entry = z.union([
  z.object({
    labels: z.array(z.tuple([z.string(), z.enum(STATES), z.string()])),
    model: z.string().optional(),
  }),
  /** The key of a judge whose earlier entries no longer count. */
  z.object({ retired: z.string() }),
  z.object({ failed: z.array(z.string()), reason: z.string(), cause: z.enum(CAUSES) }),
]);
type Entry = z.infer<typeof Entry>;

const FILE = "label-store.jsonl";
const FORMAT: JournalFormat<Entry> = { name: "plumbline-tib-labels", version: 1, entry: Entry };

/** One judge's paid labels and failed attempts, each under the digest of annotator, definition and text. */
export class LabelStore {
  readonly #path: string;
  readonly #judgeKey: string;
  readonly #readings = new Map<string, Reading & { model?: string }>();
  readonly #failures = new Map<string, Failure>();
  #journal: Journal<Entry> | undefined;

  private constructor(path: string, judgeKey: string) {
    this.#path = path;
    this.#judgeKey = judgeKey;
  }

  /** Writes nothing. With `fresh`, what the folders hold is passed over. */
  static async open(
    folder: string,
    judgeKey: string,
    { fresh = false, reuse }: { fresh?: boolean; reuse?: string },
  ): Promise<LabelStore> {
    const store = new LabelStore(join(folder, FILE), judgeKey);
    const others = reuse === undefined ? [] : [join(reuse, FILE)];
    if (!others.every((path) => existsSync(path))) {
      const message =
        "holds no paid labels; give --reuse the --output of an earlier check or discover";
      throw new InputError({ file: reuse ?? "", message });
    }
    for (const path of [...others, store.#path]) {
      for await (const entry of readJournal(path, FORMAT)) if (!fresh) store.#take(entry);
    }
    return store;
  }

  /** `model` is the one that the service said it ran. */
  reading(key: string): (Reading & { model?: string }) | undefined {
    return this.#readings.get(key);
  }

  failure(key: string): Failure | undefined {
    return this.#failures.get(key);
  }

  /** Called before any request, so that nothing is paid for that could not be kept. */
  ensureWritable(): Journal<Entry> {
    this.#journal ??= openJournal(this.#path, FORMAT);
    return this.#journal;
  }

  /** Later runs too pass over what this judge has said so far. */
  forget(): void {
    this.#append({ retired: this.#judgeKey });
  }

  addReadings(labels: StoredLabel[], model: string | undefined): void {
    this.#append({ labels, model });
  }

  addFailure(keys: string[], failure: Failure): void {
    this.#append({ failed: keys, ...failure });
  }

  close(): void {
    this.#journal?.close();
  }

  #append(entry: Entry): void {
    this.ensureWritable().append(entry);
    this.#take(entry);
  }

  #take(entry: Entry): void {
    if ("labels" in entry) {
      const { labels, model } = entry;
      for (const [key, state, quote] of labels) this.#readings.set(key, { state, quote, model });
    } else if ("failed" in entry) {
      const { failed, ...failure } = entry;
      for (const key of failed) this.#failures.set(key, failure);
    } else if (entry.retired === this.#judgeKey) {
      this.#readings.clear();
      this.#failures.clear();
    }
  }
}
