import { formatCsv } from "@plumbline/io";
import type { Population } from "./groups.js";
import type { LabelledSample } from "./sample.js";

const COLUMNS = ["id", "group", "label", "quotation", "condition", "exclusion", "text"];

/** A row for each document and condition. A corrected copy can be given to `--calibration`. */
export function labelsCsv({ groups }: Population, samples: readonly LabelledSample[]): Buffer {
  const rows = samples.flatMap(({ inclusion, exclusion, documents }) =>
    documents.map(({ id, group, state, quote, text }) => [
      id,
      groups[group]?.value,
      state,
      quote,
      inclusion,
      exclusion,
      text,
    ]),
  );
  return formatCsv([COLUMNS, ...rows]);
}
