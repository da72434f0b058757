import {
  askedBy,
  demandsOf,
  type Evaluation,
  loadEvaluation,
  withoutLabels,
} from "@plumbline/contracts";
import { InputError, REDACTED } from "@plumbline/io";
import { asStored } from "../format/recorded-answers.js";
import { readScoredRun, type ScoredRun } from "../score-run.js";
import { triesEveryCase } from "../store/manifest.js";

/**
 * The run to compare or accept, read without writing. Unless `id` names it, it is the latest, and
 * must be a run of the evaluation as it now stands.
 */
export async function runToCompare(path: string, { id }: { id?: string } = {}): Promise<ScoredRun> {
  const run = await readScoredRun(path, { id });
  if (id !== undefined || run.manifest.provenance?.code) return run;
  const { partition, invocationId } = run.manifest;
  const { evaluation } = await loadEvaluation(path, { partition });
  if (!isOutdated(run, evaluation)) return run;
  throw new InputError({
    file: run.directory,
    rule: "outdated-run",
    message: `the evaluation changed after this run; run again, or name this run with --run ${invocationId}`,
  });
}

function isOutdated({ manifest, rules, evaluation }: ScoredRun, now: Evaluation): boolean {
  // Some runs store only a part of the evaluation.
  if (!rules.loadsAsToday || !triesEveryCase(manifest) || manifest.outputsOf) return false;
  const stored = testedBy(evaluation);
  // Without the secret, a snapshot that lost one cannot be matched.
  return !stored.includes(REDACTED) && stored !== testedBy(asStored(now));
}

/** Labels are left out, since a run's outputs are labelled after it. */
function testedBy(evaluation: Evaluation): string {
  const { targets, cases, arms, criteria } = evaluation;
  const addresses = cases[0]?.steps.map(({ address }) => address);
  const rubrics = criteria.map(withoutLabels);
  // A defect's source names the line that declares it, which a comment moves.
  const sources = arms.map(({ source }) => ("mutation" in source ? source.mutation : source));
  return JSON.stringify([
    targets,
    addresses,
    cases.map(askedBy),
    sources,
    rubrics,
    demandsOf(evaluation),
  ]);
}
