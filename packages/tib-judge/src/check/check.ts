import { resolve } from "node:path";
import { formatCount } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import type { Gate } from "@plumbline/judge-calibration";
import type { Usage } from "@plumbline/judge-client";
import type { Value } from "@plumbline/tib-data";
import { type CostEstimate, estimateCost } from "../asking/estimate.js";
import type { Definition } from "../blind/request.js";
import type { AnnotatorCalibration } from "../calibration/calibrate.js";
import { type LabelFile, readLabelFile } from "../calibration/labels.js";
import {
  accuracyOn,
  type Calibrated,
  calibrateOn,
  calibrationCalls,
  definitionKey,
  tidyDefinition,
} from "./calibration.js";
import { type GroupingOptions, openGroups, type Population } from "./groups.js";
import {
  type Annotator,
  type AnnotatorOptions,
  unpaidWork,
  withAnnotator,
} from "./labelling/annotator.js";
import { type ConditionResult, measureCondition } from "./measure.js";
import { checkResultFiles, RESULT_FILES, removeResultFiles, writeResults } from "./result-files.js";
import {
  drawDocuments,
  type LabelledSample,
  labelSample,
  type SampledDocument,
  type SamplingOptions,
  sampleSize,
} from "./sample.js";
import { type PlannedGroup, plannedGroups, type Scope, scopeOf } from "./scope.js";

export type CheckOptions = GroupingOptions &
  SamplingOptions &
  AnnotatorOptions & {
    conditions: readonly { inclusion: string; exclusion?: string }[];
    /** The user's own labels. The gate defaults to 80% agreement. */
    calibration?: { labels: string; gate?: Gate };
    /** Labels only so many documents of the sample: see `previewCheck`. */
    preview?: number;
  };

/** `corrected_copy`: the labels began as the model's, so those that the user did not read agree. */
type Gated = AnnotatorCalibration & { corrected_copy: boolean };

/** `served_models`: those that the service said it ran for these labels. */
type Paid = Scope & { calibration: Gated | null; served_models: string[]; usage: Usage };

/** The content of `result.json`. A lone condition's figures are repeated at the top. */
export type CheckResult = Paid &
  Partial<Pick<ConditionResult, "groups" | "difference" | "result">> & {
    status: "checked";
    conditions: ConditionResult[];
  };

/** The annotator failed the gate, so no document of the corpus was sent. */
export type Refused = Paid & { status: "not-calibrated"; calibration: Gated };

export type CheckOutcome = { result: CheckResult; samples: LabelledSample[] };

export type Preview = Paid & {
  status: "previewed";
  conditions: (Definition & {
    examples: { id: string; group: Value; label: string; quotation: string; text: string }[];
  })[];
};

export type CheckPlan = Scope &
  CostEstimate & {
    status: "planned";
    groups: PlannedGroup[];
  };

type Prepared = {
  scope: Scope;
  conditions: Definition[];
  population: Population;
  documents: SampledDocument[];
  labels?: LabelFile;
};

const UNREADABLE_NAMED = 5;
const MAX_CONDITIONS = 20;
const MAX_DEFINITION_LENGTH = 10_000;

/**
 * Measures how often each condition is reported in each group of a raw export, on a sample that a
 * model labels. It writes `labels.csv`, `result.json` and, given `page`, `report.html`. If labels
 * are missing it throws `UnfinishedError`, and the same call then pays only for those.
 *
 * @example
 * const conditions = [{ inclusion: "The author reports a late fee." }];
 * const by = ["plan", "Basic", "Pro"];
 * const { result } = await checkCorpus({ corpus: "tickets.csv", conditions, by, output: "fees", judge: {} });
 */
export async function checkCorpus(
  options: Omit<CheckOptions, "preview"> & { page?(outcome: CheckOutcome): string },
): Promise<CheckOutcome | { result: Refused }> {
  const { output, calibration, page } = options;
  const own = calibration && resolve(calibration.labels);
  if (own === resolve(output, "labels.csv")) {
    const message = "is written anew by each check; rename it, and give --calibration the new name";
    throw new InputError({ file: calibration?.labels ?? own, message });
  }
  await checkResultFiles(output, RESULT_FILES);
  const prepared = await prepare({ ...options, preview: undefined });
  return withAnnotator(options, async (annotator) => {
    await removeResultFiles(output, RESULT_FILES);
    const labelled = await gateAndLabel(annotator, prepared, options);
    if ("status" in labelled) return { result: labelled };

    const { paid, samples, calibrated } = labelled;
    const conditions = samples.map((sample) =>
      measureCondition(prepared.population, sample, {
        accuracy: calibrated && accuracyOn(sample, calibrated),
      }),
    );
    const { groups, difference, result } = (conditions.length === 1 && conditions[0]) || {};
    const lone = groups && { groups, difference, result };
    const outcome: CheckOutcome = {
      result: { status: "checked", ...lone, conditions, ...paid },
      samples,
    };
    await writeResults(output, prepared.population, outcome, page?.(outcome));
    return outcome;
  });
}

