import type { ReadOptions } from "../../read.js";
import { containerOf } from "../format.js";
import { checkRowLength } from "../limits.js";
import type { Scan } from "../scan.js";
import { bytesOf, decoded, linesOf, peek, piecesOf } from "../text.js";
import { type Item, itemsOf } from "./items.js";
import { keysIn } from "./parts.js";

/** The first line opens an object and does not close it. */
const IS_SPREAD = /^\s*\{(?:.*[[{,:])?[^\S\n]*\n/;

type ObjectOptions = ReadOptions & Pick<Scan, "maxRowLength">;

/** The keys of the first object in a file of JSON, as far as its first MiB shows. None in any other file. */
export async function firstJsonKeys(path: string, options: ReadOptions): Promise<string[]> {
  for await (const piece of await piecesAt(path, options)) {
    const opening = /^\s*(?:\[\s*)?(?:\{\s*\}[\s,]*)*(?=\{)/.exec(piece);
    return opening ? keysIn(piece.slice(opening[0].length)) : [];
  }
  return [];
}

/**
 * The texts of JSON that is no table, gzipped or not, a few at a time: one on each line, the items
 * of a list, or objects that are spread over lines.
 */
export async function* jsonItemsIn(path: string, options: ObjectOptions): AsyncGenerator<Item[]> {
  const scan = scanOf(path, options);
  const [start = "", pieces] = await peek(await piecesAt(path, options));
  yield* IS_SPREAD.test(start) ? spreadItems(pieces, scan) : itemsOf(start, pieces, scan);
}

function scanOf(path: string, options: ObjectOptions): Scan {
  return { ...options, file: options.name ?? path, required: [] };
}

async function piecesAt(path: string, options: ReadOptions): Promise<AsyncGenerator<string>> {
  const scan = scanOf(path, options);
  const container = await containerOf(path, scan);
  const isText = container === "text" || container === "gzip";
  return piecesOf(decoded(isText ? bytesOf(path, container === "gzip", scan) : [], scan));
}

/** A further object starts where `{` follows `}` in the first column, as `jq` prints them. */
async function* spreadItems(pieces: AsyncIterable<string>, scan: Scan): AsyncGenerator<Item[]> {
  let item: Item = { line: 1, source: "" };
  let [line, last] = [0, ""];
  for await (const lines of linesOf(pieces, { ...scan, maxRows: Number.POSITIVE_INFINITY })) {
    let from = 0;
    for (const [index, text] of lines.entries()) {
      line += 1;
      if (last === "}" && text.startsWith("{")) {
        yield [{ ...item, source: item.source + lines.slice(from, index).join("\n") }];
        [item, from] = [{ line, source: "" }, index];
      }
      last = text || last;
    }
    item.source += `${lines.slice(from).join("\n")}\n`;
    checkRowLength(item.source.length, { file: scan.file, line: item.line }, scan.maxRowLength);
  }
  yield [item];
}
