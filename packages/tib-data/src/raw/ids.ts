import { crc32 } from "node:zlib";
import { type Cell, type Fault, faultsOf } from "./cells.js";
import type { TextList } from "./lists.js";

/** The ids that are empty or repeated. */
export function idFaults(ids: TextList, lines: Int32Array): Fault[] {
  // Only ids whose checksum repeats are held as strings.
  const sums = Uint32Array.from(lines, (_, row) => crc32(ids.at(row)));
  const repeated = new Set(sums.toSorted().filter((sum, at, all) => sum === all[at - 1]));
  const firstLines = new Map<string, number>();
  const faulty: Cell[] = [];
  for (const [row, line] of lines.entries()) {
    const text = ids.at(row);
    if (text === "" || firstLines.has(text)) faulty.push({ line, text, rows: 1 });
    else if (repeated.has(sums[row] ?? 0)) firstLines.set(text, line);
  }
  const explain = (text: string): string =>
    `${text === "" ? "is empty" : `is also the id on line ${firstLines.get(text)}`}; each row needs its own`;
  return faultsOf(faulty, explain).faults;
}
