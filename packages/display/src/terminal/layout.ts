import { sumBy } from "@plumbline/helpers";
import { plural } from "../format.js";
import type { Tone } from "../tone.js";
import { status, styled, type Text, toSpans } from "./text.js";
import { type Line, lineWidth, spaces, wrap, wrapHard } from "./wrap.js";

/** A heading, or a heading with its alignment. Numbers belong on the right. */
export type Column = string | { title: string; align: "right" };

/** What a terminal, `table` and `markdownTable` all lay out alike. */
export type Table = [columns: Column[], rows: string[][]];

/** Labelled values, such as the report's path and the tokens used. */
export type Facts = readonly (readonly [label: string, value: Text])[];

/** How every command ends: the result, the few items that matter, and what to do next. */
export type Closing = {
  tone: Tone;
  /** The verdict in a word or two, such as `PASS`. */
  result: string;
  summary?: Text;
  /** Most important first. Only the first five are printed. */
  items?: readonly Text[];
  facts?: Facts;
  /** A command, never wrapped, so that it can be pasted. */
  next?: string;
};

const GAP = 2;
const MOST_ITEMS = 5;

/** Columns of numbers. */
export function numeric(...titles: string[]): Column[] {
  return titles.map((title) => ({ title, align: "right" }));
}

/** Text after a prefix, with later lines indented to match. */
export function hanging(prefix: Text, text: Text, width: number): Line[] {
  const lead = toSpans(prefix);
  const indent = lineWidth(lead);
  // Plain text goes on below its first line only for what is quoted as it is, such as a traceback.
  const [first = "", ...quoted] = typeof text === "string" ? text.split("\n") : [text];
  return [...wrap(toSpans(first), width - indent), ...quoted.map((line) => toSpans(line))].map(
    (line, row) =>
      row === 0 ? [...lead, ...line] : [spaces(line.length > 0 ? indent : 0), ...line],
  );
}

export function listLines(items: readonly Text[], width: number, limit = items.length): Line[] {
  const lines = items.slice(0, limit).flatMap((item) => hanging("  - ", item, width));
  if (items.length <= limit) return lines;
  return [
    ...lines,
    toSpans(styled("dim", `  and ${plural(items.length - limit, "more", "more")}`)),
  ];
}

export function factLines(facts: Facts, width: number): Line[] {
  const labelWidth = Math.max(...facts.map(([label]) => label.length));
  return facts.flatMap(([label, value]) =>
    hanging(styled("dim", label.padEnd(labelWidth + GAP)), value, width),
  );
}

export function closingLines(closing: Closing, width: number): Line[] {
  const { tone, result, summary, items = [], facts = [], next } = closing;
  const verdict = styled("strong", status(tone, result));
  const blocks = [
    [
      ...wrap(toSpans(summary === undefined ? verdict : [verdict, "  ", summary]), width),
      ...listLines(items, width, MOST_ITEMS),
    ],
    factLines(facts, width),
    next ? [toSpans([styled("dim", "Next: "), styled("strong", next)])] : [],
  ];
  return blocks.flatMap((block) => (block.length > 0 ? [[], ...block] : []));
}

/** Narrow columns keep their width; the wide ones share what is left. */
function fitWidths(natural: readonly number[], room: number): number[] {
  const total = (cap: number): number => sumBy(natural, (w) => Math.min(w, cap));
  let cap = room;
  while (cap > 4 && total(cap) > room) cap -= 1;
  return natural.map((width) => Math.min(width, Math.max(cap, 4)));
}

export function tableLines(
  columns: readonly Column[],
  rows: readonly (readonly Text[])[],
  width: number,
): Line[] {
  const titles = columns.map((column) => (typeof column === "string" ? column : column.title));
  const body = titles.some(Boolean) ? [titles.map((title) => styled("dim", title)), ...rows] : rows;
  const cells = body.map((row) => columns.map((_, column) => toSpans(row[column] ?? "")));
  const natural = columns.map((_, column) =>
    cells
      .flatMap((row) => wrap(row[column] ?? [], width))
      .reduce((widest, line) => Math.max(widest, lineWidth(line)), 1),
  );
  const widths = fitWidths(natural, width - GAP * (columns.length - 1));

  const pad = (line: Line, column: number): Line => {
    const slack = (widths[column] ?? 0) - lineWidth(line);
    return typeof columns[column] === "string"
      ? [...line, spaces(slack + GAP)]
      : [spaces(slack), ...line, spaces(GAP)];
  };
  return cells.flatMap((row) => {
    const wrapped = row.map((cell, column) => wrapHard(cell, widths[column] ?? 0));
    return Array.from({ length: Math.max(...wrapped.map((lines) => lines.length)) }, (_, depth) => {
      const line = wrapped.flatMap((lines, column) => pad(lines[depth] ?? [], column));
      return line.slice(0, line.findLastIndex(({ text }) => text.trim() !== "") + 1);
    });
  });
}
