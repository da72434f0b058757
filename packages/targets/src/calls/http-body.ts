import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { errorCode, errorMessage } from "@plumbline/io";
import { charsetOf, type Decoded, decode } from "./decode.js";

type Unpack = (bytes: Buffer, limit: { maxOutputLength: number }) => Promise<Buffer>;

const UNPACKERS = new Map<string, Unpack>([
  ["gzip", promisify(gunzip)],
  ["x-gzip", promisify(gunzip)],
  ["br", promisify(brotliDecompress)],
  // Servers send either format under this name. Only zlib's starts with the method 8.
  [
    "deflate",
    (bytes, limit) => promisify(bytes.readUInt8() % 16 === 8 ? inflate : inflateRaw)(bytes, limit),
  ],
]);

/** A response's bytes as text, by its `content-encoding` and `charset`. */
export async function decodeBody(
  body: Buffer,
  headers: Record<string, string>,
  maxBytes: number,
): Promise<Decoded> {
  if (body.length === 0) return { text: "" };
  const codings = headers["content-encoding"]?.toLowerCase().match(/[^\s,]+/g) ?? [];
  let bytes = body;
  for (const coding of codings.filter((name) => name !== "identity").reverse()) {
    const unpack = UNPACKERS.get(coding);
    if (!unpack) {
      const problem = `has the content-encoding ${coding}; only gzip, deflate and br are read`;
      return { text: "", problem };
    }
    try {
      bytes = await unpack(bytes, { maxOutputLength: maxBytes });
    } catch (error) {
      throw new Error(
        errorCode(error) === "ERR_BUFFER_TOO_LARGE"
          ? `its answer unpacks to more than ${maxBytes} bytes`
          : `its answer is not valid ${coding}: ${errorMessage(error)}`,
      );
    }
  }
  const { text, problem } = decode(bytes, charsetOf(headers["content-type"]));
  return { text, problem: problem && `${problem}; declare its charset in content-type` };
}
