import {
  badge,
  type Column,
  formatCount,
  type Html,
  html,
  status,
  type Tone,
  table,
  type View,
} from "@plumbline/display";

/** A result in a word or two, such as `failed`. */
export type Label = { tone: Tone; status: string };

/** Written once, and laid out for the terminal, the page and the Markdown summary. */
export type Table = { title: string; columns: Column[]; rows: (string | Label)[][] };

const WORST_FIRST: Tone[] = ["bad", "warn", "neutral", "good"];

export function worstFirst<T>(items: readonly T[], toneOf: (item: T) => Tone): T[] {
  return WORST_FIRST.flatMap((tone) => items.filter((item) => toneOf(item) === tone));
}

/** A table without rows shows nothing. */
export function tableView({ columns, rows }: Table, most = 20): View {
  const cells = rows
    .slice(0, most)
    .map((row) => row.map((one) => (typeof one === "string" ? one : status(one.tone, one.status))));
  const left = rows.length - most;
  return [
    rows.length > 0 && { table: [columns, cells] },
    left > 0 && { paragraph: `and ${formatCount(left)} more` },
  ];
}

export function tableHtml({ columns, rows }: Table, most = 200): Html {
  const cells = rows
    .slice(0, most)
    .map((row) => row.map((one) => (typeof one === "string" ? one : badge(one.tone, one.status))));
  const left = rows.length - most;
  return html`${rows.length > 0 && table(columns, cells)}${
    left > 0 && html`<p class="muted">And ${formatCount(left)} more.</p>`
  }`;
}

/** Tables after an empty line each. */
export function spaced(...tables: Table[]): View {
  return tables.map((one) => one.rows.length > 0 && [{ line: "" }, tableView(one)]);
}
