import { closeSync, createReadStream, openSync, readSync } from "node:fs";

const NEWLINE = 0x0a;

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

export function readLineAt(path: string, [offset, length]: LineSpan): string {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}
