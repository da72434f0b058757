import { isUtf8 } from "node:buffer";
import type { Compressors, ParquetParsers, SchemaElement } from "hyparquet";
import { compressors, decompressLz4Raw } from "hyparquet-compressors";
import { type Cell, dateCell, jsonOf, timeOfDay } from "../cell.js";

const PER_MILLISECOND = { MILLIS: 1n, MICROS: 1000n, NANOS: 1_000_000n };

export const COMPRESSORS: Compressors = {
  ...compressors,
  // A column of nulls has an empty page, on which the library's decoder fails.
  LZ4_RAW: (input, length) => (length > 0 ? decompressLz4Raw(input, length) : new Uint8Array()),
};

/** hyparquet would parse JSON, rounding its numbers. */
export const PARSERS: Partial<ParquetParsers> = {
  jsonFromBytes: (bytes) => bytes && Buffer.from(bytes).toString(),
};

/**
 * A column as hyparquet is to decode it, and what to make of each value. A decimal is decoded as the
 * integer that is stored, since it may have more digits than a number holds.
 */
export function readingOf(element: SchemaElement): {
  element: SchemaElement;
  cellOf: (value: unknown) => Cell;
} {
  const { type, converted_type: converted, logical_type: logical, scale = 0 } = element;
  const reading = (
    convert: (value: never) => Cell,
    decoded = element,
  ): ReturnType<typeof readingOf> => ({
    element: decoded,
    cellOf: (value) => (value === null || value === undefined ? null : convert(value as never)),
  });
  const stored = { ...element, converted_type: undefined, logical_type: undefined };
  if (converted === "DECIMAL") return reading((value) => decimalCell(value, scale), stored);
  if (converted === "INTERVAL") return reading(isoDuration, stored);
  if (logical?.type === "TIME") {
    return reading((value: bigint | number) =>
      timeOfDay(Number(BigInt(value) / PER_MILLISECOND[logical.unit])),
    );
  }
  // So fastparquet stores a duration, which may be longer than a day.
  if (converted === "TIME_MICROS") return reading((value: bigint) => cellOf(Number(value) / 1000));
  if (logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC) {
    return reading((value: Date) => dateCell(value.getTime(), "Z"));
  }
  return reading(type === "FLOAT" ? (value: number) => cellOf(shortestFloat(value)) : cellOf);
}

function cellOf(value: unknown): Cell {
  if (typeof value === "string") return value;
  // pandas marks a missing number as NaN.
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  if (typeof value === "boolean") return { type: "boolean", text: String(value) };
  if (typeof value === "bigint" || Number.isFinite(value))
    return { type: "number", text: String(value) };
  if (typeof value !== "object") return String(value);
  if (value instanceof Date) return dateCell(value.getTime());
  if (value instanceof Uint8Array)
    return Buffer.from(value).toString(isUtf8(value) ? "utf8" : "hex");
  const json = (part: unknown): string => jsonOf(cellOf(part));
  if (Array.isArray(value)) return { type: "nested", text: `[${value.map(json).join()}]` };
  const members = Object.entries(value).map(
    ([key, part]) => `${JSON.stringify(key)}:${json(part)}`,
  );
  return { type: "nested", text: `{${members.join()}}` };
}

function decimalCell(stored: Uint8Array | bigint | number, scale: number): Cell {
  const units =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString("hex")}`))
      : BigInt(stored);
  const digits = String(units < 0 ? -units : units).padStart(scale + 1, "0");
  const unsigned = scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits;
  return { type: "number", text: units < 0 ? `-${unsigned}` : unsigned };
}

function isoDuration(stored: Uint8Array): string {
  const [months, days, milliseconds = 0] = [0, 4, 8].map((at) =>
    Buffer.from(stored).readUInt32LE(at),
  );
  return `P${months}M${days}DT${milliseconds / 1000}S`;
}

/** The 0.1 that was written, for the 0.10000000149 that 32 bits hold. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}
