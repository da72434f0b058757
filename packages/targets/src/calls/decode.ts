import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

/** UTF-16 without its byte order mark is often valid UTF-8, with a control byte beside each letter. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const WIDE_LETTERS = /([\u0000-\u0006]).\1/s;

/** With a `problem`, which completes "The output …", `text` is only good for showing. */
export type Decoded = { text: string; problem?: string };

/** Reads bytes in the encoding of their byte order mark, else in `charset`. */
export function decode(bytes: Buffer, charset = "utf-8"): Decoded {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(charset);
  const garbled = (problem: string): Decoded => ({ text: bytes.toString(), problem });
  if (encoding === null) return garbled(`is in the unknown charset ${charset}`);
  const problem = `is not ${encoding.toUpperCase()} text`;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return WIDE_LETTERS.test(text) ? garbled(problem) : { text };
  } catch {
    return garbled(problem);
  }
}

/** The `charset` of a media type. */
export function charsetOf(mediaType = ""): string | undefined {
  return /;\s*charset="?([^\s";,]+)/i.exec(mediaType)?.[1];
}
