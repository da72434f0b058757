import { columnKey } from "@plumbline/io";
import { distance } from "fastest-levenshtein";
import { listed } from "../faults.js";

/** What other harnesses, promptfoo above all, call the same thing: a key of ours, and how to use it. */
const ELSEWHERE = new Map<string, [key: string, advice: string]>([
  ["providers", ["target", "what is called goes under target"]],
  ["prompts", ["target", "a prompt goes in a file: target: { prompt: prompt.md }"]],
  ["tests", ["cases", "they are called cases"]],
  ["defaultTest", ["expect", "a top-level expect applies to every case"]],
  ["vars", ["input", "write each variable as a key of the case itself"]],
  ["assert", ["expect", "it is called expect"]],
  ["type", ["contains", "write the type as the key, as in contains: text"]],
  ["value", ["contains", "write it after its type, as in contains: text"]],
  ["icontains", ["contains", "write contains, with ignoreCase: true"]],
  ["not-contains", ["contains", "write contains, with not: true"]],
  ["regex", ["matches", "it is called matches"]],
  ["llm-rubric", ["rubric", "describe it under rubrics, and name it with rubric"]],
  ["is-json", ["schema", "give the JSON Schema under schema"]],
  ["latency", ["maxDuration", "it is called maxDuration, as in maxDuration: 5s"]],
  ["cost", ["maxCost", "it is called maxCost"]],
  ["transformResponse", ["answer", "give the answer's path, as in answer: choices[0].text"]],
]);

/** The known name that `written` is most likely a slip for. */
export function nearest(written: string, known: readonly string[]): string | undefined {
  const word = columnKey(written);
  const [best] = known
    .map((name) => ({ name, key: columnKey(name) }))
    .map(({ name, key }) => ({ name, key, edits: distance(word, key) }))
    .filter(({ key, edits }) => edits <= Math.max(2, key.length / 3) || key.startsWith(word))
    .filter(({ key, edits }) => edits < key.length)
    .sort((a, b) => a.edits - b.edits);
  return best?.name;
}

/** Ends a message about an unknown name with the likely one, or else with them all. */
export function suggest(written: string, known: readonly string[], what: string): string {
  const [key = "", advice = ""] = ELSEWHERE.get(written) ?? [];
  if (what === "keys" && known.includes(key)) return advice;
  const name = nearest(written, known);
  return name === undefined ? `the ${what} are: ${listed(known)}` : `did you mean ${name}?`;
}
