import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { errorMessage, InputError } from "../../problems.js";
import { MEBIBYTE } from "../../read.js";
import { checkRowLength, checkUnpackedSize, pastLimit } from "../limits.js";
import type { Scan } from "../scan.js";
import { decoded } from "../text.js";

/** Sheets shrink some ten to fifty times, and the best that a zip file can do is a thousand. */
const MAX_RATIO = 300;
const SMALL_PART_BYTES = 16 * MEBIBYTE;
const MAX_PARTS = 10_000;

/** Tags come without their namespace prefix. */
export type XmlVisitor = {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  /** `text` is what stands directly before the closing tag. */
  close?(tag: string, text: string): void;
  /** Asked now and then, so more may be visited after it is true. */
  isDone?(): boolean;
};

/** The XML parts of a zip file, read as streams. */
export class Archive {
  readonly #zip: ZipFile;
  readonly #scan: Scan;
  readonly #parts = new Map<string, Entry>();

  private constructor(zip: ZipFile, scan: Scan) {
    this.#zip = zip;
    this.#scan = scan;
  }

  static async open(path: string, scan: Scan): Promise<Archive> {
    let zip: ZipFile | undefined;
    try {
      zip = await openPromise(path, { autoClose: false });
      if (zip.entryCount > MAX_PARTS) throw pastLimit({ file: scan.file }, MAX_PARTS, "parts");
      const archive = new Archive(zip, scan);
      for await (const entry of zip.eachEntry())
        archive.#parts.set(entry.fileName.toLowerCase(), entry);
      return archive;
    } catch (cause) {
      zip?.close();
      throw cause instanceof InputError ? cause : damaged(scan, cause);
    }
  }

  close(): void {
    this.#zip.close();
  }

  has(part: string): boolean {
    return this.#parts.has(part.toLowerCase());
  }

  /** `maxBytes` is a lower limit than the file's, for a part whose content is kept. */
  async visit(part: string, visitor: XmlVisitor, maxBytes = Infinity): Promise<void> {
    const scan = { ...this.#scan, maxBytes: Math.min(maxBytes, this.#scan.maxBytes ?? Infinity) };
    let text = "";
    let sinceTag = 0;
    const parser = new Parser()
      .on("openTag", (name, attributes) => {
        text = "";
        sinceTag = 0;
        visitor.open?.(localName(name), (wanted) => attributeOf(attributes(), wanted));
      })
      .on("text", (raw) => (text += decodeXML(raw)))
      .on("cdata", (raw) => (text += raw))
      .on("closeTag", (name) => visitor.close?.(localName(name), text))
      .on("error", (cause) => {
        throw damaged(scan, cause);
      });
    for await (const xml of decoded(this.#unpack(part, scan), scan)) {
      sinceTag += xml.length;
      checkRowLength(sinceTag, { file: scan.file });
      parser.write(xml);
      if (visitor.isDone?.()) return;
    }
    parser.end();
  }

  /** yauzl fails a part that unpacks to more than it declares. */
  async *#unpack(part: string, scan: Scan): AsyncGenerator<Buffer> {
    const entry = this.#parts.get(part.toLowerCase());
    if (entry === undefined) throw damaged(scan, `${part} is missing`);
    checkUnpackedSize(entry.uncompressedSize, scan);
    if (entry.uncompressedSize > Math.max(SMALL_PART_BYTES, MAX_RATIO * entry.compressedSize)) {
      throw pastLimit({ file: scan.file }, MAX_RATIO, "times its size when it is unpacked");
    }
    try {
      yield* await this.#zip.openReadStreamPromise(entry);
    } catch (cause) {
      throw damaged(scan, cause);
    }
  }
}

export function damaged({ file }: Scan, cause: unknown): InputError {
  const message = `is not a whole workbook (${errorMessage(cause)}); save it again`;
  return new InputError({ file, message }, { cause });
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** A name that starts with `:` may have any prefix. */
function attributeOf(attributes: Record<string, string>, wanted: string): string | undefined {
  const name =
    wanted[0] === ":" ? Object.keys(attributes).find((one) => one.endsWith(wanted)) : wanted;
  const value = attributes[name ?? wanted];
  return value && decodeXML(value);
}
