import {
  type Case,
  type Criterion,
  digestBytes,
  type Endpoint,
  endpointsOf,
  sentBy,
  variantIdsOf,
} from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import type { Run } from "../run/stored-run.js";
import { variantRun } from "../run/variant-run.js";
import { casesGradedOn, cleanArmOf } from "./outputs.js";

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

/** How every ID of a population on these cases starts. */
export function nameOfCases(cases: readonly Case[]): string {
  return `cases-${digestCases(cases)}`;
}

/** Names the outputs that a run's target gives on the cases of a criterion. */
function nameOfOutputs(run: Run, criterion: Criterion): Pick<VariantIdentity, "alone" | "ofFiles"> {
  const ofFiles = `${nameOfCases(casesGradedOn(run.evaluation, criterion))}-target-${digestTarget(run)}`;
  const { models = [], variables = {} } = run.manifest.target ?? {};
  const settings = [...models.filter(({ plays }) => !plays), ...Object.entries(variables)];
  return { ofFiles, alone: settings.length > 0 ? `${ofFiles}-${shortDigest(settings)}` : ofFiles };
}

export type VariantIdentity = {
  /** A digest of its name. */
  name: string;
  /** Names its outputs, as if it were the only target. */
  alone: string;
  /** The same without its model and variables, as the first release's labels have it. */
  ofFiles: string;
  /** No other variant looks the same, as two closures of one function do. */
  isDistinct: boolean;
};

const identities = new WeakMap<Run, Map<string, VariantIdentity[]>>();

/** Telling whether one is distinct takes all of them, so they are worked out once for a run. */
export function identityOf(run: Run, criterion: Criterion, variantId?: string): VariantIdentity {
  const ids = variantIdsOf(run.evaluation);
  const known = identities.get(run) ?? new Map<string, VariantIdentity[]>();
  identities.set(run, known);
  if (!known.has(criterion.key)) {
    const outputs = ids.map((id) => nameOfOutputs(variantRun(run, id), criterion));
    const all = outputs.map((own, at) => ({
      name: shortDigest(ids[at] ?? run.evaluation.variants?.firstId ?? ""),
      ...own,
      isDistinct: count(outputs, ({ alone }) => alone === own.alone) === 1,
    }));
    known.set(criterion.key, all);
  }
  return known.get(criterion.key)?.[ids.indexOf(variantId)] as VariantIdentity;
}

export function digestCases(cases: readonly Case[]): string {
  const asked = cases.map(({ id, steps, input, reference, rubricColumns }) => [
    id,
    steps.map(sentBy),
    input,
    reference,
    ...(rubricColumns ? [rubricColumns] : []),
  ]);
  return shortDigest(asked.map((one) => JSON.stringify(one)).sort());
}

export function shortDigest(value: unknown): string {
  return digestBytes(JSON.stringify(value)).slice(-10);
}
