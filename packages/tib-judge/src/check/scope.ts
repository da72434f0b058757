import { count } from "@plumbline/helpers";
import type { Value } from "@plumbline/tib-data";
import { keylessClient } from "../asking/client.js";
import type { AskingOptions } from "../asking/options.js";
import { reviewerMethod } from "../asking/reviewer.js";
import type { GroupingOptions, Population } from "./groups.js";
import { DEFAULT_SEED, type SampledDocument, type SamplingOptions } from "./sample.js";

/** What was asked of which documents. */
export type Scope = {
  version: 1;
  corpus: string;
  where: string[];
  by: string | null;
  /** Those that pass the filters; `ungrouped` of them have no value or date to be grouped by. */
  documents: number;
  ungrouped: number;
  seed: string;
  judge: string;
  notes: string[];
};

export type PlannedGroup = { value: Value; documents: number; sampled: number };

export function scopeOf(
  population: Population,
  options: GroupingOptions & SamplingOptions & AskingOptions,
): Scope {
  const { corpus, where = [], seed = DEFAULT_SEED } = options;
  const { by, ungrouped } = population;
  const { size: documents, notes } = population.corpus;
  const judge = reviewerMethod(keylessClient(options).identity);
  return { version: 1, corpus, where: [...where], by, documents, ungrouped, seed, judge, notes };
}

export function plannedGroups(
  { groups }: Population,
  documents: readonly SampledDocument[],
): PlannedGroup[] {
  return groups.map(({ value, positions }, at) => ({
    value,
    documents: positions.length,
    sampled: count(documents, ({ group }) => group === at),
  }));
}
