import { resolve } from "node:path";
import {
  columnKey,
  firstJsonKeys,
  type Columns as KnownColumns,
  readTable,
  type Table,
} from "@plumbline/io";
import { columnsOf } from "../columns/table-row.js";
import type { Columns } from "../columns/template.js";
import { typedValue, type Value } from "../columns/value.js";
import type { Folder } from "../folder.js";
import type { Json } from "../model/index.js";
import type { Ending, TraceCase } from "../traces/trace-case.js";
import { Entry } from "./entry.js";
import { namesDetail } from "./recorded.js";

const FILE_KINDS = "a table (CSV, JSONL, JSON, xlsx or Parquet) or a file of OTLP/JSON traces";
const OTLP_KEY = /^resource(?:Spans|Logs|Metrics)$/;
/** Most of a file of traces is not kept, so it may be larger than a table. */
const TRACES = { maxBytes: 2 ** 30 };

/** A case as it is written. Only a trace has an `ending`. */
export type WrittenCase = { row: Entry; names: string[]; columns: Columns; ending?: Ending };

export type Header = KnownColumns & {
  /** The columns that may hold the output. */
  answers: string[];
  /** Names that mean something to us, which a span's attribute does not. */
  reserved: string[];
};

/** The cases in the table or the traces that `entry` names. Nothing where a fault was reported. */
export async function readCaseFile(
  entry: Entry,
  header: Header,
  folder: Folder,
): Promise<WrittenCase[] | undefined> {
  const name = entry.raw;
  if (typeof name !== "string")
    return entry.report(`must be a list of cases, or name ${FILE_KINDS}`);
  if (/\.ya?ml$/i.test(name)) return entry.report(`must name ${FILE_KINDS}`);
  const path = resolve(folder.path, name);
  return folder.attempt("cases", async () => {
    // A file that cannot be read gets the table's message.
    const keys = await firstJsonKeys(path, { name, ...TRACES }).catch((): string[] => []);
    if (!keys.some((key) => OTLP_KEY.test(key))) {
      const table = await readTable(path, { ...header, name, lossless: true });
      return tableCases(table, name, header, folder);
    }
    const { readTraces } = await import("../traces/read-traces.js");
    const reserved = new Set(header.reserved.map(columnKey));
    const traces = await readTraces(path, { name, ...TRACES });
    return traces.map((trace) => traceCase(trace, name, reserved, folder));
  });
}

export function entryAt(
  { file, line }: Entry["place"],
  { problems }: Folder,
  raw?: object,
  spelled?: object,
): Entry {
  return new Entry({ file, lineOf: () => line, problems }, raw, spelled);
}

function tableCases(
  { columns, rows, delimiter, blankLines: [blank] = [] }: Table,
  file: string,
  { answers }: Header,
  folder: Folder,
): WrittenCase[] | undefined {
  // Leaving out the empty answers would raise the pass rate.
  if (blank !== undefined && columns.some((column) => answers.includes(column))) {
    const message = `is blank, which in a file of one column may be an empty answer; write "" for one, and remove other blank lines`;
    folder.problems.push({ file, line: blank, rule: "cases", message });
  }
  const cases = rows.map((written) => {
    const row = entryAt({ file, line: written.line }, folder);
    const names = [...written.cells.keys()];
    return row.attempt(() => ({ row, names, columns: columnsOf(written, delimiter) }));
  });
  return cases.every((one) => one !== undefined) ? cases : undefined;
}

function traceCase(
  { line, columns: ours, attributes, ending }: TraceCase,
  file: string,
  reserved: ReadonlySet<string>,
  folder: Folder,
): WrittenCase {
  const names: string[] = [];
  const columns = new Map<string, Value>();
  const add = (name: string, key: string, json: Json): void => {
    names.push(name);
    columns.set(key, typedValue(json));
  };
  for (const [name, json] of ours) add(name, columnKey(name), json);
  for (const [name, json] of attributes) {
    const key = columnKey(name);
    const isTaken = columns.has(key) || reserved.has(key) || namesDetail(key);
    if (json !== null && !isTaken) add(name, key, json);
  }
  return { row: entryAt({ file, line }, folder), names, columns, ending };
}
