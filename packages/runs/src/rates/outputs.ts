import {
  type Arm,
  type Case,
  CLEAN_ARM_ID,
  type Criterion,
  type Evaluation,
  finalLevel,
  gradedIn,
  isSameText,
  type Json,
  type Label,
  type LabelRow,
  parseEvidencePointer,
  readEvidence,
  type Shown,
} from "@plumbline/contracts";
import { selectIn, type TrialResult } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import type { Run } from "../run/stored-run.js";

/** What a criterion graded in one trial, and the form in which a label holds it. */
export type Output = Pick<LabelRow, "response" | "responseKind"> & { evidence: Json; shown: Shown };

/** The arm on which the target runs as it stands, or which holds its recorded outputs. */
export function cleanArmOf({ arms }: Evaluation): Arm | undefined {
  return arms.find(({ id }) => id === CLEAN_ARM_ID);
}

export function casesGradedOn({ cases }: Evaluation, { key, compares }: Criterion): Case[] {
  if (compares) return cases;
  return cases.filter(({ expectations }) =>
    expectations.some((one) => one.kind === "criterion" && one.criterionKey === key),
  );
}

/** Each case's trials on the clean arm, in order. */
export function cleanTrials({ evaluation, results }: Run): Map<string, TrialResult[]> {
  const armId = cleanArmOf(evaluation)?.id;
  const byCase = new Map(evaluation.cases.map(({ id }): [string, TrialResult[]] => [id, []]));
  for (const result of results) if (result.armId === armId) byCase.get(result.caseId)?.push(result);
  return byCase;
}

/** Nothing, where the call failed or left no evidence for the criterion. */
export function outputOf(
  { recordOf }: Run,
  criterion: Criterion,
  theCase: Case,
  trial: TrialResult,
): Output | undefined {
  if (trial.callFailed) return undefined;
  // Labels measure the first use of a rubric in a case, which has the rubric's name.
  const use = theCase.expectations.find(({ id }) => id === criterion.key);
  const own = use?.kind === "criterion" ? use : {};
  const selection = selectIn(theCase, recordOf(trial).transcript);
  const { evidence, lacks, ...shown } = gradedIn(criterion, own, theCase, selection);
  if (evidence === undefined || lacks) return undefined;
  if ("evidence" in own) return { evidence, shown, response: String(evidence) };
  const pointer = parseEvidencePointer(criterion.evidence);
  const observation = pointer && selection.observations[pointer.stepId];
  if (!observation) return undefined;

  // A label stands for the whole channel, even where the criterion reads only a part of it.
  const { channel, tokens } = pointer;
  const isNamed = channel === "artifact" || channel === "call-inputs";
  const whole = readEvidence(observation, { channel, tokens: tokens.slice(0, isNamed ? 1 : 0) });
  const isText = typeof whole === "string";
  const response = isText ? whole : JSON.stringify(whole);
  const hasKind = ["stdout", "stderr", "artifact", "response-body"].includes(channel);
  return { evidence, shown, response, ...(hasKind && { responseKind: isText ? "text" : "json" }) };
}

/** The cases whose every output the judge was tuned on, each with its label. It errs less on those than labels of others show. */
export function tunedCases(run: Run, criterion: Criterion): Map<string, Label> {
  const tuned = criterion.uncountedLabels?.filter(({ uncounted }) => uncounted === "tuned") ?? [];
  if (tuned.length === 0) return new Map();
  const labels = groupBy(tuned, ({ drawnFrom }) => drawnFrom?.caseId);
  const trials = cleanTrials(run);
  const entries = run.evaluation.cases.flatMap((theCase) => {
    const label = labels
      .get(theCase.id)
      ?.find((one) =>
        trials
          .get(theCase.id)
          ?.every((trial) => isLabelOf(one, outputOf(run, criterion, theCase, trial), criterion)),
      );
    return label ? [[theCase.id, label] as const] : [];
  });
  return new Map(entries);
}

/** A correction was not blind, so it may not lift a rate. Nor may a pass that it withdrew. */
export function levelForRates(label: Label): number {
  return Math.min(label.expectedLevel, finalLevel(label));
}

/** Whether a label is of this very output. What a rubric shows of the transcript is part of it. */
export function isLabelOf(
  { response, example }: Label,
  output: Output | undefined,
  { show = [] }: Criterion,
): boolean {
  const isChat = Array.isArray(output?.shown.input) && Array.isArray(example.input);
  return (
    isSameText(response, output?.response) &&
    (!isChat || isSameText(example.input, output?.shown.input)) &&
    show.every((name) => isSameText(example.columns?.[name], output?.shown.columns?.[name]))
  );
}
