import { isDeepStrictEqual } from "node:util";
import {
  asVariant,
  type Case,
  type Evaluation,
  type Judgment,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  readAgain,
  readEvidence,
  sentBy,
  type Transcript,
  type Trial,
  trialOf,
} from "@plumbline/contracts";
import { checkTrial } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { REDACTED } from "@plumbline/io";
import { asStored, type Observed, type RunFolder, StoredTrials, TrialLog } from "@plumbline/runs";
import { showsRedaction, withEnding, withStandInPaths } from "@plumbline/targets";
import type { RunResources } from "../lifecycle/resources.js";
import { evaluatorsPart } from "./earlier-judgments.js";

export type Output = Trial & Observed & { judgment?: Judgment };

type Options = {
  isJudgedAlike?: boolean;
  /** As the earlier run's trials have it. */
  variantId?: string;
  /** Those trials, where they have been read already. */
  read?: StoredTrials;
};

/**
 * What the target answered in an earlier run, for today's cases. A case is known by what it sends,
 * since its ID and its expectations may have changed. With `isJudgedAlike`, an output keeps what
 * the user's evaluator said of it.
 */
export async function earlierOutputs(
  earlier: RunFolder,
  resources: RunResources,
  { isJudgedAlike = false, variantId, read }: Options = {},
): Promise<Output[]> {
  const { evaluation, redactor } = resources.testbed;
  const [whole, log] = await Promise.all([
    earlier.readEvaluation(),
    read ?? StoredTrials.read(earlier),
  ]);
  const then = asVariant(whole, variantId);
  // What was stored is what the old paths found.
  if (!isDeepStrictEqual(then.read ?? {}, evaluation.read ?? {})) return [];
  const requests = new Map(then.cases.map((one) => [one.id, requestOf(one)]));
  const firstWithRequest = new Map([...requests].reverse().map(([id, request]) => [request, id]));
  const byCase = groupBy(
    log.observedTrials().filter((one) => one.variantId === variantId),
    ({ caseId }) => caseId,
  );
  // Recorded answers are read from their file, as it is now.
  const sameArms = isJudgedAlike ? asStored(evaluation).arms : [];
  const canned = then.arms
    .filter(({ source }) => source.kind === "canned")
    .filter((arm) => !sameArms.some((one) => isDeepStrictEqual(one, arm)))
    .map(({ id }) => id);

  function outputOf(trial: Trial, theCase: Case): Output | undefined {
    const record = isJudgedAlike && log.result(trial) ? log.record(trial) : undefined;
    const stored = record ?? log.observed(trial);
    const transcript = stored && readToday(stored.transcript, theCase);
    if (!transcript) return undefined;
    const redacted = stored.redacted || !earlier.rules.checksSawRealText;
    const observed = checkAgain({ transcript, redacted }, theCase, resources);
    const readsAlike = transcript.steps.every(
      ({ output }, at) => output === stored.transcript.steps[at]?.output,
    );
    const judgment = record && readsAlike && evaluatorsPart(record.judgment, evaluation, theCase);
    return observed && { ...trial, caseId: theCase.id, ...observed, ...(judgment && { judgment }) };
  }

  /** Nothing, where a reply cannot be read from what was stored of it. */
  function readToday(stored: Transcript, theCase: Case): Transcript | undefined {
    const transcript = readAgain(stored, theCase, evaluation);
    if (earlier.rules.loadsAsToday) return transcript;
    const steps = transcript.steps.flatMap((step) => {
      const observation = withEnding(step.observation, evaluation.targets);
      return observation ? { ...step, finish: observation.finish, observation } : [];
    });
    return steps.length === transcript.steps.length ? { steps } : undefined;
  }

  return evaluation.cases.flatMap((theCase) => {
    const request = requestOf(redactor.json(theCase));
    const id = requests.get(theCase.id) === request ? theCase.id : firstWithRequest.get(request);
    return (byCase.get(id ?? "") ?? [])
      .filter(({ armId }) => !canned.includes(armId))
      .flatMap((trial) => outputOf(trial, theCase) ?? []);
  });
}

/** Adds the outputs that the folder's log lacks, so that their trials need no call. */
export async function keepOutputs(
  folder: RunFolder,
  evaluation: Evaluation,
  outputs: readonly Output[],
): Promise<void> {
  const log = await TrialLog.open(folder, evaluation);
  try {
    for (const { judgment, ...output } of outputs) {
      if (log.observed(output)) continue;
      log.append({ kind: "observed", ...output });
      if (judgment) log.append({ kind: "scored", ...trialOf(output), judgment });
    }
  } finally {
    log.close();
  }
}

function requestOf({ steps }: Case): string {
  return JSON.stringify(steps.map(sentBy));
}

/** Nothing, where a check reads a secret's place: only another call can show what stood there. */
function checkAgain(
  { transcript, redacted }: Observed,
  theCase: Case,
  { testbed }: RunResources,
): Observed | undefined {
  const observations = observationsOf(transcript);
  const pointers = theCase.expectations
    .flatMap((one) => (one.kind === "check" ? pointersOf(one.check) : []))
    .flatMap((pointer) => parseEvidencePointer(pointer) ?? []);
  const readsSecret = observations.some((observation) =>
    pointers.some((pointer) =>
      JSON.stringify(readEvidence(observation, pointer))?.includes(REDACTED),
    ),
  );
  const readsAll =
    theCase.expectations.some(({ kind }) => kind === "function") ||
    pointers.some(({ channel }) => channel === "transcript");
  if (redacted && (readsSecret || (readsAll && showsRedaction(transcript)))) return undefined;
  const read = redacted ? withStandInPaths(transcript) : transcript;
  const checked = checkTrial(testbed.evaluation, theCase, read, testbed.redactor.text);
  return { transcript, checked, ...(redacted && { redacted }) };
}
