import {
  type Closing,
  type Column,
  closingLines,
  type Facts,
  factLines,
  hanging,
  listLines,
  tableLines,
} from "./layout.js";
import { paint, status, styled, type Text, toSpans } from "./text.js";
import type { Line } from "./wrap.js";

/** One call of a `Printer`, as data. */
type Block =
  | { line: Text }
  | { paragraph: Text; indent?: number }
  | { heading: Text }
  | { warning: Text }
  | { list: readonly Text[]; limit?: number }
  | { facts: Facts }
  | { table: Readonly<Parameters<Printer["table"]>> }
  | { closing: Closing };

/**
 * What a library returns for a program to print. `false`, `null` and `undefined` print nothing.
 *
 * @example
 * terminal.out.show([{ heading: "Cases" }, failed.length > 0 && { list: failed, limit: 5 }]);
 */
export type View = Block | false | null | undefined | readonly View[];

/** Prints to one stream. Every string it is given is neutralized first. */
export type Printer = {
  /** Never wrapped: for lines that scripts match or people copy. With no text, an empty line. */
  line(text?: Text): void;
  paragraph(text: Text, indent?: number): void;
  /** In bold, after an empty line. */
  heading(text: Text): void;
  warning(text: Text): void;
  /** Items past `limit` are counted instead of printed. */
  list(items: readonly Text[], limit?: number): void;
  facts(facts: Facts): void;
  /** Cells wrap until the table fits. With only empty titles there is no header row. */
  table(columns: readonly Column[], rows: readonly (readonly Text[])[]): void;
  closing(closing: Closing): void;
  show(view: View): void;
};

export function createPrinter(
  write: (text: string) => void,
  { width, colour }: { width: number; colour: boolean },
): Printer {
  const show = (view: View): void => {
    const lines = linesOf(view, width);
    write(lines.map((line) => `${paint(line, colour)}\n`).join(""));
  };
  return {
    show,
    line: (line = "") => show({ line }),
    paragraph: (paragraph, indent) => show({ paragraph, indent }),
    heading: (heading) => show({ heading }),
    warning: (warning) => show({ warning }),
    list: (list, limit) => show({ list, limit }),
    facts: (facts) => show({ facts }),
    table: (...table) => show({ table }),
    closing: (closing) => show({ closing }),
  };
}

function linesOf(view: View, width: number): Line[] {
  if (!view) return [];
  if ("line" in view) return [toSpans(view.line)];
  if ("paragraph" in view) return hanging(" ".repeat(view.indent ?? 0), view.paragraph, width);
  if ("heading" in view) return [[], ...hanging("", styled("strong", view.heading), width)];
  if ("warning" in view) return hanging(status("warn", ""), view.warning, width);
  if ("list" in view) return listLines(view.list, width, view.limit);
  if ("facts" in view) return factLines(view.facts, width);
  if ("table" in view) return tableLines(...view.table, width);
  if ("closing" in view) return closingLines(view.closing, width);
  return view.flatMap((part) => linesOf(part, width));
}
