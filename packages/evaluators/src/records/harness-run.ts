import {
  CalibrationJudgments,
  type Case,
  checkArgument,
  Disposition,
  digestJson,
  type Evaluation,
  EvaluatorConfiguration,
  Finding,
  ForbiddenInput,
  Grade,
  IsolationManifest,
  Judgment,
  Observation,
} from "@plumbline/contracts";
import { InputError, type Problem } from "@plumbline/io";
import * as z from "zod";
import { criteriaOf } from "../criteria.js";

/** Stands where a problem names its file. */
export const SOURCE = "sealRecords";

const HarnessFinding = z.strictObject({
  ...Finding.shape,
  confidence: z.number().min(0).max(1),
  observationIds: Finding.shape.observationIds.min(1, "must cite an observation"),
  quotes: Finding.shape.quotes.min(1, "must quote the evidence"),
});

const HarnessTrial = z.object({
  probeId: z.string(),
  /** Needed where the evaluation has more than one case. */
  caseId: z.string().optional(),
  /** Counts from 1. */
  index: z.int().min(1),
  /** In the order of the calls. A channel that is left out is empty. */
  observations: z.array(
    Observation.partial().required({ observationId: true, interfaceId: true, operationId: true }),
  ),
  judgment: z.strictObject({
    dispositions: z.array(z.strictObject(Disposition.shape)).default([]),
    findings: z.array(HarnessFinding).default([]),
    grades: z.record(z.string(), Grade).default({}),
    recommendation: Judgment.shape.recommendation,
  }),
});
export type HarnessTrial = z.input<typeof HarnessTrial>;

const HarnessRun = z.strictObject({
  evaluator: EvaluatorConfiguration.partial().required({
    evaluatorIdentity: true,
    modelSnapshot: true,
  }),
  /** What the evaluator was kept from seeing. A run that withheld less than all is Invalid. */
  withheld: z.array(ForbiddenInput).readonly(),
  /** What else the harness watched, such as `observedToolCalls` and `toolAllowlist`. */
  isolation: IsolationManifest.partial().optional(),
  trials: z.array(HarnessTrial),
  /** With a rubric: the items of `calibrationInputs`, each with the level that the scorer gave. */
  calibration: CalibrationJudgments.shape.items.optional(),
});
/** All that a harness knows by itself. */
export type HarnessRun = z.input<typeof HarnessRun>;

export type CheckedTrial = z.output<typeof HarnessTrial> & { armId: string; case: Case };
type CheckedRun = Omit<z.output<typeof HarnessRun>, "trials"> & { trials: CheckedTrial[] };

/** Throws one `InputError` with every fault of shape, or else every name that the evaluation lacks. */
export function checkHarnessRun(evaluation: Evaluation, given: HarnessRun): CheckedRun {
  const run = checkArgument(given, HarnessRun, SOURCE);
  const cases = casesById(evaluation);
  const { probes = [] } = evaluation;
  const problems: Problem[] = [];
  const seen = new Set<string>();
  const trials = run.trials.flatMap((trial, position): CheckedTrial[] => {
    const report = (place: string, message: string): void => {
      problems.push({ file: SOURCE, place: `trials[${position}].${place}`, message });
    };
    const probe = probes.find(({ id }) => id === trial.probeId);
    const theCase = cases.get(trial.caseId);
    if (!probe) report("probeId", oneOf("probes", probes));
    if (!theCase) report("caseId", "must be the ID of one of the cases");
    if (!probe || !theCase) return [];
    const key = JSON.stringify([probe.id, theCase.id, trial.index]);
    if (seen.size === seen.add(key).size) report("index", "is given twice for this probe and case");
    for (const [place, message] of unknownNames(evaluation, theCase, trial.judgment))
      report(`judgment.${place}`, message);
    return [{ ...trial, armId: probe.armId, case: theCase }];
  });
  if (problems.length > 0) throw new InputError(problems);
  return { ...run, trials };
}

/** A record need not name an evaluation's only case. */
export function casesById({ cases }: Evaluation): Map<string | undefined, Case> {
  const [first, second] = cases;
  const byId = new Map<string | undefined, Case>(cases.map((theCase) => [theCase.id, theCase]));
  return first && !second ? byId.set(undefined, first) : byId;
}

/** Binds a record to the change that its arm made, so that an edited defect is not taken as caught. */
export function digestMutation({ arms }: Evaluation, armId: string): string | undefined {
  const source = arms.find(({ id }) => id === armId)?.source;
  if (source?.kind !== "mutation") return undefined;
  const { file, find, replace } = source.mutation;
  return digestJson([file, find, replace]);
}

/** A failure that is filed under a misspelt name would count for nothing. */
function* unknownNames(
  evaluation: Evaluation,
  theCase: Case,
  judgment: Judgment,
): Generator<[place: string, message: string]> {
  const checks = theCase.expectations.filter(({ kind }) => kind === "check");
  for (const list of ["dispositions", "findings"] as const) {
    for (const [position, { expectationId }] of judgment[list].entries()) {
      if (expectationId !== null && !checks.some(({ id }) => id === expectationId))
        yield [`${list}[${position}].expectationId`, oneOf("case's checks", checks)];
    }
  }
  const criteria = criteriaOf(evaluation, theCase).map(({ key }) => ({ id: key }));
  for (const key of Object.keys(judgment.grades)) {
    if (!evaluation.criteria.some((criterion) => criterion.key === key))
      yield [`grades.${key}`, oneOf("case's criteria", criteria)];
  }
}

function oneOf(what: string, named: { id: string }[]): string {
  return `must be one of the ${what}: ${named.map(({ id }) => id).join(", ") || "there are none"}`;
}
