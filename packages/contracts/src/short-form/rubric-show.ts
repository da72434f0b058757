import { columnKey } from "@plumbline/io";
import { columnOf, isBlank } from "../columns/template.js";
import { ValueError } from "../columns/value.js";
import { DetailError, readDetail } from "../details/index.js";
import { isShownDetail, SHOWN_DETAILS, type ShownDetail } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import { joinUses, namesIn, readUses } from "./column-uses.js";
import type { Entry } from "./entry.js";
import type { RubricUses, Written } from "./expectations/read-expectation.js";
import type { Subject } from "./targets/subject.js";

const ALWAYS_SHOWN = ["input", "reference", "output"];
/** Their places in the judge's JSON are taken. */
const TAKEN = ["text", "evidence", "criterionid"];

function nameIn(item: Entry): string {
  const written = item.value.text.trim();
  return SHOWN_DETAILS.find((name) => columnKey(name) === columnKey(written)) ?? written;
}

function shownItems(show: Entry): Entry[] {
  return show.items().filter((item) => !ALWAYS_SHOWN.includes(columnKey(nameIn(item))));
}

/** The names in a rubric's `show`, beside the `placeholders` of its question and levels. */
export function readShow(show: Entry, placeholders: string[]): string[] {
  for (const item of shownItems(show)) {
    const name = nameIn(item);
    if (TAKEN.includes(columnKey(name)))
      item.report(`the judge's own ${name} has that name; give the column another under columns`);
    if (isShownDetail(name) && placeholders.includes(name))
      item.report(`is also {{${name}}} in this rubric; keep one of the two`);
  }
  return [...new Set(shownItems(show).map(nameIn))];
}

export function usesOfRubric(rubric: Entry): RubricUses | undefined {
  const shown = shownItems(rubric.at("show")).map((entry) => ({ name: nameIn(entry), entry }));
  const asks = joinUses([
    readUses(rubric.at("question")),
    readUses(rubric.at("levels")),
    readUses(rubric.at("guidance")),
    { placeholders: shown.filter(({ name }) => !isShownDetail(name)), lookalikes: [] },
  ]);
  return asks && { asks, details: shown.map(({ name }) => name).filter(isShownDetail) };
}

/** A cell's context, calls or chat as a transcript would give it. Throws a `ValueError`. */
export function shownText(name: ShownDetail, cell: string): string {
  try {
    return JSON.stringify(readDetail(name, cell));
  } catch (error) {
    throw error instanceof DetailError ? new ValueError(error.message) : error;
  }
}

/** The text of each column that a case's rubrics name or show, and of no other: a judge sees them. */
export function rubricColumns(
  written: Written[],
  { columns, row }: CaseRow,
  subject: Subject | undefined,
): Record<string, string> | undefined {
  const rubrics = written.filter((one) => one.kind === "rubric");
  const texts = rubrics
    .flatMap(({ asks }) => namesIn(asks))
    .map((name) => [name, columnOf(columns, name).text] as const);
  for (const [name] of texts.filter(([, text]) => isBlank(text)))
    row.report(`${name} is empty here, and a rubric asks about {{${name}}}`, "column");

  // A case may give its target the context. Where the target is to report its own, none stands in.
  const given = columnOf(columns, "context").text;
  const standsIn = subject?.kind !== "recorded" && !subject?.read?.context && !isBlank(given);
  if (standsIn && rubrics.some(({ details }) => details.includes("context")))
    texts.unshift(["context", shownText("context", given)]);
  return texts.length > 0 ? Object.fromEntries(texts) : undefined;
}
