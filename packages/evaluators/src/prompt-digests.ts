import { type Criterion, digestJson } from "@plumbline/contracts";
import * as z from "zod";
import { answerBlockLine } from "./answer-block.js";
import type { JudgePrompt } from "./judge-prompt.js";
import { PAIR_TEXT, pairPrompt } from "./preference/prompt.js";
import { RUBRIC_TEXT, rubricPrompt } from "./rubric/prompt.js";
import type { Submission } from "./submission.js";

const CRITERION: Criterion = {
  key: "key",
  rubricId: "rubric",
  criterionId: "criterion",
  question: "{{column}}",
  columns: ["column"],
  show: ["column"],
  levels: [{ level: 0, anchor: "{{column}}" }],
  passLevel: 0,
  guidance: "guidance",
  examples: [{ input: "input", reference: "reference", response: "", level: 0, note: "note" }],
  penalties: [{ name: "name", description: "description" }],
  maxNoteLength: 1,
  evidence: "",
  labels: [],
};

/** Uses every part of a prompt, so that a change in their order or layout shows too. */
const SAMPLE: Submission = { criterion: CRITERION, input: "input", reference: "reference" };

/** Changes with any of the text that a rubric's judge is sent, and with no user's own. */
export function rubricPromptDigest(): string {
  return digestOf(RUBRIC_TEXT, rubricPrompt(SAMPLE));
}

export function pairPromptDigest(): string {
  return digestOf(PAIR_TEXT, pairPrompt(SAMPLE, { first: "first", second: "second" }));
}

function digestOf(text: object, { system, data, constraint }: JudgePrompt): string {
  const { properties } = z.toJSONSchema(constraint);
  return digestJson([text, system, answerBlockLine(""), data, properties]);
}
