import {
  type Bindings,
  boundInputs,
  type Case,
  type Declaration,
  isCallTo,
  type Json,
  jsonTypeOf,
  type Observation,
  observationsOf,
  type PlannedStep,
  prerequisitesOf,
  stepNamedBy,
  type Transcript,
  type TrialView,
  toJson,
} from "@plumbline/contracts";
import { type Evidence, ownValue, readOperand } from "./checks/evidence.js";
import { isSame } from "./checks/json-text.js";

/** What a trial's checks can read, and the steps that matched too many observations to bind one. */
export type Selection = Evidence & {
  observations: Record<string, Observation>;
  ambiguousSteps: string[];
};

/** As `selectSteps`, with all else that the transcript knows. */
export function selectIn(theCase: Case, transcript: Transcript): Selection & TrialView {
  return Object.assign(selectSteps(theCase, observationsOf(transcript)), {
    steps: transcript.steps,
  });
}

/**
 * Binds each step to its observation. One that our runner made names its step in its ID, as
 * `trial-2-<step>`; any other is found by using the step as a filter. Turns may look alike, so
 * they go by name alone.
 */
export function selectSteps(
  { steps, referenceSets }: Pick<Case, "steps" | "referenceSets">,
  observations: readonly Observation[],
): Selection {
  const inOrder = observations.toSorted((a, b) => a.sequence - b.sequence);
  const bound: Record<string, Observation> = Object.create(null);
  const ambiguousSteps: string[] = [];
  const waiting = new Map(steps.map((step) => [step.id, step]));

  const bind = (step: PlannedStep | undefined): void => {
    if (!step || !waiting.delete(step.id)) return;
    const earlier = prerequisitesOf(step).filter((id) => steps.some((one) => one.id === id));
    for (const id of earlier) bind(waiting.get(id));
    const calls = inOrder.filter((observation) => isCallTo(step, observation));
    const named = calls.filter(({ observationId }) => stepNamedBy(observationId) === step.id);
    const fits = (observation: Observation): boolean =>
      earlier.every((id) => observation.sequence > (bound[id]?.sequence ?? Infinity)) &&
      meetsBindings(observation, step.bindings, step.declared, bound);
    const [first, second] = named.length > 0 || step.turn ? named : calls.filter(fits);
    if (second && step.cardinality !== "any") ambiguousSteps.push(step.id);
    else if (first) bound[step.id] = first;
  };
  steps.forEach(bind);

  return {
    observations: bound,
    ambiguousSteps,
    referenceSets,
    declaredCollections: steps.flatMap((step) => collectionsOf(step.declared, step.id)),
  };
}

/** As it was sent, in which a long number is rounded. */
function capturedValue(pointer: string, observations: Evidence["observations"]): Json | undefined {
  const value = readOperand({ pointer }, { observations });
  return value === undefined ? undefined : toJson(value);
}

export function meetsBindings(
  observation: Observation,
  bindings: Bindings,
  declaration: Declaration | undefined,
  earlier: Evidence["observations"] = {},
): boolean {
  const { callInputs } = observation;
  const { rawBody } = bindings;
  if (rawBody && !(callInputs.bodyEncoding === "raw" && isSame(callInputs.body, rawBody))) {
    return false;
  }
  return boundInputs(bindings).every(({ channel, key, binding }) => {
    const value = ownValue(callInputs[channel] ?? {}, key);
    if (value === undefined) return false;
    if ("literal" in binding) return isSame(value, binding.literal);
    if ("principal" in binding) return observation.principal === binding.principal;
    if ("captured" in binding) {
      return isSame(value, capturedValue(binding.captured, earlier));
    }
    if (binding.matcher === "any") return true;
    const declared = ownValue(declaration?.requestShape[channel]?.types ?? {}, key);
    return Boolean(declared) && declared !== jsonTypeOf(value);
  });
}

export function collectionsOf(declaration: Declaration | undefined, name: string): string[] {
  if (!declaration) return [];
  const root = `/interactions/${name}/${declaration.describedChannel}`;
  return declaration.collections.map((pointer) => root + pointer);
}