/** Labels the first `preview` documents of the sample and gives no rate. The check reuses the labels. */
export async function previewCheck(
  options: CheckOptions & { preview: number },
): Promise<Preview | Refused> {
  const prepared = await prepare(options);
  const labelled = await withAnnotator(options, (one) => gateAndLabel(one, prepared, options));
  if ("status" in labelled) return labelled;
  const conditions = labelled.samples.map(({ documents, ...definition }) => ({
    ...definition,
    examples: documents.map(({ id, group, state, quote, text }) => ({
      id,
      group: prepared.population.groups[group]?.value ?? "",
      label: state,
      quotation: quote,
      text,
    })),
  }));
  return { status: "previewed", conditions, ...labelled.paid };
}

/** Counts and sizes the requests that are not yet paid for. It sends nothing and writes nothing. */
export async function planCheck(options: CheckOptions): Promise<CheckPlan> {
  const { scope, conditions, population, documents, labels } = await prepare(options);
  const work = await unpaidWork(
    options,
    ...calibrationCalls(labels?.labels ?? []).map(({ call }) => call),
    [documents.map(({ text }) => text), conditions],
  );
  const groups = plannedGroups(population, documents);
  return { status: "planned", groups, ...estimateCost(work, options.judge), ...scope };
}

/** Finds all that can be wrong before anything is sent or written. */
async function prepare(options: CheckOptions): Promise<Prepared> {
  const { seed, calibration, preview } = options;
  const conditions = readConditions(options.conditions);
  const implied = conditions.length === 1 ? conditions[0] : undefined;
  const labels = calibration && (await readLabelFile(calibration.labels, implied));
  const population = await openGroups(options);
  const size = sampleSize(population, options, conditions.length);
  return {
    scope: scopeOf(population, options),
    conditions,
    population,
    documents: await drawDocuments(population, { size, seed, first: preview }),
    labels,
  };
}

function readConditions(written: CheckOptions["conditions"]): Definition[] {
  const refuse = (message: string): InputError => new InputError({ file: "--condition", message });
  if (written.length === 0 || written.length > MAX_CONDITIONS) {
    throw refuse(`is given ${written.length} times; give it 1 to ${MAX_CONDITIONS} times`);
  }
  const conditions = written.map(tidyDefinition);
  for (const { inclusion, exclusion } of conditions) {
    if (inclusion === "")
      throw refuse('is empty; say what counts, as in "The author reports a late fee."');
    if (inclusion.length + exclusion.length > MAX_DEFINITION_LENGTH) {
      throw refuse(
        `passes the limit of ${formatCount(MAX_DEFINITION_LENGTH)} characters with its exclusion`,
      );
    }
  }
  if (new Set(conditions.map(definitionKey)).size === conditions.length) return conditions;
  throw refuse("gives the same condition twice");
}

async function gateAndLabel(
  annotator: Annotator,
  { scope, conditions, documents, labels }: Prepared,
  options: CheckOptions,
): Promise<Refused | { paid: Paid; samples: LabelledSample[]; calibrated?: Calibrated }> {
  const gate = options.calibration?.gate ?? { minimumAgreement: 0.8 };
  const calibrated = labels && (await calibrateOn(annotator, labels, { gate, conditions }));
  const calibration = calibrated
    ? { ...calibrated.calibration, corrected_copy: calibrated.isCorrectedCopy }
    : null;
  const paid = (): Paid => ({
    ...scope,
    calibration,
    served_models: [...annotator.servedModels].sort(),
    usage: annotator.client.usage(),
  });
  if (calibration?.passed === false) return { status: "not-calibrated", ...paid(), calibration };
  const samples = await labelSample(annotator, documents, conditions);
  const notes = [...scope.notes, ...unreadableNotes(samples)];
  return { paid: { ...paid(), notes }, samples, calibrated };
}

function unreadableNotes(samples: readonly LabelledSample[]): string[] {
  const notes = samples.flatMap(({ documents }) =>
    documents.flatMap((one) => ("reason" in one ? `${one.id} is unreadable (${one.reason})` : [])),
  );
  return [...new Set(notes)].slice(0, UNREADABLE_NAMED);
}
