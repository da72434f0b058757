import { isDeepStrictEqual } from "node:util";
import {
  createCallInputs,
  createObservation,
  Observation,
  Step,
  stepOf,
  type Transcript,
} from "@plumbline/contracts";
import * as z from "zod";

const NO_CALL = createObservation({ observationId: "", interfaceId: "", operationId: "" });

/** Unused channels are left out, and `stdoutAfterOutput` stands for a `stdout` that starts with the output. */
const StoredObservation = z.preprocess((stored) => {
  const { callInputs, stdoutAfterOutput: rest, ...own } = Object(stored);
  const observation = createObservation({ ...own, callInputs: createCallInputs(callInputs) });
  if (rest !== undefined) observation.stdout = { kind: "text", value: `${own.output}${rest}` };
  return observation;
}, Observation);

/** What a step only repeats of its observation is left out. */
export const StoredTranscript = z
  .array(Step.partial({ id: true }).extend({ observation: StoredObservation }))
  .transform(
    (steps): Transcript => ({
      steps: steps.map((step) => ({ ...stepOf(step.observation), ...step })),
    }),
  );

export function storeTranscript({ steps }: Transcript): object[] {
  return steps.map((step) => ({
    ...without(stepOf(step.observation), step),
    observation: storeObservation(step.observation),
  }));
}

function storeObservation(observation: Observation): object {
  const { stdout, output, callInputs } = observation;
  const repeatsOutput = output && stdout.kind === "text" && stdout.value.startsWith(output);
  const stored = without(NO_CALL, observation);
  return {
    ...stored,
    callInputs: stored.callInputs && without(createCallInputs(), callInputs),
    ...(repeatsOutput && {
      stdout: undefined,
      stdoutAfterOutput: stdout.value.slice(output.length),
    }),
  };
}

/** The keys of `value` that differ from those of `defaults`. */
export function without<T extends object>(defaults: Partial<T>, value: T): Partial<T> {
  const own = Object.entries(value).filter(
    ([key, part]) => !isDeepStrictEqual(part, defaults[key as keyof T]),
  );
  return Object.fromEntries(own) as Partial<T>;
}
