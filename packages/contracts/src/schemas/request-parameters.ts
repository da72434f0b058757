import { type Faults, fault } from "../faults.js";
import { type JsonObject, valueAt } from "../model/index.js";

/** The fields of any API that `parameters` may not set, by what to say of them. */
const RESERVED: Record<string, string[]> = {
  "has a setting of its own; write model beside parameters": ["model"],
  "has a setting of its own; write temperature beside parameters": ["temperature"],
  "has a setting of its own; write maxOutputTokens beside parameters": [
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "maxOutputTokens",
  ],
  "has a setting of its own; write reasoningEffort beside parameters": [
    "reasoning_effort",
    "reasoning.effort",
    "output_config.effort",
    "reasoningEffort",
  ],
  "would replace the prompt; write it in the prompt's file": [
    "messages",
    "input",
    "system",
    "instructions",
    "prompt",
  ],
  "would offer tools that nothing answers; list them under target.tools": ["tools", "functions"],
  "belongs to an older form of tool calls; write tool_choice": ["function_call"],
  "would let cases see each other; give the case turns": ["conversation", "previous_response_id"],
};

/** Fields whose default is the only value that gives one whole reply. */
const FIXED: Record<string, [value: unknown, problem: string]> = {
  stream: [false, "would send the reply in parts, and it is read whole; remove it"],
  background: [false, "would send no reply; remove it"],
  n: [1, "would pay for answers that nothing reads; set trials instead"],
};

/** Request fields that would break the exchange with the model, or contradict a setting. */
export function* parameterFaults(parameters: JsonObject, place: string, rule: string): Faults {
  for (const [problem, names] of Object.entries(RESERVED)) {
    for (const name of names.filter((one) => valueAt(parameters, one.split(".")) !== undefined))
      yield fault(rule, `${place}.${name}`, problem);
  }
  for (const [name, [value, problem]] of Object.entries(FIXED)) {
    if ((parameters[name] ?? value) !== value) yield fault(rule, `${place}.${name}`, problem);
  }
}
