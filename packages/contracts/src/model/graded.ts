import type { Case, CriterionExpectation } from "./case.js";
import { chatOf, dialogueOf } from "./conversation.js";
import type { Criterion, Shown } from "./criterion.js";
import { readEvidence, readExactEvidence } from "./evidence.js";
import { type ExactJson, parseJsonText, stringifyExact } from "./exact-json.js";
import { isJsonObject, type Json } from "./json.js";
import { combinedDetails, stepsUpTo } from "./known.js";
import type { Observation } from "./observation.js";
import { parseEvidencePointer } from "./pointer.js";
import type { Step } from "./transcript.js";

/** What a rubric may `show` of the transcript. Any other name is a column. */
export const SHOWN_DETAILS = ["context", "toolCalls", "messages"] as const;
export type ShownDetail = (typeof SHOWN_DETAILS)[number];

/** A trial's steps, and the observation that is bound to each planned one. */
export type TrialView = {
  steps: readonly Step[];
  observations: Readonly<Record<string, Observation | undefined>>;
};

/** One trial as a judge, a person labelling and a report all see it, for one use of a rubric. */
export type Graded = Shown & {
  /** Left out where its step or channel gave nothing. */
  evidence?: Json;
  /** What the rubric needs and the trial does not have. There is then nothing to grade. */
  lacks?: ShownDetail | "path";
};

export function isShownDetail(name: string): name is ShownDetail {
  return SHOWN_DETAILS.some((detail) => detail === name);
}

/** A case's other columns stay hidden: one of them may well be the right answer. */
export function gradedIn(
  criterion: Pick<Criterion, "evidence" | "show">,
  use: Pick<CriterionExpectation, "evidence">,
  { input, reference, rubricColumns }: Case,
  trial: TrialView,
): Graded {
  const pointer = parseEvidencePointer(use.evidence ?? criterion.evidence);
  const observation = pointer && trial.observations[pointer.stepId];
  const hasPath = use.evidence !== undefined && pointer?.channel === "output-json";
  const evidence = hasPath
    ? asText(observation && readExactEvidence(observation, pointer))
    : observation && readEvidence(observation, pointer);

  const { show = [] } = criterion;
  const steps = stepsUpTo(trial.steps, pointer?.stepId);
  const details = show.filter(isShownDetail).map((name) => {
    const value = name === "messages" ? chatOf(steps, input) : combinedDetails(steps)[name];
    return [name, value ? JSON.stringify(value) : rubricColumns?.[name]] as const;
  });
  const known = details.flatMap(([name, text]) => (text === undefined ? [] : [[name, text]]));
  return {
    evidence,
    input: inputIn(steps, input, show.includes("messages")),
    reference,
    columns: known.length > 0 ? { ...rubricColumns, ...Object.fromEntries(known) } : rubricColumns,
    lacks:
      hasPath && evidence === undefined
        ? "path"
        : details.find(([, text]) => text === undefined)?.[0],
  };
}

/** What a criterion shows beside the response, by name. A column is text, and a detail is data. */
export function materialOf(
  { show = [] }: Pick<Criterion, "show">,
  { columns = {} }: Shown,
): Record<string, Json> {
  const entries = show.map((name) => {
    const text = Object.hasOwn(columns, name) ? (columns[name] ?? "") : "";
    return [name, (isShownDetail(name) && parseJsonText(text)) || text];
  });
  return Object.fromEntries(entries);
}

/** A label holds a response as text, so a part of an answer is graded as text too. */
function asText(part: ExactJson | undefined): string | undefined {
  if (part === undefined || part === null) return undefined;
  return typeof part === "string" ? part.trim() : stringifyExact(part);
}

/** A later turn makes no sense without the earlier ones, unless the whole chat is shown beside it. */
function inputIn(steps: Step[], ofCase: Json | undefined, showsChat: boolean): Json | undefined {
  const said = steps.at(-1)?.input;
  if (said === undefined) return ofCase;
  const input = showsChat || steps.length === 1 ? said : dialogueOf(steps).slice(0, -1);
  // Where the target is given further columns, a case's input holds each by its name.
  return isJsonObject(ofCase) && "input" in ofCase ? { ...ofCase, input } : input;
}
