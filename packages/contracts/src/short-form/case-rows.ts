import { resolve } from "node:path";
import { columnKey, readTable, type Table, type TableRow } from "@plumbline/io";
import { columnsOf } from "../columns/table-row.js";
import { type Columns, readingsOfName } from "../columns/template.js";
import { structureIn } from "../columns/value.js";
import { repeated } from "../faults.js";
import type { Folder } from "../folder.js";
import { isJsonObject } from "../model/index.js";
import { isWholeName } from "./column-uses.js";
import { Entry } from "./entry.js";
import { CaseSchema } from "./schema.js";

export const CASE_KEYS: string[] = Object.keys(CaseSchema.shape);

/** One case as written, inline or in a file. */
export type CaseRow = {
  row: Entry;
  /** As the user spells them. */
  names: string[];
  columns: Columns;
  expect: Entry[];
};

/** A file's header is found by the placeholders: those that the target `needs`, and `others`. */
export async function readCaseRows(
  top: Entry,
  { needs, others }: { needs: string[]; others: string[] },
  folder: Folder,
): Promise<CaseRow[] | undefined> {
  const entry = top.at("cases");
  const file = entry.raw;
  if (Array.isArray(file)) return entry.items().flatMap(inlineRow);
  if (typeof file !== "string") {
    return entry.report("must be a list of cases, or the name of a CSV or JSONL file");
  }
  if (/\.ya?ml$/i.test(file)) return entry.report("must name a CSV or JSONL file");
  const required = needs.filter(isWholeName);
  const named = [...needs.filter((name) => !isWholeName(name)), ...others].flatMap(readingsOfName);
  const optional = [...new Set([...named.map(({ column }) => column), ...CASE_KEYS])];
  const options = { name: file, required, optional, lossless: true };
  const table = await folder.attempt("cases", () => readTable(resolve(folder.path, file), options));
  if (table === undefined) return undefined;
  if (table.columns.includes("output")) reportBlankLines(table, file, folder);
  const rows = table.rows.map((row) => tableRow(row, file, table.delimiter, folder));
  return rows.every((row) => row !== undefined) ? rows : undefined;
}

/** Leaving out the empty answers would raise the pass rate. */
function reportBlankLines({ blankLines = [] }: Table, file: string, folder: Folder): void {
  const [line] = blankLines;
  if (line === undefined) return;
  const message = `is blank, which in a file of one column may be an empty answer; write "" for one, and remove other blank lines`;
  folder.problems.push({ file, line, rule: "cases", message });
}

function inlineRow(row: Entry): CaseRow[] {
  if (!isJsonObject(row.raw)) {
    row.report("must be a case, with keys such as input and expect");
    return [];
  }
  const names = Object.keys(row.raw);
  for (const key of repeated(names.map(columnKey))) {
    const twins = names.filter((name) => columnKey(name) === key);
    row.report(`has one key twice, as ${twins.join(" and ")}; keep one`);
  }
  const filled = names.filter((name) => name !== "expect" && row.at(name).raw !== null);
  const columns = new Map(filled.map((name) => [columnKey(name), row.at(name).value]));
  return [{ row, names, columns, expect: row.at("expect").items() }];
}

function tableRow(
  written: TableRow,
  file: string,
  delimiter: string | undefined,
  folder: Folder,
): CaseRow | undefined {
  const origin = { file, lineOf: () => written.line, problems: folder.problems };
  return new Entry(origin, undefined).attempt(() => {
    const columns = columnsOf(written, delimiter);
    // In CSV, a case's own expectations are JSON in a cell. Other text there is a mere column.
    const cell = columns.get("expect");
    const { json, spelled = json } = (cell && structureIn(cell)) ?? {};
    const row = new Entry(origin, { expect: json }, { expect: spelled });
    return { row, names: [...written.cells.keys()], columns, expect: row.at("expect").items() };
  });
}
