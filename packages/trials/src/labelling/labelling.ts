import type { Addition, LabelBook } from "./label-book.js";
import { type GivenLevel, givenLevel } from "./same-output.js";
import type { SampleItem } from "./sample.js";

/** A label, or without an `addition` a skip. */
type Step = { item: SampleItem; addition?: Addition };

type Undo = Awaited<ReturnType<LabelBook["undo"]>> | "nothing-to-undo";

/** One person's pass through the unlabelled outputs of a sample, while others may label it too. */
export class Labelling {
  readonly #steps: Step[] = [];
  /** How many of the steps can no longer be undone. */
  #settled = 0;
  #unlabelled: { asOf: object; items: SampleItem[] } | undefined;

  constructor(
    readonly sample: readonly SampleItem[],
    private readonly book: LabelBook,
  ) {}

  /** Nothing, once every item has been labelled or skipped. */
  get current(): SampleItem | undefined {
    const skipped = this.#skipped();
    return this.#pending().find((item) => !skipped.has(item));
  }

  get progress(): { added: number; skipped: number; labelled: number; size: number } {
    const [pending, skips] = [this.#pending(), this.#skipped()];
    const added = this.#steps.filter(({ addition }) => addition).length;
    const skipped = pending.filter((item) => skips.has(item)).length;
    const size = this.sample.length;
    return { added, skipped, labelled: size - pending.length, size };
  }

  get canUndo(): boolean {
    return this.#steps.length > this.#settled;
  }

  /** Gives the label that stands instead, where the file has another level for that output. */
  async label(level: number, item = this.current): Promise<GivenLevel | undefined> {
    if (!item) return undefined;
    // A request can arrive twice, and one undo must take back both.
    const isOwn = this.#steps.some((step) => step.item === item && step.addition);
    if (isOwn && this.#given(item)?.level === level) return undefined;
    const addition = await this.book.add([{ item, level }]);
    const [conflict] = addition.conflicts;
    if (!conflict) this.#steps.push({ item, addition });
    return conflict?.given;
  }

  /** A skipped item comes up again the next time. */
  skip(item = this.current): void {
    if (item && !this.#skipped().has(item)) this.#steps.push({ item });
  }

  async undo(): Promise<Undo> {
    const last = this.#steps.at(-1);
    if (!last) return "nothing-to-undo";
    if (!this.canUndo) return "judge-checked";
    const outcome = last.addition ? await this.book.undo(last.addition) : "undone";
    if (outcome === "undone") this.#steps.pop();
    return outcome;
  }

  /** For when the judge's answers to the labels so far are about to be seen. */
  endUndo(): void {
    this.#settled = this.#steps.length;
  }

  #skipped(): Set<SampleItem> {
    return new Set(this.#steps.flatMap(({ item, addition }) => (addition ? [] : item)));
  }

  /** The file decides, so another's label counts, and one that an editor wrote over comes up again. */
  #pending(): SampleItem[] {
    const asOf = this.book.loaded;
    if (this.#unlabelled?.asOf !== asOf) {
      const isOpen = (item: SampleItem): boolean =>
        item.level === undefined && !this.#given(item)?.drawnFrom;
      this.#unlabelled = { asOf, items: this.sample.filter(isOpen) };
    }
    return this.#unlabelled.items;
  }

  #given(item: SampleItem): GivenLevel | undefined {
    const { criteria } = this.book.loaded.evaluation;
    const criterion = criteria.find(({ key }) => key === item.criterion.key);
    return criterion && givenLevel(criterion, item);
  }
}
