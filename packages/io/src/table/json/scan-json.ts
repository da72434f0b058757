import { InputError } from "../../problems.js";
import { parseJson } from "../../read.js";
import { type Cell, detached } from "../cell.js";
import {
  columnKey,
  columnNamer,
  MissingColumnsError,
  missingColumns,
  repeatedColumn,
} from "../columns.js";
import { checkColumnCount, checkRowCount, Faults } from "../limits.js";
import type { OnRow, Scan, TableSummary } from "../scan.js";
import type { Item } from "./items.js";
import { writtenValues } from "./parts.js";

export async function scanJson(
  batches: AsyncIterable<Item[]>,
  scan: Scan,
  onRow: OnRow,
): Promise<TableSummary> {
  const { file } = scan;
  const keys = new Keys(scan);
  const faults = new Faults(file);
  let rows = 0;
  for await (const items of batches) {
    for (const item of items) {
      const object = faults.attempt(() => parseRow(item, keys, file));
      checkColumnCount(keys.count, { file, line: item.line });
      if (object === undefined) continue;
      checkRowCount(++rows, scan);
      const { line, source } = item;
      onRow({ line, cells: cellsOf(object, source, keys), ...(scan.lossless && { source }) });
    }
  }
  const columns = keys.names();
  const missing = missingColumns(scan.required, columns, scan.substitutes);
  if (rows > 0 && missing.length > 0) {
    const message = `no line has the key ${missing.join(", ")} (found: ${columns.join(", ")})`;
    throw new MissingColumnsError([...faults.problems, { file, message }], missing, columns);
  }
  faults.throwIfAny();
  return { format: "jsonl", columns, notes: [] };
}

type Column = { name: string; isSelected: boolean };

/** The column of each key, worked out once. */
class Keys {
  readonly #scan: Scan;
  readonly #nameOf: (written: string) => string;
  readonly #bySpelling = new Map<string, Column>();
  readonly #byKey = new Map<string, Column>();

  constructor(scan: Scan) {
    this.#scan = scan;
    this.#nameOf = columnNamer(scan);
  }

  get count(): number {
    return this.#bySpelling.size;
  }

  columnOf(written: string): Column {
    return this.#bySpelling.get(written) ?? this.#add(written);
  }

  names(): string[] {
    return [...new Set([...this.#bySpelling.values()].map(({ name }) => name))];
  }

  /** The column that two of a row's keys stand for. */
  repeatedAmong(written: string[]): string | undefined {
    const names = written.map((key) => this.columnOf(key).name);
    return this.#bySpelling.size > this.#byKey.size ? repeatedColumn(names) : undefined;
  }

  #add(written: string): Column {
    const { select, lossless } = this.#scan;
    const name = this.#nameOf(written);
    // `Plan` in one row and `plan` in the next are one column.
    const same = lossless ? undefined : this.#byKey.get(columnKey(name));
    const column = same ?? { name, isSelected: select?.(name) ?? true };
    this.#byKey.set(columnKey(name), column);
    this.#bySpelling.set(written, column);
    return column;
  }
}

function parseRow({ line, source }: Item, keys: Keys, file: string): object {
  const value = parseJson(source, file, line);
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError({ file, line, message: "must be one JSON object" });
  }
  const repeated = keys.repeatedAmong(Object.keys(value));
  if (repeated === undefined) return value;
  throw new InputError({ file, line, message: `has the key ${repeated} twice; keep one` });
}

function cellsOf(object: object, source: string, keys: Keys): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  let written: Map<string, string> | undefined;
  for (const [key, value] of Object.entries(object)) {
    const { name, isSelected } = keys.columnOf(key);
    if (!isSelected) continue;
    if (value === null || typeof value === "string") {
      cells.set(name, value);
      continue;
    }
    written ??= writtenValues(source);
    const type = typeof value;
    const text = detached(written.get(key) ?? "");
    cells.set(name, { type: type === "number" || type === "boolean" ? type : "nested", text });
  }
  return cells;
}
