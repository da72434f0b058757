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
  z.object({ labels: z.array(z.tuple([z.string(), z.enum(STATES), z.string()])) }),
  z.object({ failed: z.array(z.string()), reason: z.string(), cause: z.enum(CAUSES) }),
]);
type Entry = z.infer<typeof Entry>;

const FILE = "label-store.jsonl";
const FORMAT: JournalFormat<Entry> = { name: "plumbline-tib-labels", version: 1, entry: Entry };

/** Paid labels and failed attempts, each under the digest of its annotator, definition and text. */
export class LabelStore {
  readonly #path: string;
  readonly #readings = new Map<string, Reading>();
  readonly #failures = new Map<string, Failure>();
  #journal: Journal<Entry> | undefined;

  private constructor(path: string) {
    this.#path = path;
  }

  /** Writes nothing. With `fresh`, what the folders hold is passed over. */
  static async open(
    folder: string,
    { fresh = false, reuse }: { fresh?: boolean; reuse?: string },
  ): Promise<LabelStore> {
    const store = new LabelStore(join(folder, FILE));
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

  reading(key: string): Reading | undefined {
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

  addReadings(labels: StoredLabel[]): void {
    this.#append({ labels });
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
      for (const [key, state, quote] of entry.labels) this.#readings.set(key, { state, quote });
    } else {
      const { failed, ...failure } = entry;
      for (const key of failed) this.#failures.set(key, failure);
    }
  }
}
