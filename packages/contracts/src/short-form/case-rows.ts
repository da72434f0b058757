import { columnKey } from "@plumbline/io";
import { type Mapping, mappingOf, mapRow, pathsIn } from "../columns/mapping.js";
import { type Columns, namesColumn, readingsOfName } from "../columns/template.js";
import { structureIn } from "../columns/value.js";
import { repeated } from "../faults.js";
import type { Folder } from "../folder.js";
import { isJsonObject } from "../model/index.js";
import { entryAt, type Header, readCaseFile, SAMPLE_ROWS, type WrittenCase } from "./case-file.js";
import { isWholeName } from "./column-uses.js";
import type { Entry } from "./entry.js";
import { type Recording, withRecording } from "./recorded.js";
import { CaseSchema, ShortForm } from "./schema.js";

export const CASE_KEYS: string[] = Object.keys(CaseSchema.shape);

/** One case, inline or in a file, under the names that `columns` gives. */
export type CaseRow = {
  row: Entry;
  /** As the user spells them. */
  names: string[];
  columns: Columns;
  expect: Entry[];
  /** The columns that `columns` may read. */
  sources?: string[];
  /** The `columnKey`s of a trace's attributes that nothing names. */
  unstored?: ReadonlySet<string>;
  /** Set for a recorded target. */
  recording?: Recording;
};

/** The placeholders that the target `needs`, and `others`. A file's header is found by them. */
type Wanted = { needs: string[]; others: string[] };

export async function readCaseRows(
  top: Entry,
  wanted: Wanted,
  folder: Folder,
): Promise<CaseRow[] | undefined> {
  const entry = top.at("cases");
  const isInline = Array.isArray(entry.raw);
  const isRecorded = top.at("target").raw === "recorded";
  const mappings = readMappings(top.at("columns"));
  if (mappings === undefined) return undefined;
  const written = isInline
    ? entry.items().flatMap(inlineRow)
    : await readCaseFile(entry, headerOf(wanted, mappings, isRecorded), folder);
  if (written === undefined) return undefined;

  const sources = mappings.flatMap((mapping) => mapping.sources);
  const mapsExpect = mappings.some(({ name }) => columnKey(name) === "expect");
  const outputPath = mappings.find(({ key }) => key === "output")?.tokens;
  const rows = written.map(({ ending, unstored, ...one }) =>
    one.row.attempt(() => {
      const { names, columns } = mappings.length > 0 ? mapRow(one, mappings) : one;
      const row = isInline && !mapsExpect ? one.row : withExpect(one.row, columns, folder);
      const caseRow = { row, names, columns, sources, unstored, expect: row.at("expect").items() };
      return isRecorded ? withRecording(caseRow, { ending, outputPath }) : caseRow;
    }),
  );
  if (!rows.every((row) => row !== undefined)) return undefined;
  const known = folder.problems.length;
  for (const mapping of rows.length > 0 ? mappings : [])
    reportUnmapped(top.at("columns").at(mapping.name), mapping, written, rows, wanted.needs);
  return folder.problems.length === known ? rows : undefined;
}

/** Nothing where `columns` is faulty, which is reported with the other settings. */
function readMappings(entry: Entry): Mapping[] | undefined {
  const { success, data = {} } = ShortForm.shape.columns.safeParse(entry.raw ?? undefined);
  if (!success || reportTwins(entry, Object.keys(data))) return undefined;
  return Object.keys(data).map((name) => mappingOf(name, entry.at(name).value.text));
}

function reportUnmapped(
  entry: Entry,
  { name, path, find }: Mapping,
  written: WrittenCase[],
  rows: CaseRow[],
  needs: string[],
): void {
  if (!written.some(({ columns }) => find(columns))) {
    const held = pathsIn(written.slice(0, SAMPLE_ROWS), path);
    entry.report(`no case has ${path}; they hold: ${held}`, "column");
  } else if (needs.some((needed) => namesColumn(needed, name))) {
    for (const { row } of rows.filter(({ columns }) => !columns.has(columnKey(name))))
      row.report(`has no ${path}, from which columns takes its ${name}`, "column");
  }
}

function headerOf({ needs, others }: Wanted, mappings: Mapping[], isRecorded: boolean): Header {
  const sourcesOf = (name: string): string[] =>
    mappings.find((one) => columnKey(one.name) === columnKey(name))?.sources ?? [name];
  const required: string[] = [];
  const substitutes: [string, string[]][] = [];
  for (const name of needs.filter(isWholeName)) {
    const chat = isRecorded && name === "output" ? sourcesOf("messages") : [];
    const turns = name === "input" ? ["turns", "user"].flatMap(sourcesOf) : [];
    const [column = name, ...alike] = sourcesOf(name).toReversed();
    required.push(column);
    substitutes.push([column, [...alike, ...chat, ...turns]]);
  }
  const named = [...needs.filter((name) => !isWholeName(name)), ...others].flatMap(readingsOfName);
  const optional = new Set([
    ...named.map(({ column }) => column),
    ...CASE_KEYS,
    ...mappings.flatMap(({ sources }) => sources),
  ]);
  return {
    required: [...new Set(required)],
    substitutes: Object.fromEntries(substitutes),
    optional: [...optional],
    reserved: CASE_KEYS,
    named: [...needs, ...optional, ...mappings.map(({ name }) => name)],
    isRecorded,
    answers: sourcesOf("output"),
  };
}

function inlineRow(row: Entry): WrittenCase[] {
  if (!isJsonObject(row.raw)) {
    row.report("must be a case, with keys such as input and expect");
    return [];
  }
  const names = Object.keys(row.raw);
  reportTwins(row, names);
  const filled = names.filter((name) => name !== "expect" && row.at(name).raw !== null);
  const columns = new Map(filled.map((name) => [columnKey(name), row.at(name).value]));
  return [{ row, names, columns }];
}

/** Says whether there are any. */
function reportTwins(entry: Entry, names: string[]): boolean {
  const keys = repeated(names.map(columnKey));
  for (const key of keys) {
    const twins = names.filter((name) => columnKey(name) === key);
    entry.report(`has one key twice, as ${twins.join(" and ")}; keep one`);
  }
  return keys.length > 0;
}

/** In CSV, a case's own expectations are JSON in a cell. Other text there is a mere column. */
function withExpect(row: Entry, columns: Columns, folder: Folder): Entry {
  const cell = columns.get("expect");
  if (cell === undefined) return row;
  const { json, spelled = json } = structureIn(cell) ?? {};
  return entryAt(row.place, folder, { expect: json }, { expect: spelled });
}
