import { memoize } from "@plumbline/helpers";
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
import { answerColumns, isOrdinary, withOwnAnswer } from "./variant-rows.js";
import type { Source } from "./variants.js";

export const CASE_KEYS: string[] = Object.keys(CaseSchema.shape);

/** Cases times variants. Memory holds each variant's form of each case, and its results. */
const MOST_ANSWERS = 300_000;

/** One case, inline or in a file, under the names that `columns` gives. */
export type CaseRow = {
  row: Entry;
  /** As the user spells them. */
  names: string[];
  columns: Columns;
  expect: Entry[];
  /** The columns that `columns` may read. */
  sources?: string[];
  /** The `columnKey`s of a trace's attributes that nothing names, and of variants' answers. */
  unstored?: ReadonlySet<string>;
  /** Set for a recorded target. */
  recording?: Recording;
};

/** The placeholders that one variant `needs`, and `others`. A file's header is found by them. */
export type Wanted = { needs: string[]; others: string[]; isRecorded: boolean; sources?: Source[] };

type Read = { written: WrittenCase[]; rows: CaseRow[] };

/** The rows as each variant sees them. */
export async function readCaseRows(
  top: Entry,
  variants: Wanted[],
  folder: Folder,
): Promise<CaseRow[][] | undefined> {
  const mappings = readMappings(top.at("columns"));
  if (mappings === undefined) return undefined;
  const header = variants.map((one) => headerOf(one, mappings)).reduce(joinHeaders);
  // Traces are read in one way for recorded answers, and in another for a live target.
  const read = memoize((isRecorded: boolean) =>
    readRows(top, { ...header, isRecorded }, mappings, folder),
  );
  const known = folder.problems.length;
  const all: CaseRow[][] = [];
  for (const wanted of variants) {
    const shared = await read(wanted.isRecorded);
    if (!shared) return undefined;
    if (shared.rows.length * variants.length > MOST_ANSWERS)
      return top
        .at("variants")
        .report(
          `times the cases is over the limit of ${MOST_ANSWERS.toLocaleString("en")}; use fewer of either`,
        );
    const rows = rowsOfVariant(shared, wanted, mappings, variants);
    if (!rows) return undefined;
    for (const mapping of mappings) reportUnmapped(mapping, shared.written, rows, wanted.needs);
    for (const source of wanted.sources ?? [])
      reportUnmapped(source, shared.rows, rows, wanted.needs);
    all.push(rows);
  }
  return folder.problems.length === known ? all : undefined;
}

async function readRows(
  top: Entry,
  header: Header,
  mappings: Mapping[],
  folder: Folder,
): Promise<Read | undefined> {
  const entry = top.at("cases");
  const isInline = Array.isArray(entry.raw);
  const written = isInline
    ? entry.items().flatMap(inlineRow)
    : await readCaseFile(entry, header, folder);
  if (written === undefined) return undefined;

  const sources = mappings.flatMap((mapping) => mapping.sources);
  const mapsExpect = mappings.some(({ name }) => columnKey(name) === "expect");
  const rows = written.map(({ ending, unstored, ...one }) =>
    one.row.attempt(() => {
      const { names, columns } = mappings.length > 0 ? mapRow(one, mappings) : one;
      const row = isInline && !mapsExpect ? one.row : withExpect(one.row, columns, folder);
      return { row, names, columns, sources, unstored, expect: row.at("expect").items() };
    }),
  );
  return rows.every((row) => row !== undefined) ? { written, rows } : undefined;
}

function rowsOfVariant(
  { written, rows }: Read,
  { isRecorded, sources = [] }: Wanted,
  mappings: Mapping[],
  variants: Wanted[],
): CaseRow[] | undefined {
  const hidden = answerColumns(variants);
  const outputPath = (isOrdinary(sources) ? mappings : sources).find(
    ({ key }) => key === "output",
  )?.tokens;
  const own = rows.map((shared, at) =>
    shared.row.attempt(() => {
      const row =
        hidden.length > 0
          ? { ...shared, unstored: new Set([...(shared.unstored ?? []), ...hidden]) }
          : shared;
      if (!isRecorded) return row;
      // A trace that failed or was cut off did so whichever of its columns is read.
      const { ending } = written[at] ?? {};
      return withRecording(sources.length > 0 ? withOwnAnswer(row, sources) : row, {
        ending,
        outputPath,
      });
    }),
  );
  return own.every((row) => row !== undefined) ? own : undefined;
}

/** Nothing where `columns` is faulty, which is reported with the other settings. */
function readMappings(entry: Entry): Source[] | undefined {
  const { success, data = {} } = ShortForm.shape.columns.safeParse(entry.raw ?? undefined);
  if (!success || reportTwins(entry, Object.keys(data))) return undefined;
  return Object.keys(data).map((name) => ({
    ...mappingOf(name, entry.at(name).value.text),
    entry: entry.at(name),
  }));
}

function reportUnmapped(
  { name, path, find, entry }: Source,
  written: WrittenCase[],
  rows: CaseRow[],
  needs: string[],
): void {
  if (rows.length === 0) return;
  if (!written.some(({ columns }) => find(columns))) {
    const held = pathsIn(written.slice(0, SAMPLE_ROWS), path);
    entry.report(`no case has ${path}; they hold: ${held}`, "column");
  } else if (needs.some((needed) => namesColumn(needed, name))) {
    for (const { row } of rows.filter(({ columns }) => !columns.has(columnKey(name))))
      row.report(
        `has no ${path}, from which ${entry.problemPlace.place?.startsWith("variants") ? "a variant" : "columns"} takes its ${name}`,
        "column",
      );
  }
}

function headerOf({ needs, others, isRecorded, sources = [] }: Wanted, shared: Mapping[]): Header {
  const mappings = [...sources.filter(({ key, pathKey }) => key !== pathKey), ...shared];
  const sourcesOf = (name: string): string[] =>
    mappings.find((one) => columnKey(one.name) === columnKey(name))?.sources ?? [name];
  const required: string[] = [];
  const substitutes: [string, string[]][] = [];
  for (const name of needs.filter(isWholeName)) {
    const chat =
      isRecorded && name === "output" && isOrdinary(sources) ? sourcesOf("messages") : [];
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

function joinHeaders(a: Header, b: Header): Header {
  const join = (key: "required" | "optional" | "named" | "answers"): string[] => [
    ...new Set([...(a[key] ?? []), ...(b[key] ?? [])]),
  ];
  const [required, optional] = [join("required"), join("optional")];
  const substitutes = { ...b.substitutes, ...a.substitutes };
  return { ...a, required, optional, substitutes, named: join("named"), answers: join("answers") };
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
