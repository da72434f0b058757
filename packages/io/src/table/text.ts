import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode, InputError } from "../problems.js";
import { createDecoder, unreadableError } from "../read.js";
import { checkLineCount, checkRowLength, checkUnpackedSize } from "./limits.js";
import type { Scan } from "./scan.js";

/** The header is looked for in the first piece. The others are short, which spares the garbage collector. */
const FIRST_PIECE_LENGTH = 2 ** 20;
const PIECE_LENGTH = 2 ** 16;
const HELD_BACK = 1024;

export async function* bytesOf(
  path: string,
  isGzip: boolean,
  { file }: Scan,
): AsyncGenerator<Buffer> {
  const stream = createReadStream(path);
  try {
    // An error of either stream reaches the reader of the last.
    yield* isGzip ? pipeline(stream, createGunzip({ chunkSize: 2 ** 16 }), () => {}) : stream;
  } catch (cause) {
    if (!errorCode(cause)?.startsWith("Z_")) throw unreadableError(file, cause);
    throw new InputError({ file, message: "is not a whole gzip file" }, { cause });
  }
}

export async function* decoded(
  chunks: AsyncIterable<Buffer> | Buffer[],
  scan: Scan,
): AsyncGenerator<string> {
  let decode: ReturnType<typeof createDecoder> | undefined;
  let size = 0;
  for await (const chunk of chunks) {
    scan.signal?.throwIfAborted();
    size += chunk.length;
    checkUnpackedSize(size, scan);
    decode ??= createDecoder(chunk, scan.file);
    yield decode(chunk, { stream: true });
  }
  if (decode) yield decode(undefined, { stream: false });
}

/**
 * A text in long pieces, at least one, with `\n` for every line end. Text copied from a chat loses
 * its code fence, and its lines keep their numbers.
 */
export async function* piecesOf(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  let isFenced: boolean | undefined;
  const tidy = (piece: string): string => {
    const opensFence = isFenced === undefined && /^\s*```/.test(piece);
    isFenced ??= opensFence;
    return (opensFence ? piece.replace(/```.*/, "") : piece).replace(/\r\n?/g, "\n");
  };
  for await (const text of texts) {
    held += text;
    if (held.length < (isFenced === undefined ? FIRST_PIECE_LENGTH : PIECE_LENGTH)) continue;
    // The end is held back, since it may be the closing fence.
    const end = held.length - HELD_BACK;
    const cut = end + Number(held.startsWith("\r\n", end - 1));
    yield tidy(held.slice(0, cut));
    held = held.slice(cut);
  }
  const last = tidy(held);
  yield isFenced ? last.trimEnd().replace(/```$/, "") : last;
}

/** Whole lines, many at a time, since waiting for each would take longer than reading it. */
export async function* linesOf(
  pieces: AsyncIterable<string>,
  scan: Scan,
): AsyncGenerator<string[]> {
  let unfinished = "";
  let lines: string[] = [];
  let count = 0;
  for await (const piece of pieces) {
    if (lines.length > 0) yield lines;
    lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    checkRowLength(lines[0].length, { file: scan.file, line: count + 1 }, scan.maxRowLength);
    unfinished = lines.pop() ?? "";
    count += lines.length;
    checkLineCount(count + 1, scan);
  }
  yield [...lines, unfinished];
}

/** The first item, and all the items. */
export async function peek<T>(
  items: AsyncGenerator<T>,
): Promise<[T | undefined, AsyncGenerator<T>]> {
  const first = await items.next();
  async function* all(): AsyncGenerator<T> {
    try {
      if (!first.done) yield first.value;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return [first.value, all()];
}
