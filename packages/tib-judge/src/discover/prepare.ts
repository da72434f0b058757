import { digest, type Value } from "@plumbline/tib-data";
import { keylessClient } from "../asking/client.js";
import { type GroupingOptions, openGroups, type Population } from "../check/groups.js";
import type { AnnotatorOptions } from "../check/labelling/annotator.js";
import { checkResultFiles, RESULT_FILES } from "../check/result-files.js";
import {
  drawDocuments,
  type SampledDocument,
  type SamplingOptions,
  sampleSize,
} from "../check/sample.js";
import { type Scope, scopeOf } from "../check/scope.js";
import { intervalsForAll } from "./decision.js";
import { MAX_CONDITIONS } from "./prompt.js";
import type { Proposals } from "./propose.js";
import type { Contrast, Pair } from "./request.js";
import { type DistinctGroups, measuringPart, proposingPart, withoutRepeats } from "./split.js";
import { PROPOSALS_FILE, readProposals, type StoredProposals } from "./stored-proposals.js";

export type DiscoverOptions = GroupingOptions & SamplingOptions & AnnotatorOptions;

export type DiscoveryScope = Scope & {
  /** The two groups. A difference is the second less the first. */
  values: Value[];
  /** Documents left out because another has the same text. */
  repeats: number;
};

export type Prepared = {
  scope: DiscoveryScope;
  population: DistinctGroups;
  key: string;
  candidates: Pair<number[]>;
  /** The proposals of an earlier run, or what to ask for them. */
  source: { stored: StoredProposals } | { contrast: Contrast };
};

/** Finds all that can be wrong before anything is sent or written. */
export async function prepareDiscovery(options: DiscoverOptions): Promise<Prepared> {
  const { output, fresh, judge } = options;
  const { judgeKey } = keylessClient(options);
  await checkResultFiles(output, [PROPOSALS_FILE, ...RESULT_FILES]);
  const whole = await openGroups(options);
  const common = scopeOf(whole, options);
  const population = withoutRepeats(whole, common.seed);
  const { corpus, by, groups, repeats } = population;
  const values = groups.map(({ value }) => value);
  // With the groups in the other order, the same conditions serve.
  const key = digest([judgeKey, common.seed, by, values.map(String).sort()]);
  const stored = fresh ? undefined : await readProposals(output, key, population);
  // A sample past the limit is refused before the proposals are paid for.
  measuredSize(population, options, stored?.conditions.length ?? MAX_CONDITIONS);

  const candidates = proposingPart(population, common.seed);
  const prepared = { scope: { ...common, values, repeats }, population, key, candidates };
  if (stored) return { ...prepared, source: { stored } };
  const texts = await corpus.texts(candidates.flat());
  const contrast: Contrast = {
    column: by ?? undefined,
    groups: [
      { name: String(values[0]), texts: texts.slice(0, candidates[0].length) },
      { name: String(values[1]), texts: texts.slice(candidates[0].length) },
    ],
    maxInputChars: judge.maxInputChars,
  };
  return { ...prepared, source: { contrast } };
}

/** The proposals as they are stored, with the texts that they were made from. */
export function withDigests(
  { population, key, candidates }: Prepared,
  { conditions, shown, dropped }: Proposals,
): StoredProposals {
  const read = candidates.flatMap((positions, at) => positions.slice(0, shown[at]));
  return { version: 1, key, conditions, dropped, read: read.map(population.corpus.digest) };
}

export async function drawForMeasuring(
  prepared: Prepared,
  { conditions, read }: StoredProposals,
  options: DiscoverOptions,
): Promise<{ population: Population; documents: SampledDocument[]; size: number }> {
  const population = measuringPart(prepared.population, new Set(read));
  const size = measuredSize(population, options, conditions.length);
  const { seed } = prepared.scope;
  const documents = conditions.length === 0 ? [] : await drawDocuments(population, { size, seed });
  return { population, documents, size };
}

function measuredSize(
  population: Population,
  options: SamplingOptions,
  conditions: number,
): number {
  return sampleSize(population, options, conditions, intervalsForAll(conditions));
}
