import {
  type Criterion,
  type EvidencePointer,
  Observation,
  parseEvidencePointer,
  readEvidence,
} from "@plumbline/contracts";
import { type Calibration, type Stress, stressJudge } from "@plumbline/judge-calibration";
import type { Judges } from "./judges.js";

/** Adds to the very text that the criterion reads, wherever in an observation that lies. */
export async function stressCriterion(
  criterion: Criterion,
  calibration: Calibration,
  judges: Judges,
  signal: AbortSignal | undefined,
): Promise<Stress | "not-text" | "pairs"> {
  if (criterion.compares) return "pairs";
  const pointer = parseEvidencePointer(criterion.evidence);
  const path = pointer && pathOf(pointer);
  const examples = criterion.labels.map(({ example }) => example);
  if (!path || examples.some((one) => typeof readEvidence(one.observation, pointer) !== "string"))
    return "not-text";
  return stressJudge({
    calibration,
    items: examples.map((example, index) => ({ example: { example, index } })),
    rewrite: ({ example, index }, change) => {
      const observation = Observation.parse(changeAt(example.observation, path, change));
      return { example: { ...example, observation }, index };
    },
    judge: judges(criterion),
    signal,
  });
}

function pathOf({ channel, tokens }: EvidencePointer): string[] | undefined {
  switch (channel) {
    case "output":
      return ["output"];
    case "stdout":
    case "stderr":
      return [channel, "value", ...tokens];
    case "artifact":
      return ["artifacts", ...tokens.slice(0, 1), "value", ...tokens.slice(1)];
    case "response-body":
      return ["responseBody", ...tokens];
    case "response-headers":
      return ["responseHeaders", ...tokens];
    case "call-inputs":
      return ["callInputs", ...tokens];
    default:
      return undefined;
  }
}

function changeAt(value: unknown, path: string[], change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  const [step, ...rest] = path;
  const entries = Object.entries(value ?? {}).map(([key, part]) => [
    key,
    key === step ? changeAt(part, rest, change) : part,
  ]);
  return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
}
