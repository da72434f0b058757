import {
  asVariant,
  type Case,
  type Criterion,
  digestBytes,
  type Endpoint,
  type Evaluation,
  endpointsOf,
  isSameText,
  type Label,
  sentBy,
  variantIdsOf,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { randomSample } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { variantRun } from "../run/variant-run.js";
import {
  casesGradedOn,
  cleanArmOf,
  cleanTrials,
  isLabelOf,
  type Output,
  outputOf,
} from "./outputs.js";

/**
 * - `own`: drawn from this target and these cases.
 * - `carried`: drawn from these cases, under another target that gave the same output.
 * - `reused`: drawn from other cases or another variant, for the same question and output. It saves labelling twice.
 * - `stale`: drawn from these cases, under another target that gave another output.
 */
type Fit = (typeof BEST_FIRST)[number];
const BEST_FIRST = ["own", "carried", "reused", "stale"] as const;

/** One case's place in the random order in which a run's outputs are labelled. */
export type Draw = {
  case: Case;
  /** Whether its call gave an answer. Left out where it has not run. */
  isAnswered?: boolean;
  /** From the case's first trial, which is as good a draw as any other. */
  readOutput(): Output | undefined;
  /** Its best label, by index among the criterion's. */
  label?: { index: number; fit: Fit };
};

/** The outputs of one target on one set of cases. `id` goes into every label drawn from them. */
export type Population = { id: string; draws: Draw[] };

/**
 * The order is seeded by the cases alone, so every session of labelling and every run continues one
 * sample. Variants are compared on whole cases, so there all criteria share one order.
 */
export function casesInSampleOrder(evaluation: Evaluation, criterion?: Criterion): Case[] {
  const graded = criterion ? casesGradedOn(evaluation, criterion) : evaluation.cases;
  const all = (evaluation.variants ? evaluation.cases : graded).toSorted((a, b) =>
    a.id < b.id ? -1 : 1,
  );
  const order = randomSample(all, all.length, digestCases(all));
  const own = new Set(graded);
  return order.filter((one) => own.has(one));
}

/** Changes with the project's files and with how the target is called. */
export function digestTarget({ evaluation, manifest }: Run): string {
  const { targets, contract, read } = evaluation;
  const operations = contract?.operations ?? endpointsOf(evaluation).map(asInLabelFiles);
  const clean = cleanArmOf(evaluation);
  const paths = read ? [read] : [];
  return shortDigest([
    manifest.provenance?.treeDigest,
    targets,
    operations,
    clean?.source,
    ...paths,
  ]);
}

/** Label files hold the target's digest, so an endpoint goes into it as it always has. */
function asInLabelFiles(endpoint: Endpoint): object {
  const describedChannel = endpoint.address.kind === "cli" ? "stdout" : "response-body";
  const nothing = { collections: [], volatilePointers: [] };
  return { ...endpoint, changesState: false, requestShape: {}, describedChannel, ...nothing };
}

/** Names one variant's outputs on these cases of the first. */
export function populationId(run: Run, cases: readonly Case[], variantId?: string): string {
  return `cases-${digestCases(cases)}-target-${digestVariant(run, variantId)}`;
}

/** Two variants may have one target, and differ in what they send it or in nothing. */
function digestVariant(run: Run, variantId: string | undefined): string {
  if (variantId === undefined) return digestTarget(run);
  const evaluation = asVariant(run.evaluation, variantId);
  const manifest = { ...run.manifest, ...run.manifest.variants?.[variantId] };
  const target = digestTarget({ ...run, evaluation, manifest });
  return shortDigest([variantId, target, digestCases(evaluation.cases)]);
}

/** An output that several variants gave has one label, which names each of their populations. */
export function populationsOf({ drawnFrom }: Label): string[] {
  return drawnFrom?.population?.split(" ") ?? [];
}

/** The drawn labels, each with its index. */
export function labelsByCase({ labels }: Criterion): Map<string | undefined, [number, Label][]> {
  return groupBy(labels.entries(), ([, { drawnFrom }]) => drawnFrom?.caseId);
}

/** By default of the first variant. */
export function populationOf(run: Run, criterion: Criterion, variantId?: string): Population {
  const order = casesInSampleOrder(run.evaluation, criterion);
  const sameCases = `cases-${digestCases(order)}`;
  const idOf = (variant: string | undefined): string =>
    `${sameCases}-target-${digestVariant(run, variant)}`;
  const ids = { id: idOf(variantId), sameCases, current: variantIdsOf(run.evaluation).map(idOf) };
  const labels = labelsByCase(criterion);

  const own = variantRun(run, variantId);
  const cases = new Map(own.evaluation.cases.map((one) => [one.id, one]));
  const trials = cleanTrials(own);
  const draws = order.map((ofFirst): Draw => {
    const theCase = cases.get(ofFirst.id) ?? ofFirst;
    const [first] = trials.get(theCase.id) ?? [];
    const readOutput = (): Output | undefined => first && outputOf(run, criterion, theCase, first);
    const [label] = (labels.get(theCase.id) ?? [])
      .flatMap(([index, one]) => {
        const fit = fitOf(one, ids, criterion, readOutput());
        return fit ? { index, fit } : [];
      })
      .sort((a, b) => BEST_FIRST.indexOf(a.fit) - BEST_FIRST.indexOf(b.fit));
    return { case: theCase, isAnswered: first && !first.callFailed, readOutput, label };
  });
  return { id: ids.id, draws };
}

function fitOf(
  label: Label,
  { id, sameCases, current }: { id: string; sameCases: string; current: string[] },
  criterion: Criterion,
  output: Output | undefined,
): Fit | undefined {
  const { example } = label;
  const populations = populationsOf(label);
  if (populations.includes(id)) return "own";
  const isSameOutput = isLabelOf(label, output, criterion);
  // Another variant's label is no sign that this one has changed.
  if (populations[0]?.startsWith(sameCases) && !populations.some((one) => current.includes(one)))
    return isSameOutput ? "carried" : "stale";
  const isSameQuestion =
    isSameText(example.input, output?.shown.input) &&
    isSameText(example.reference, output?.shown.reference) &&
    Object.entries(example.columns ?? {}).every(([name, text]) =>
      isSameText(text, output?.shown.columns?.[name]),
    );
  return isSameOutput && isSameQuestion ? "reused" : undefined;
}

function digestCases(cases: readonly Case[]): string {
  const asked = cases.map(({ id, steps, input, reference, rubricColumns }) => [
    id,
    steps.map(sentBy),
    input,
    reference,
    ...(rubricColumns ? [rubricColumns] : []),
  ]);
  return shortDigest(asked.map((one) => JSON.stringify(one)).sort());
}

function shortDigest(value: unknown): string {
  return digestBytes(JSON.stringify(value)).slice(-10);
}
