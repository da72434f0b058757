import { relative, resolve } from "node:path";
import { columnKey, hasReasoningMark, type Problem, withoutReasoning } from "@plumbline/io";
import { namesColumn } from "../columns/template.js";
import { asShown } from "../columns/value.js";
import type { Folder } from "../folder.js";
import { columnFor, fillersIn } from "../labels/label-columns.js";
import { HOW_TO_GET_LABELS, type LabelRow, readLabels } from "../labels/label-file.js";
import type { LabelRows } from "../labels/label-rows.js";
import { createObservation, isJsonObject, isShownDetail, type Label } from "../model/index.js";
import { Entry } from "./entry.js";
import { suggest } from "./nearest.js";
import { shownText } from "./rubric-show.js";
import { LabelSchema } from "./schema.js";
import { CALL, INTERFACE_ID } from "./targets/subject.js";

export type PlacedLabel = LabelRow & { entry: Entry };

/** A rubric, as far as reading its labels needs it. `placeholders` includes all of `show`. */
export type Labelled = { name: string; placeholders: string[]; show: string[] };

export function inlineLabel(entry: Entry, { placeholders }: Labelled): PlacedLabel {
  const keys = isJsonObject(entry.raw) ? Object.keys(entry.raw) : [];
  const known = [...Object.keys(LabelSchema.shape), ...placeholders.map(columnFor)];
  const isRead = (key: string): boolean =>
    known.includes(key) ||
    placeholders.some((name) => namesColumn(name, key) || namesColumn(`case.${name}`, key));
  for (const key of keys.filter((one) => !isRead(one)))
    entry.at(key).report(`unknown key; ${suggest(key, known, "keys")}`);

  const given = keys.filter((key) => entry.at(key).raw !== null);
  const cells = new Map(given.map((key) => [columnKey(key), entry.at(key).value]));
  const input = cells.get("input");
  return {
    entry,
    response: entry.at("response").value.text,
    level: Number(entry.at("level").raw),
    input: input && asShown(input),
    reference: cells.get("reference")?.text,
    note: cells.get("note")?.text,
    columns: placeholders.length > 0 ? fillersIn(cells, placeholders) : undefined,
  };
}

/** Relative to the folder, unless the labels are written inline. */
export function labelFileOf(labels: unknown, { path }: Folder): string | undefined {
  return typeof labels === "string" ? relative(path, resolve(path, labels)) : undefined;
}

/** The sound rows of a label file, each with an entry at which to report what else is wrong. */
export async function placedRows<Row>(
  file: string,
  folder: Folder,
  mayBeMissing: boolean,
  read: (path: string) => Promise<LabelRows<Row>>,
): Promise<(Row & { entry: Entry })[]> {
  if (!(await folder.stat(file))) {
    const message = `no such file; ${HOW_TO_GET_LABELS}`;
    if (!mayBeMissing) folder.problems.push({ file, rule: "labels", message });
    return [];
  }
  const { rows, problems } = await read(folder.resolve(file));
  for (const problem of problems) folder.problems.push({ rule: "labels", ...problem });
  return rows.map((row) => ({
    ...row,
    entry: new Entry({ file, lineOf: () => row.line, problems: folder.problems }, row),
  }));
}

/** A file may serve several rubrics, with a `criterion` column that says which a row is for. */
export async function fileLabels(
  file: string,
  { name, placeholders }: Labelled,
  names: string[],
  folder: Folder,
  mayBeMissing: boolean,
): Promise<PlacedLabel[]> {
  const rows = await placedRows(file, folder, mayBeMissing, (path) =>
    readLabels(path, file, placeholders),
  );
  const clash = placeholders.find((one) => ["criterion", "rubric"].includes(columnKey(one)));
  const hint = clash ? `. The text for {{${clash}}} goes in a column ${columnFor(clash)}` : "";
  return rows.filter(({ entry, rubricId, criterion = rubricId ?? name }) => {
    if (!names.includes(criterion)) {
      const message = `names no rubric; ${suggest(criterion, names, "rubrics")}${hint}`;
      entry.at("criterion").report(message, "labels");
    }
    return criterion === name;
  });
}

/** A judge that was calibrated on an unfilled question was not calibrated on the trials' one. */
export function reportUnfilled(list: Entry, rows: PlacedLabel[], rubric: Labelled): void {
  for (const name of rubric.placeholders) {
    const lacking = rows.filter(({ columns = {} }) => !Object.hasOwn(columns, name));
    const need = rubric.show.includes(name)
      ? `${columnFor(name)}, which the rubric ${rubric.name} shows to the judge`
      : `${columnFor(name)}, which {{${name}}} in the rubric ${rubric.name} needs`;
    if (lacking.length > 0 && lacking.length === rows.length) {
      list.report(`no label gives the column ${need}`, "labels");
    } else for (const { entry } of lacking) entry.report(`gives no ${need}`, "labels");
  }
}

/** A label's context, calls and chat reach the judge in the form that a trial's do. */
export function withDetailsRead(row: PlacedLabel, show: string[]): PlacedLabel {
  const { columns, entry } = row;
  const texts = show.filter(isShownDetail).flatMap((name) => {
    const text = columns?.[name];
    return text === undefined ? [] : [[name, entry.attempt(() => shownText(name, text)) ?? text]];
  });
  return texts.length > 0 ? { ...row, columns: { ...columns, ...Object.fromEntries(texts) } } : row;
}

export function toLabel(row: PlacedLabel): Label {
  const { response, level, input, reference, columns, drawnFrom, entry } = row;
  const observation = createObservation({
    observationId: "label",
    interfaceId: INTERFACE_ID,
    operationId: CALL,
    output: answerOf(response, drawnFrom),
  });
  const example = { observation, input, reference, ...(columns && { columns }) };
  return { example, response, expectedLevel: level, source: sourceOf(entry), drawnFrom };
}

/** A trial's output has lost its reasoning, and a drawn label is one as it was graded. */
export function answerOf(written: string, drawnFrom: Label["drawnFrom"]): string {
  return (!drawnFrom && hasReasoningMark(written) ? withoutReasoning(written) : written).trim();
}

/** In code there is no line to point at. */
export function sourceOf(entry: Entry): Label["source"] {
  const { file, line, place } = entry.problemPlace;
  return line === undefined ? { file: `${file}: ${place}` } : { file, line };
}

/** Where a label that contradicts another is reported. */
export function placeOf(entry: Entry): Omit<Problem, "message"> {
  return { ...(entry.place.line ? entry.place : entry.problemPlace), rule: "labels" };
}
