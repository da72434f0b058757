import type { LabelBook } from "./label-book.js";
import type { SampleItem } from "./sample.js";

/** One pass through the unlabelled outputs of a sample. */
export class Labelling {
  readonly #pending: SampleItem[];
  /** The level given to each item so far, or null for a skip. */
  readonly #answers: (number | null)[] = [];

  constructor(
    private readonly sample: readonly SampleItem[],
    private readonly book: LabelBook,
  ) {
    this.#pending = sample.filter(({ level }) => level === undefined);
  }

  /** Nothing, once every item has been labelled or skipped. */
  get current(): SampleItem | undefined {
    return this.#pending[this.#answers.length];
  }

  get progress(): { added: number; skipped: number; labelled: number; size: number } {
    const skipped = this.#answers.filter((answer) => answer === null).length;
    const added = this.#answers.length - skipped;
    const size = this.sample.length;
    return { added, skipped, labelled: size - this.#pending.length + added, size };
  }

  async label(level: number): Promise<void> {
    if (!this.current) return;
    await this.book.add([{ item: this.current, level }]);
    this.#answers.push(level);
  }

  /** A skipped item comes up again the next time. */
  skip(): void {
    if (this.current) this.#answers.push(null);
  }

  async undo(): Promise<"undone" | "nothing-to-undo" | "file-edited"> {
    const last = this.#answers.at(-1);
    if (last === undefined) return "nothing-to-undo";
    if (last !== null && !(await this.book.undo())) return "file-edited";
    this.#answers.pop();
    return "undone";
  }
}
