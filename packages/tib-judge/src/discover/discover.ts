import type { Usage } from "@plumbline/judge-client";
import type { Definition } from "../blind/request.js";
import { withAnnotator } from "../check/labelling/annotator.js";
import { type ConditionResult, measureCondition } from "../check/measure.js";
import {
  RESULT_FILES,
  removeResultFiles,
  writeResultJson,
  writeResults,
} from "../check/result-files.js";
import { type LabelledSample, labelSample } from "../check/sample.js";
import { intervalsForAll } from "./decision.js";
import {
  type DiscoverOptions,
  type DiscoveryScope,
  drawForMeasuring,
  prepareDiscovery,
  withDigests,
} from "./prepare.js";
import { proposeConditions } from "./propose.js";
import { PROPOSALS_FILE } from "./stored-proposals.js";

/** The content of `result.json`. */
export type DiscoveryResult = DiscoveryScope & {
  status: "discovered";
  /** All that were tried, in the model's order. `check` is the command that measures one again. */
  conditions: (ConditionResult & { check?: string })[];
  /** The level of each interval, at which all the differences hold together at 95% or more. */
  confidence: number;
  /** How many texts the proposer read, and how many of its proposals were not tried. */
  proposer: { read: number; dropped: number };
  /** Those that the service said it ran for the labels. */
  served_models: string[];
  usage: Usage;
};

export type DiscoveryOutcome = { result: DiscoveryResult; samples: LabelledSample[] };

type Writers = {
  page?(outcome: DiscoveryOutcome): string;
  /** Spells the command that checks one condition, with `sample` documents for each group. */
  checkCommand?(condition: Definition, sample: number): string;
};

/**
 * Has a model propose conditions from a few texts of two groups, and measures each on the others.
 * It writes the files that `checkCorpus` does. If the model gives no proposals or no labels it throws
 * `UnansweredError` or `UnfinishedError`, and the same call then pays only for what is missing.
 *
 * @example
 * const by = ["plan", "Basic", "Pro"];
 * const { result } = await discoverDifferences({ corpus: "tickets.csv", by, output: "found", judge: {} });
 * result.conditions.filter((one) => one.result !== "no-clear-difference");
 */
export async function discoverDifferences(
  options: DiscoverOptions & Writers,
): Promise<DiscoveryOutcome> {
  const { output, signal, page, checkCommand } = options;
  const prepared = await prepareDiscovery(options);
  return withAnnotator(options, async (annotator) => {
    await removeResultFiles(output, RESULT_FILES);
    if (options.fresh) await removeResultFiles(output, [PROPOSALS_FILE]);
    const { source } = prepared;
    const proposals =
      "stored" in source
        ? source.stored
        : withDigests(prepared, await proposeConditions(annotator.client, source.contrast, signal));
    await writeResultJson(output, PROPOSALS_FILE, proposals);

    const { population, documents, size } = await drawForMeasuring(prepared, proposals, options);
    const samples = await labelSample(annotator, documents, proposals.conditions);
    const intervals = intervalsForAll(samples.length);
    const conditions = samples.map((sample) => ({
      ...measureCondition(population, sample, intervals),
      check: checkCommand?.(sample, size),
    }));
    const result: DiscoveryResult = {
      status: "discovered",
      conditions,
      confidence: intervals.confidence,
      proposer: { read: proposals.read.length, dropped: proposals.dropped },
      ...prepared.scope,
      served_models: [...annotator.servedModels].sort(),
      usage: annotator.client.usage(),
    };
    const outcome = { result, samples };
    await writeResults(output, population, outcome, page?.(outcome));
    return outcome;
  });
}
