import type { Criterion } from "@plumbline/contracts";
import { isSameRubric } from "../calibration/since-calibration.js";
import { type LabelBook, RubricChangedError, type SavedLabels } from "./label-book.js";
import { type GivenLevel, givenLevel } from "./same-output.js";
import type { SampleItem } from "./sample.js";

/** A label, or without `saved` a skip. It names its item by ID, which outlasts a change of rubric. */
type Step = { id: string; saved?: SavedLabels };

type Undo = Awaited<ReturnType<LabelBook["undo"]>> | "nothing-to-undo" | "still-labelled";

/** Draws the same sample under these criteria. */
type Redraw = (criteria: Criterion[]) => SampleItem[] | Promise<SampleItem[]>;

/** One person's pass through the unlabelled outputs of a sample, while others may label it too. */
export class Labelling {
  readonly #steps: Step[] = [];
  /** How many of the steps can no longer be undone. */
  #settled = 0;
  #unlabelled: { asOf: object; items: SampleItem[] } | undefined;
  #sample: readonly SampleItem[];
  #shown: { of: SampleItem; item: SampleItem } | undefined;

  /** Without `redraw`, no label is saved once a rubric has changed. */
  constructor(
    sample: readonly SampleItem[],
    private readonly book: LabelBook,
    private readonly redraw?: Redraw,
  ) {
    this.#sample = sample;
  }

  get sample(): readonly SampleItem[] {
    return this.#sample;
  }

  /** The current item as a person may see it. */
  get shown(): SampleItem | undefined {
    const { current } = this;
    if (this.#shown?.of !== current)
      this.#shown = current && { of: current, item: this.book.shown(current) };
    return this.#shown?.item;
  }

  /** Nothing, once every item has been labelled or skipped. */
  get current(): SampleItem | undefined {
    const skipped = this.#skipped();
    return this.#pending().find((item) => !skipped.has(item.id));
  }

  get progress(): { added: number; skipped: number; labelled: number; size: number } {
    const [pending, skips] = [this.#pending(), this.#skipped()];
    const added = this.#steps.filter(({ saved }) => saved).length;
    const skipped = pending.filter((item) => skips.has(item.id)).length;
    const size = this.sample.length;
    return { added, skipped, labelled: size - pending.length, size };
  }

  get canUndo(): boolean {
    return this.#steps.length > this.#settled;
  }

  /** Gives the label that stands instead, where the file has another level for that output. */
  async label(
    level: number,
    item = this.current,
  ): Promise<GivenLevel | "rubric-changed" | undefined> {
    if (!item) return undefined;
    // A request can arrive twice, and one undo must take back both.
    const isOwn = this.#steps.some((step) => step.id === item.id && step.saved);
    if (isOwn && this.#given(item)?.level === level) return undefined;
    try {
      const saved = await this.book.add([{ item, level }]);
      const [conflict] = saved.conflicts;
      if (!conflict) this.#steps.push({ id: item.id, saved });
      return conflict?.given;
    } catch (error) {
      if (!(error instanceof RubricChangedError)) throw error;
      await this.followRubrics();
      return "rubric-changed";
    }
  }

  /** Puts the same outputs under the rubrics as the book last read them. True if one had changed. */
  async followRubrics(): Promise<boolean> {
    const shown = [...new Set(this.#sample.map(({ unfilled }) => unfilled))];
    const today = shown.flatMap(({ key }) => this.#criterion(key) ?? []);
    const isSame = shown.every((one) => today.some((now) => isSameRubric(one, now)));
    if (isSame || !this.redraw) return !isSame;
    // One that was labelled in this pass must come up again after an undo.
    const open = new Set(this.#sample.flatMap(({ id, level }) => (level === undefined ? id : [])));
    const drawn = await this.redraw(today);
    this.#sample = drawn.map((item) => (open.has(item.id) ? { ...item, level: undefined } : item));
    this.#unlabelled = undefined;
    return true;
  }

  /** A skipped item comes up again the next time. */
  skip(item = this.current): void {
    if (item && !this.#skipped().has(item.id)) this.#steps.push({ id: item.id });
  }

  async undo(): Promise<Undo> {
    const last = this.#steps.at(-1);
    if (!last) return "nothing-to-undo";
    if (!this.canUndo) return "calibrated";
    const outcome = last.saved ? await this.book.undo(last.saved) : "undone";
    if (outcome !== "undone") return outcome;
    this.#steps.pop();
    return !last.saved || this.#pending().some(({ id }) => id === last.id)
      ? "undone"
      : "still-labelled";
  }

  /** For when the judge's answers to the labels so far are about to be seen. */
  endUndo(): void {
    this.#settled = this.#steps.length;
  }

  #skipped(): Set<string> {
    return new Set(this.#steps.flatMap(({ id, saved }) => (saved ? [] : id)));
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
    const criterion = this.#criterion(item.criterion.key);
    return criterion && givenLevel(criterion, item);
  }

  #criterion(key: string): Criterion | undefined {
    return this.book.loaded.evaluation.criteria.find((one) => one.key === key);
  }
}
