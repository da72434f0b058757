import { columnKey } from "@plumbline/io";
import { namesColumn, readingsOfName } from "../columns/template.js";
import { foreignSyntax, lookalikesIn, placeholdersIn, templateProblem } from "../model/index.js";
import type { Entry } from "./entry.js";
import { suggest } from "./nearest.js";

/** A name in double braces, or something that looks like one, and where it is written. */
export type Mention = { name: string; entry: Entry };

/** What the texts of a target or an expectation say about columns. */
export type Uses = { placeholders: Mention[]; lookalikes: (Mention & { written: string })[] };

/** What a placeholder holds that is a filter, a call, a section or a field in other languages. */
const EXPRESSION = /^[#/^>!&.~@$"']|\|/;

/** These say something about a case, so `/users/{id}` in a text does not mean one of them. */
const ABOUT_THE_CASE = ["id", "description", "expect", "output", "reference"];

/** Reports template syntax that nothing fills, and then gives nothing. */
export function readUses(entry: Entry, template: unknown = entry.raw): Uses | undefined {
  const problem = templateProblem(template);
  if (problem !== undefined) return entry.report(problem, "template");
  return {
    placeholders: placeholdersIn(template).map((name) => ({ name, entry })),
    lookalikes: lookalikesIn(template).map((lookalike) => ({ ...lookalike, entry })),
  };
}

export function joinUses(parts: (Uses | undefined)[]): Uses | undefined {
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    placeholders: parts.flatMap(({ placeholders }) => placeholders),
    lookalikes: parts.flatMap(({ lookalikes }) => lookalikes),
  };
}

export function namesIn({ placeholders }: Uses): string[] {
  return [...new Set(placeholders.map(({ name }) => name))];
}

/** For a setting that is the same for every case. */
export function refusePlaceholders(entry: Entry): void {
  const [name] = placeholdersIn(entry.raw);
  if (name === undefined) return;
  entry.report(`is the same for every case, so {{${name}}} cannot be filled here`, "template");
}

/** Whether a file must have a column of just this name, for the placeholder to be filled. */
export function isWholeName(name: string): boolean {
  return readingsOfName(name).length === 1 && !EXPRESSION.test(name);
}

export function reportUnknownColumn({ name, entry }: Mention, columns: string[]): void {
  const advice = columns.includes(name)
    ? "it is null wherever it stands"
    : `${suggest(name, columns, "columns")} (to keep the braces as text, write \\{{)`;
  const message = EXPRESSION.test(name)
    ? foreignSyntax(`{{${name}}}`)
    : `no case gives the column ${name}; ${advice}`;
  entry.report(message, "column");
}

/** `{topic}` is text, unless there is a column of that name and no placeholder beside it has it. */
export function reportLookalikes({ placeholders, lookalikes }: Uses, columns: string[]): void {
  for (const { name, written, entry } of lookalikes) {
    const column = columns.find((one) => namesColumn(name, one));
    if (column === undefined || ABOUT_THE_CASE.includes(columnKey(column))) continue;
    if (placeholders.some((one) => namesColumn(one.name, column))) continue;
    const advice =
      written.startsWith("{{") && written.endsWith("}}")
        ? "it reads as code, so rename the column"
        : `write {{${name}}}, or to keep it as text, rename the column ${column}`;
    entry.report(`${written} names a column, but is no placeholder; ${advice}`, "template");
  }
}
