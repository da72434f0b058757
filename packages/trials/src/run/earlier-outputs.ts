import {
  type Case,
  type Evaluation,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  readAgain,
  readEvidence,
  sentBy,
  type Trial,
} from "@plumbline/contracts";
import { checkTrial } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { REDACTED } from "@plumbline/io";
import { type Observed, type RunFolder, StoredTrials, TrialLog } from "@plumbline/runs";
import { showsRedaction, withStandInPaths } from "@plumbline/targets";
import type { RunResources } from "../lifecycle/resources.js";

export type Output = Trial & Observed;

/**
 * What the target answered in an earlier run, for today's cases. A case is known by what it sends,
 * since its ID and its expectations may have changed.
 */
export async function earlierOutputs(
  earlier: RunFolder,
  resources: RunResources,
): Promise<Output[]> {
  const [then, log] = await Promise.all([earlier.readEvaluation(), StoredTrials.read(earlier)]);
  const requests = new Map(then.cases.map((one) => [one.id, requestOf(one)]));
  const firstWithRequest = new Map([...requests].reverse().map(([id, request]) => [request, id]));
  const byCase = groupBy(log.observedTrials(), ({ caseId }) => caseId);
  // Recorded answers are read from their file, as it is now.
  const canned = then.arms.filter(({ source }) => source.kind === "canned").map(({ id }) => id);

  return resources.testbed.evaluation.cases.flatMap((theCase) => {
    const request = requestOf(resources.testbed.redactor.json(theCase));
    const id = requests.get(theCase.id) === request ? theCase.id : firstWithRequest.get(request);
    return (byCase.get(id ?? "") ?? [])
      .filter(({ armId }) => !canned.includes(armId))
      .flatMap((trial) => {
        const stored = log.observed(trial);
        if (!stored) return [];
        const steps = stored.transcript.steps.map((step) => {
          const observation = readAgain(step.observation, theCase);
          return { ...step, output: observation.output, observation };
        });
        const redacted = stored.redacted || !earlier.rules.checksSawRealText;
        const observed = checkAgain({ transcript: { steps }, redacted }, theCase, resources);
        return observed ? { ...trial, caseId: theCase.id, ...observed } : [];
      });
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
    for (const output of outputs)
      if (!log.observed(output)) log.append({ kind: "observed", ...output });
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
  const hasFunction = theCase.expectations.some(({ kind }) => kind === "function");
  if (redacted && (readsSecret || (hasFunction && showsRedaction(transcript)))) return undefined;
  const read = redacted ? withStandInPaths(transcript) : transcript;
  const checked = checkTrial(testbed.evaluation, theCase, read, testbed.redactor.text);
  return { transcript, checked, ...(redacted && { redacted }) };
}
