import type { Criterion } from "@plumbline/contracts";
import { styled, type View } from "@plumbline/display";
import {
  AFTER_UNDO,
  describeSaving,
  type ItemToLabel as Item,
  isOneKey,
  type Kept,
  type Part,
  partsToLabel,
  workedExamples,
} from "./label-words.js";

/** A whole terminal window. */
export type Screen = {
  size(): { rows: number; columns: number };
  /** The lines of a view, wrapped to the window and made harmless. */
  render(view: View): string[];
  draw(lines: readonly string[]): void;
  /** Each key's name, such as `s`, `1` or `pagedown`, and `resize` when the window changes. */
  keys: AsyncIterable<string>;
};

/** What the view needs of a `Labelling`, which saves the labels. */
type Labels = {
  shown: Item | undefined;
  progress: { skipped: number; labelled: number; size: number };
  label(level: number): Promise<Kept | "rubric-changed" | undefined>;
  skip(): void;
  undo(): Promise<keyof typeof AFTER_UNDO>;
};

const QUIT = ["q", "ctrl-c", "ctrl-d"];

/** Shows one output at a time under its rubric, until the person quits. */
export class LabelView {
  #top = 0;
  #room = 1;
  /** The digits so far, on a scale whose levels take more than one key. */
  #typed = "";
  #message = "";
  #laidOut: { item: Item; columns: number; lines: string[] } | undefined;

  constructor(
    private readonly labelling: Labels,
    private readonly screen: Screen,
  ) {}

  async run(): Promise<void> {
    this.#draw();
    for await (const key of this.screen.keys) {
      if (QUIT.includes(key)) return;
      const shown = this.labelling.shown;
      await this.#press(key);
      if (this.labelling.shown !== shown) [this.#top, this.#typed] = [0, ""];
      this.#draw();
    }
  }

  async #press(key: string): Promise<void> {
    const page = Math.max(1, this.#room - 1);
    const moves = {
      down: 1,
      j: 1,
      up: -1,
      k: -1,
      space: page,
      pagedown: page,
      b: -page,
      pageup: -page,
    };
    const move = new Map(Object.entries({ ...moves, home: -Infinity, end: Infinity })).get(key);
    if (move !== undefined) this.#top += move;
    else if (key === "u") this.#message = AFTER_UNDO[await this.labelling.undo()];
    else if (key === "s") {
      this.labelling.skip();
      this.#message = "Skipped.";
    } else await this.#type(key);
  }

  async #type(key: string): Promise<void> {
    const criterion = this.labelling.shown?.criterion;
    if (!criterion) return;
    if (key === "backspace") this.#typed = this.#typed.slice(0, -1);
    if (/^[\d-]$/.test(key)) this.#typed += key;
    if (this.#typed === "" || !(isOneKey(criterion) || key === "return")) return;
    const level = criterion.levels.find((one) => String(one.level) === this.#typed)?.level;
    this.#message =
      level === undefined
        ? `${this.#typed} is no level.`
        : describeSaving(criterion, level, await this.labelling.label(level));
    this.#typed = "";
  }

  #draw(): void {
    const { screen, labelling } = this;
    const { shown: item, progress } = labelling;
    const { rows } = screen.size();
    const rubric = item ? screen.render(rubricView(item.criterion)) : [];
    // In a small window the rubric scrolls with the output, or nothing of that would show.
    const isPinned = rubric.length <= rows / 2;
    const body = item
      ? [...this.#linesOf(item), ...(isPinned ? [] : rubric)]
      : screen.render({ heading: "That was the last output of the sample." });
    const skipped = progress.skipped > 0 ? `, ${progress.skipped} skipped` : "";
    const count = `${progress.labelled} of ${progress.size} labelled${skipped}`;
    const head = screen.render({
      paragraph: [styled("strong", count), "  ", styled("neutral", this.#message)],
    });
    const foot = [
      ...(isPinned ? rubric : []),
      ...screen.render(keysView(item?.criterion, this.#typed)),
    ];

    this.#room = Math.max(1, rows - head.length - foot.length - 1);
    this.#top = Math.max(0, Math.min(this.#top, body.length - this.#room));
    const visible = body.slice(this.#top, this.#top + this.#room);
    const below = body.length - this.#top - visible.length;
    const more = below > 0 ? `↓ ${below} more lines (space)` : "";
    const gap = Array<string>(this.#room - visible.length).fill("");
    const hint = screen.render({ line: styled("warn", more) });
    screen.draw([...head, ...visible, ...gap, ...hint, ...foot]);
  }

  /** Kept between keys, since wrapping a long output is slow. */
  #linesOf(item: Item): string[] {
    const { columns } = this.screen.size();
    if (this.#laidOut?.item !== item || this.#laidOut.columns !== columns)
      this.#laidOut = { item, columns, lines: this.screen.render(itemView(item)) };
    return this.#laidOut.lines;
  }
}

/** The output comes first, since the guidance and the examples are the same on every screen. */
function itemView(item: Item): View {
  const { guidance } = item.criterion;
  const examples = workedExamples(item).flatMap(({ title, parts }) =>
    parts.map(([name, text]): Part => [`${title}: ${name}`, text]),
  );
  const parts = [...partsToLabel(item), ...(guidance ? [["Guidance", guidance]] : []), ...examples];
  // A table breaks even a word that is wider than the window.
  return parts.map(
    ([heading = "", text = ""]): View => [
      { heading },
      { table: [[""], [[text.trim() ? text : styled("dim", "(empty)")]]] },
    ],
  );
}

function rubricView({ question, levels, penalties }: Criterion): View {
  const anchors = levels.map(({ level, anchor }) => [styled("neutral", level), anchor]);
  return [
    { table: [[""], [[styled("strong", question)]]] },
    { table: [[{ title: "", align: "right" }, ""], anchors] },
    { list: penalties.map(({ name, description }) => `Penalize ${name}: ${description}`) },
  ];
}

function keysView(criterion: Criterion | undefined, typed: string): View {
  const levels = criterion?.levels.map(({ level }) => level).join(" ");
  const answer = criterion && isOneKey(criterion) ? `${levels} label` : `level: ${typed}_ Enter`;
  const keys = [...(criterion ? [answer, "s skip", "↑ ↓ scroll"] : []), "u undo", "q quit"];
  return [{ line: "" }, { paragraph: styled("dim", keys.join("   ")) }];
}
