// pandas stores a period, as of `dt.to_period("M")`, as a count from 1970. Only its metadata tells.
import type { FileMetaData } from "hyparquet";
import * as z from "zod";
import { parseJsonOrNothing } from "../../json-or-nothing.js";
import { InputError } from "../../problems.js";
import { type Cell, dateCell } from "../cell.js";

const PandasMetadata = z
  .object({ columns: z.array(z.object({ field_name: z.unknown(), numpy_type: z.string() })) })
  .catch({ columns: [] });

const day = (count: number): string => dateCell(Date.UTC(1970, 0, 1 + count)).text;
const month = (count: number): string => dateCell(Date.UTC(1970, count)).text.slice(0, 7);
const year = (count: number): string => String(1970 + count);

/** As pandas writes them in CSV. */
const SPELLINGS = new Map(
  Object.entries<(count: number) => string>({
    D: day,
    "W-SUN": (count) => `${day(7 * count - 10)}/${day(7 * count - 4)}`,
    M: month,
    "Q-DEC": (count) => `${year(Math.floor(count / 4))}Q${(count & 3) + 1}`,
    "Y-DEC": year,
    "A-DEC": year,
  }),
);

/** What to make of the values of each column of periods, by its stored name. */
export function periodReadings(
  metadata: FileMetaData,
  file: string,
): Map<unknown, { cellOf: (value: unknown) => Cell }> {
  const written = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "";
  const { columns } = PandasMetadata.parse(parseJsonOrNothing(written));
  return new Map(
    columns.flatMap(({ field_name: name, numpy_type: type }) => {
      const frequency = /^period\[([\w-]+)\]$/.exec(type)?.[1];
      if (frequency === undefined) return [];
      const cellOf = (value: unknown): Cell => {
        if (value === null || value === undefined) return null;
        const spell = SPELLINGS.get(frequency);
        if (spell) return spell(Number(value));
        const message = `has pandas periods of ${frequency} in the column ${name}; save them as text, with astype(str)`;
        throw new InputError({ file, message });
      };
      return [[name, { cellOf }]];
    }),
  );
}
