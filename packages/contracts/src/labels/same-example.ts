import { canonicalJson } from "../digest.js";
import {
  type Criterion,
  type Example,
  type Json,
  type Observation,
  parseEvidencePointer,
  parseJsonText,
  readEvidence,
  visibleText,
} from "../model/index.js";

/** What a criterion grades, or `undefined` where its step or channel gave nothing. */
export function evidenceFor(
  { evidence }: Pick<Criterion, "evidence">,
  observationOf: (stepId: string) => Observation | undefined,
): Json | undefined {
  const pointer = parseEvidencePointer(evidence);
  const observation = pointer && observationOf(pointer.stepId);
  return observation && readEvidence(observation, pointer);
}

/**
 * A value without what a reader cannot see and a label file need not keep: line ends, Unicode form,
 * colour codes, the space around it and the order of its keys.
 */
export function comparable(value: Json | undefined): string {
  if (value === undefined) return "";
  const text = typeof value === "string" ? value : canonicalJson(value);
  return visibleText(text).trim();
}

/** Whether a label's text is this text, however its file was saved. */
export function isSameText(labelled: Json | undefined, other: Json | undefined): boolean {
  return spellingsOf(labelled).includes(comparable(other));
}

/** All that a label's value may stand for: a CSV file holds a list or an object as JSON text. */
export function spellingsOf(labelled: Json | undefined): string[] {
  const isData = typeof labelled === "string" && /^\s*[[{]/.test(labelled);
  const data = isData ? parseJsonText(labelled) : undefined;
  return [...new Set((data === undefined ? [labelled] : [labelled, data]).map(comparable))];
}

/** Equal for two examples that ask a judge the same question. */
export function exampleKey(criterion: Pick<Criterion, "evidence">, example: Example): string {
  const { observation, input, reference, columns = {} } = example;
  const evidence = evidenceFor(criterion, () => observation);
  return JSON.stringify([evidence, input, reference, ...Object.values(columns)].map(comparable));
}
