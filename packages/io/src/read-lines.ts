import { closeSync, createReadStream, openSync, readSync } from "node:fs";

const NEWLINE = 0x0a;
const BLOCK_BYTES = 32_768;
const BLOCKS_KEPT = 8;

/** Where a line lies in its file, in bytes and without its line end. */
export type LineSpan = [offset: number, length: number];

/** Yields a UTF-8 file's lines in order, holding only one at a time. */
export async function* readLines(path: string): AsyncGenerator<{ text: string; span: LineSpan }> {
  let offset = 0;
  let pieces: Buffer[] = [];
  const takeLine = (): { text: string; span: LineSpan } => {
    const line = Buffer.concat(pieces);
    const span: LineSpan = [offset, line.length];
    pieces = [];
    offset += line.length + 1;
    return { text: line.toString(), span };
  };
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      pieces.push(chunk.subarray(start, end));
      yield takeLine();
      start = end + 1;
    }
    if (start < chunk.length) pieces.push(chunk.subarray(start));
  }
  if (pieces.length > 0) yield takeLine();
}

export function readLineAt(path: string, span: LineSpan): string {
  return readBytes(path, span).toString();
}

/** `readLineAt` for many lines of a file that only grows. Lines that lie close together cost one read. */
export function lineReader(path: string): (span: LineSpan) => string {
  const blocks = new Map<number, Buffer>();
  return ([offset, length]) => {
    const start = offset - (offset % BLOCK_BYTES);
    const end = offset - start + length;
    let block = blocks.get(start);
    if (!block || block.length < end) {
      if (length > BLOCK_BYTES) return readLineAt(path, [offset, length]);
      const [oldest = 0] = blocks.keys();
      if (blocks.size >= BLOCKS_KEPT) blocks.delete(oldest);
      block = readBytes(path, [start, Math.max(BLOCK_BYTES, end)]);
      blocks.set(start, block);
    }
    return block.toString("utf8", offset - start, end);
  };
}

function readBytes(path: string, [offset, length]: LineSpan): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}
