import { columnKey } from "@plumbline/io";
import { type Columns, columnOf, findColumn, isBlank, namesColumn } from "../columns/template.js";
import { type Value, ValueError } from "../columns/value.js";
import { onlyPlaceholder } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import { type Mention, namesIn, reportLookalikes, reportUnknownColumn } from "./column-uses.js";
import { EQUALS_ADVICE, isList } from "./expectations/expected-values.js";
import type { Written } from "./expectations/read-expectation.js";
import type { Subject } from "./targets/subject.js";

/** All the cases, and the names of all their columns. */
export type CaseTable = { rows: CaseRow[]; names: string[] };

/** Reports each placeholder that no case fills, and gives their `columnKey`s. */
export function reportUnknownColumns({ rows, names }: CaseTable, mentions: Mention[]): Set<string> {
  const unknown = mentions.filter(
    ({ name }) => !rows.some(({ columns }) => holds(columns, name, () => true)),
  );
  const known = names.filter((name) => name !== "expect");
  for (const mention of unknown) reportUnknownColumn(mention, known);
  return new Set(unknown.map(({ name }) => columnKey(name)));
}

/** A cell that cannot be read has its finding when its case is made. */
function holds(columns: Columns, name: string, test: (value: Value) => boolean): boolean {
  try {
    const value = findColumn(columns, name);
    return value !== undefined && test(value);
  } catch (error) {
    if (error instanceof ValueError) return true;
    throw error;
  }
}

/** Reports where the target or the top-level `expect` does not fit the cases as a whole. */
export function reportMisfits(
  { rows, names }: CaseTable,
  subject: Subject | undefined,
  shared: Written[],
): void {
  for (const { uses } of shared) reportLookalikes(uses, names);
  // In "End with Answer: {answer}", a prompt does not mean the column that holds the right one.
  const answers = shared.flatMap((one) =>
    one.kind === "comparisons" && !one.negated ? namesIn(one.uses) : [],
  );
  const isAnswer = (column: string): boolean =>
    columnKey(column) !== "input" && answers.some((name) => namesColumn(name, column));
  if (subject?.uses)
    reportLookalikes(
      subject.uses,
      names.filter((name) => !isAnswer(name)),
    );
  reportUnsentInput(rows, subject);
  if (subject?.kind === "recorded") reportListsOfAnswers(rows, shared);
}

/** Asked nothing, a target lacks every forbidden word. */
function reportUnsentInput(rows: CaseRow[], subject: Subject | undefined): void {
  if (!subject?.inputGoes || subject.needs.some((name) => namesColumn(name, "input"))) return;
  if (rows.every(({ columns }) => isBlank(columnOf(columns, "input").text))) return;
  const { entry, advice } = subject.inputGoes;
  entry.report(
    `never sends the cases' input; ${advice}, or rename the column if it is a note`,
    "column",
  );
}

/** Where no answer is a list, a list beside `equals` is one of right answers, and never equal. */
function reportListsOfAnswers(rows: CaseRow[], shared: Written[]): void {
  if (rows.some(({ columns }) => columnOf(columns, "output").text.includes("["))) return;
  const parts = shared.flatMap((one) =>
    one.kind === "comparisons" && !one.negated && !one.path ? one.parts : [],
  );
  for (const { operator, entry } of parts) {
    const name = operator === "equals" ? onlyPlaceholder(entry.raw) : undefined;
    if (name === undefined || !rows.some(({ columns }) => holds(columns, name, isList))) continue;
    entry.report(`${name} holds a list, and no answer is one; ${EQUALS_ADVICE}`, "column");
  }
}
