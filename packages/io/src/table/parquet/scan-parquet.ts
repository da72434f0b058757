import { type FileHandle, open } from "node:fs/promises";
import { sum } from "@plumbline/helpers";
import {
  type AsyncBuffer,
  cachedAsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
} from "hyparquet";
import { errorMessage, InputError } from "../../problems.js";
import { MEBIBYTE } from "../../read.js";
import type { Cell } from "../cell.js";
import { columnNamer, MissingColumnsError, missingColumns, repeatedColumn } from "../columns.js";
import {
  checkColumnCount,
  checkRowCount,
  checkUnpackedSize,
  MAX_HELD_BYTES,
  pastLimit,
} from "../limits.js";
import type { OnRow, Scan, ScannedRow, TableSummary } from "../scan.js";
import { type DurationUnits, durationUnits } from "./durations.js";
import { periodReadings } from "./periods.js";
import { restored } from "./restore.js";
import { COMPRESSORS, PARSERS, readingOf } from "./values.js";

/** What pandas calls an index that has no name. In CSV, too, such a column is left out. */
const UNNAMED_INDEX = /^__index_level_\d+__$/;
/** A row group may hold a whole file, so it is decoded in parts of about this size. */
const BATCH_BYTES = 16 * MEBIBYTE;
const BATCH_ROWS = 20_000;

type Column = ReturnType<typeof readingOf> & {
  name: string;
  stored: SchemaElement;
  isNested: boolean;
};

export async function scanParquet(path: string, scan: Scan, onRow: OnRow): Promise<TableSummary> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    const metadata = await parquetMetadataAsync(bufferOf(handle, size)).catch(damaged(scan));
    checkRowCount(Number(metadata.num_rows), scan);
    const columns = columnsOf(metadata, await durationUnits(metadata, scan.file), scan);
    const selected = columns.filter(({ name }) => scan.select?.(name) ?? true);
    checkSizes(metadata, selected, scan);
    for await (const rows of rowsOf(() => bufferOf(handle, size), metadata, selected, scan)) {
      for (const row of rows) onRow(row);
    }
    return { format: "parquet", columns: columns.map(({ name }) => name), notes: [] };
  } finally {
    await handle.close();
  }
}

function damaged({ file }: Scan): (cause: unknown) => never {
  return (cause) => {
    const message = `cannot be read as Parquet (${errorMessage(cause)}); export it again`;
    throw new InputError({ file, message }, { cause });
  };
}

/** Reads each range once, however many batches are decoded from it. */
function bufferOf(handle: FileHandle, byteLength: number): AsyncBuffer {
  const slice = async (start: number, end = byteLength): Promise<ArrayBuffer> => {
    const bytes = new Uint8Array(Math.min(end, byteLength) - start);
    await handle.read(bytes, 0, bytes.length, start);
    return bytes.buffer;
  };
  return cachedAsyncBuffer({ byteLength, slice });
}

function columnsOf(metadata: FileMetaData, units: DurationUnits, scan: Scan): Column[] {
  const { file } = scan;
  const nameOf = columnNamer(scan);
  const periods = periodReadings(metadata, file);
  const columns = parquetSchema(metadata)
    .children.map((node): Column => {
      const { element: stored, children } = node;
      const { element, cellOf } = { ...readingOf(stored), ...periods.get(stored.name) };
      const isNested = children.length > 0;
      const isPlain = !isNested && !units.has(stored);
      const read = isPlain ? cellOf : (value: unknown) => cellOf(restored(value, node, units));
      return { name: nameOf(stored.name), stored, isNested, element, cellOf: read };
    })
    .filter(({ name }) => name !== "" && !UNNAMED_INDEX.test(name));
  checkColumnCount(columns.length, { file });
  const names = columns.map(({ name }) => name);
  const twice = repeatedColumn(names);
  if (twice !== undefined)
    throw new InputError({ file, message: `has the column ${twice} twice; keep one` });
  const missing = missingColumns(scan.required, names, scan.substitutes);
  if (missing.length === 0) return columns;
  const message = `has no column ${missing.join(", ")} (it holds: ${names.join(", ").slice(0, 200)})`;
  throw new MissingColumnsError({ file, message }, missing, names);
}

function sizeOf(
  { columns: chunks }: RowGroup,
  columns: Column[],
  size: "total_compressed_size" | "total_uncompressed_size",
): number {
  const names = new Set(columns.map(({ element }) => element.name));
  return chunks
    .flatMap(({ meta_data: chunk }) =>
      chunk && names.has(chunk.path_in_schema[0] ?? "") ? chunk : [],
    )
    .reduce((sum, chunk) => sum + Number(chunk[size]), 0);
}

function checkSizes({ row_groups: groups }: FileMetaData, columns: Column[], scan: Scan): void {
  const sizes = groups.map((group) => sizeOf(group, columns, "total_uncompressed_size"));
  checkUnpackedSize(sum(sizes), scan);
  if (groups.some((group) => sizeOf(group, columns, "total_compressed_size") > MAX_HELD_BYTES)) {
    throw pastLimit({ file: scan.file }, MAX_HELD_BYTES / MEBIBYTE, "MiB in a row group");
  }
}

async function* rowsOf(
  newBuffer: () => AsyncBuffer,
  written: FileMetaData,
  columns: Column[],
  scan: Scan,
): AsyncGenerator<Iterable<ScannedRow>> {
  const decoded = new Map(columns.map(({ stored, element }) => [stored, element]));
  const schema = written.schema.map((element) => decoded.get(element) ?? element);
  let rowsBefore = 0;
  for (const group of written.row_groups) {
    const count = Number(group.num_rows);
    const { readColumn } = await parquetScan({
      file: newBuffer(),
      metadata: { ...written, schema, row_groups: [group], num_rows: group.num_rows },
      compressors: COMPRESSORS,
      parsers: PARSERS,
      useOffsetIndex: false,
      utf8: false,
    }).catch(damaged(scan));
    const share = BATCH_BYTES / sizeOf(group, columns, "total_uncompressed_size");
    const step = Math.min(BATCH_ROWS, Math.ceil(count * share));
    // A nested column is decoded from its start each time. Once it is read whole, hyparquet keeps it.
    for (const { element } of columns.filter(({ isNested }) => isNested)) {
      await readColumn({ column: element.name, rowStart: 0, rowEnd: count }).catch(damaged(scan));
    }
    for (let rowStart = 0; rowStart < count; rowStart += step) {
      scan.signal?.throwIfAborted();
      const rowEnd = Math.min(rowStart + step, count);
      const values = await Promise.all(
        columns.map(({ element }) => readColumn({ column: element.name, rowStart, rowEnd })),
      ).catch(damaged(scan));
      yield zipped(columns, values, rowsBefore + rowStart + 1, rowEnd - rowStart);
    }
    rowsBefore += count;
  }
}

/** One row at a time, since a batch of rows takes many times the memory of its columns. */
function* zipped(
  columns: Column[],
  values: ArrayLike<unknown>[],
  firstLine: number,
  count: number,
): Generator<ScannedRow> {
  for (let row = 0; row < count; row++) {
    const cells = new Map<string, Cell>();
    for (const [index, { name, cellOf }] of columns.entries())
      cells.set(name, cellOf(values[index]?.[row]));
    yield { line: firstLine + row, cells };
  }
}
