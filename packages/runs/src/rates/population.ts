import {
  type Case,
  type Criterion,
  digestBytes,
  type Endpoint,
  type Evaluation,
  endpointsOf,
  isSameText,
  type Label,
  sentBy,
} from "@plumbline/contracts";
import { randomSample } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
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
 * - `reused`: drawn from other cases, for the same question and output. It saves labelling twice.
 * - `stale`: drawn from these cases, under another target that gave another output.
 */
type Fit = (typeof BEST_FIRST)[number];
const BEST_FIRST = ["own", "carried", "reused", "stale"] as const;

/** One case's place in the random order in which a run's outputs are labelled. */
export type Draw = {
  case: Case;
  /** From the case's first trial, which is as good a draw as any other. */
  readOutput(): Output | undefined;
  /** Its best label, by index among the criterion's. */
  label?: { index: number; fit: Fit };
};

/** The outputs of one target on one set of cases. `id` goes into every label drawn from them. */
export type Population = { id: string; draws: Draw[] };

/** The order is seeded by the cases alone, so every session of labelling and every run continues one sample. */
export function casesInSampleOrder(evaluation: Evaluation, criterion: Criterion): Case[] {
  const cases = casesGradedOn(evaluation, criterion).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return randomSample(cases, cases.length, digestCases(cases));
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

export function populationOf(run: Run, criterion: Criterion): Population {
  const cases = casesInSampleOrder(run.evaluation, criterion);
  const sameCases = `cases-${digestCases(cases)}`;
  const id = `${sameCases}-target-${digestTarget(run)}`;
  const labelsByCase = new Map<string, [number, Label][]>();
  for (const [index, label] of criterion.labels.entries()) {
    const caseId = label.drawnFrom?.caseId;
    if (caseId !== undefined)
      labelsByCase.set(caseId, [...(labelsByCase.get(caseId) ?? []), [index, label]]);
  }

  const trials = cleanTrials(run);
  const draws = cases.map((theCase): Draw => {
    const [first] = trials.get(theCase.id) ?? [];
    const readOutput = (): Output | undefined => first && outputOf(run, criterion, theCase, first);
    const [label] = (labelsByCase.get(theCase.id) ?? [])
      .flatMap(([index, one]) => {
        const fit = fitOf(one, { id, sameCases }, criterion, readOutput());
        return fit ? { index, fit } : [];
      })
      .sort((a, b) => BEST_FIRST.indexOf(a.fit) - BEST_FIRST.indexOf(b.fit));
    return { case: theCase, readOutput, label };
  });
  return { id, draws };
}

function fitOf(
  label: Label,
  { id, sameCases }: { id: string; sameCases: string },
  criterion: Criterion,
  output: Output | undefined,
): Fit | undefined {
  const { drawnFrom, example } = label;
  if (drawnFrom?.population === id) return "own";
  const isSameOutput = isLabelOf(label, output, criterion);
  if (drawnFrom?.population?.startsWith(sameCases)) return isSameOutput ? "carried" : "stale";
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
