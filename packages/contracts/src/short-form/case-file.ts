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
import { typedValue } from "../columns/value.js";
import type { Folder } from "../folder.js";
import { type ChatMessage, DETAILS, type Json } from "../model/index.js";
import type { RecordedEnding, TraceCase } from "../traces/trace-case.js";
import { Entry } from "./entry.js";

const FILE_KINDS = "a table (CSV, JSONL, JSON, xlsx or Parquet) or a file of OTLP/JSON traces";
const OTLP_KEY = /^resource(?:Spans|Logs|Metrics)$/;
/** Most of a file of traces is not kept, so it may be larger than a table. */
const TRACES = { maxBytes: 2 ** 30 };
/** So many rows show what a file holds. */
export const SAMPLE_ROWS = 20;

/** A case as it is written. Only a trace has an `ending`, and attributes that are `unstored`. */
export type WrittenCase = {
  row: Entry;
  names: string[];
  columns: Columns;
  ending?: RecordedEnding;
  unstored?: ReadonlySet<string>;
};

export type Header = KnownColumns & {
  /** The columns that may hold the output. */
  answers: string[];
  /** Names that mean something to us, which a span's attribute does not. */
  reserved: string[];
  /** Every column that the evaluation names. */
  named: string[];
  isRecorded: boolean;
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
    const traces = await readTraces(path, { name, ...TRACES });
    return traceCases(traces, name, header, folder);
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

/** Attributes may hold headers and command lines, so a run stores only those that are named. */
function traceCases(
  traces: TraceCase[],
  file: string,
  header: Header,
  folder: Folder,
): WrittenCase[] {
  const reserved = new Set([...header.reserved, ...DETAILS].map(columnKey));
  const named = new Set(header.named.map(columnKey));
  const keys = new Map<string, string>();
  const keyOf = (name: string): string =>
    keys.get(name) ?? (keys.set(name, columnKey(name)).get(name) as string);
  return traces.map(({ line, columns: all, attributes, ending }, index) => {
    const ours = header.isRecorded ? all : all.map(forLiveTarget);
    const names = ours.map(([name]) => name);
    const columns = new Map(ours.map(([name, json]) => [keyOf(name), typedValue(json)]));
    // The others are kept in a few cases, so that a message can say what the file holds.
    const unstored = index < SAMPLE_ROWS ? new Set<string>() : undefined;
    for (const [name, json] of attributes) {
      const key = keyOf(name);
      if (json === null || columns.has(key) || reserved.has(key)) continue;
      if (!named.has(key) && !unstored?.add(key)) continue;
      names.push(name);
      columns.set(key, typedValue(json));
    }
    return { row: entryAt({ file, line }, folder), names, columns, ending, unstored };
  });
}

/** A live target that is sent the chat must not be handed the recorded answer. */
function forLiveTarget([name, json]: [string, Json]): [string, Json] {
  if (name !== "messages") return [name, json];
  const chat = json as ChatMessage[];
  return [name, chat.slice(0, chat.findLastIndex(({ role }) => role === "user") + 1) as Json];
}
