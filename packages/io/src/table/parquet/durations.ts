// Parquet stores a duration as a bare count. Its unit is in the Arrow schema that the writer adds.
import type { DataType, Field } from "@uwdata/flechette";
import type { FileMetaData, SchemaElement } from "hyparquet";
import { errorMessage, InputError } from "../../problems.js";

/** By Arrow's number for each unit, from seconds to nanoseconds. */
const PER_SECOND = [1, 1e3, 1e6, 1e9];

export type DurationUnits = ReadonlyMap<SchemaElement, number>;

/** For each column or field of durations, how many of its units make a second. */
export async function durationUnits(metadata: FileMetaData, file: string): Promise<DurationUnits> {
  const written = metadata.key_value_metadata?.find(({ key }) => key === "ARROW:schema")?.value;
  const leaves = metadata.schema.slice(1).filter(({ num_children: children }) => !children);
  if (!written || !leaves.some(({ type }) => type === "INT64")) return new Map();
  const { tableFromIPC, Type } = await import("@uwdata/flechette");
  let fields: Field[];
  try {
    ({ fields } = tableFromIPC(new Uint8Array(Buffer.from(written, "base64"))).schema);
  } catch (cause) {
    const message = `has an Arrow schema that cannot be read (${errorMessage(cause)}); save columns of unusual types, such as 128-bit integers, as text`;
    throw new InputError({ file, message }, { cause });
  }
  const types = fields.flatMap(({ type }) => leavesOf(type));
  // Both schemas list their leaves in one order, though they name the parts of a list differently.
  return new Map(
    leaves.flatMap((leaf, index) => {
      const type = types[index];
      const isDuration = type?.typeId === Type.Duration && leaf.type === "INT64";
      return isDuration ? [[leaf, PER_SECOND[type.unit] ?? Number.NaN]] : [];
    }),
  );
}

function leavesOf(type: DataType): DataType[] {
  if ("dictionary" in type) return leavesOf(type.dictionary);
  return "children" in type ? type.children.flatMap((one: Field) => leavesOf(one.type)) : [type];
}
