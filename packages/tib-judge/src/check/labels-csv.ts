import { formatCsv } from "@plumbline/io";
import type { Population } from "./groups.js";
import type { LabelledSample } from "./sample.js";

const COLUMNS = ["id", "group", "label", "quotation", "condition", "exclusion", "text"];

/** A row for each document and condition. A corrected copy can be given to `--calibration`. */
export function labelsCsv(
  population: Population,
  samples: readonly LabelledSample[],
): Iterable<string> {
  return formatCsv(rowsOf(population, samples));
}

function* rowsOf({ groups }: Population, samples: readonly LabelledSample[]): Generator<unknown[]> {
  yield COLUMNS;
  for (const { inclusion, exclusion, documents } of samples) {
    for (const { id, group, state, quote, text } of documents) {
      yield [id, groups[group]?.value, state, quote, inclusion, exclusion, text];
    }
  }
}
