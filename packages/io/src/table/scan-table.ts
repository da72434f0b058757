import { InputError } from "../problems.js";
import { scanCsv } from "./csv/scan-csv.js";
import { containerOf, isJsonLines, OTHER_WORKBOOK } from "./format.js";
import { itemsOf } from "./json/items.js";
import { scanJson } from "./json/scan-json.js";
import { MAX_SCANNED_BYTES } from "./limits.js";
import type { OnRow, Scan, ScanOptions, TableSummary } from "./scan.js";
import { bytesOf, decoded, linesOf, peek, piecesOf } from "./text.js";

/**
 * Goes through a table's rows without holding them: CSV with any usual separator, JSON Lines or a
 * JSON list, gzipped or not, Parquet or xlsx, of up to 4 GiB by default. The columns that the caller
 * names come in the caller's spelling.
 *
 * It rejects with an `InputError` that lists the rows it cannot read for certain. That may be after
 * other rows were given, so rely on none until it resolves.
 *
 * @example
 * const plans = new Set<Cell | undefined>();
 * await scanTable("tickets.parquet", { required: ["plan"] }, ({ cells }) => plans.add(cells.get("plan")));
 */
export async function scanTable(
  path: string,
  options: ScanOptions,
  onRow: OnRow,
): Promise<TableSummary> {
  const { name: file = path, maxBytes = MAX_SCANNED_BYTES } = options;
  const scan: Scan = { ...options, file, maxBytes };
  const container = await containerOf(path, scan);
  if (container === "ole") throw new InputError({ file, message: OTHER_WORKBOOK });
  // These load on demand, to keep the start of a program quick.
  if (container === "zip") return (await import("./xlsx/scan-xlsx.js")).scanXlsx(path, scan, onRow);
  if (scan.sheet !== undefined) {
    throw new InputError({
      file,
      message: "has no sheets to choose from, since it is no workbook",
    });
  }
  if (container === "parquet") {
    return (await import("./parquet/scan-parquet.js")).scanParquet(path, scan, onRow);
  }

  const text = decoded(bytesOf(path, container === "gzip", scan), scan);
  const [start = "", pieces] = await peek(piecesOf(text));
  if (isJsonLines(path, start)) return scanJson(itemsOf(start, pieces, scan), scan, onRow);
  const { header: _, ...summary } = await scanCsv(linesOf(pieces, scan), scan, (row) => onRow(row));
  return summary;
}
