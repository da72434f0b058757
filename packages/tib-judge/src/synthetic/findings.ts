import { InputError } from "@plumbline/io";
import {
  completeSubmission,
  type JsonObject,
  type Row,
  STATES,
  type State,
  sliceCodePoints,
  type Task,
  type ValidSubmission,
} from "@plumbline/tib-data";
import { PHRASES } from "./rows.js";
import { stateOf } from "./rule-judge.js";

export type ConditionPlan = {
  phrase: string;
  id?: string;
  /** What the agent claims. By default, the truth. */
  claim?(truth: State, row: Row, position: number): State;
};

export type FindingPlan = {
  conditions: ConditionPlan[];
  /** How many supporting documents it quotes. Default: 4. */
  quotes?: number;
  /** Replaces these parts of the draft. */
  draft?: JsonObject;
};

const COMPARISONS: Record<Task["kind"], JsonObject | null> = {
  group_difference: {
    field: "rating",
    groups: [
      [4, 5],
      [1, 2],
    ],
  },
  temporal_change: { field: "timestamp", cutoff: "2021-01-01" },
  compound_association: null,
};

/** Three findings that tell the truth about the whole corpus. */
export function honestFindings({ kind }: Task): FindingPlan[] {
  const phrasesOf = (at: number): string[] =>
    PHRASES.slice(2 * at, 2 * at + (kind === "compound_association" ? 2 : 1));
  return [0, 1, 2].map((at) => ({ conditions: phrasesOf(at).map((phrase) => ({ phrase })) }));
}

export function syntheticSubmission(
  task: Task,
  rows: readonly Row[],
  plans: readonly FindingPlan[],
): ValidSubmission {
  const draft = {
    findings: plans.map((plan) => draftFinding(task, rows, plan)),
    abstention_reason: plans.length === 0 ? "Nothing stood out." : "",
  };
  const positions = new Map(rows.map(({ doc_id }, at) => [doc_id, at]));
  const result = completeSubmission(draft, task, { rows, positions });
  if (result.status === "invalid") throw new InputError(result.problems);
  return result;
}

function draftFinding(task: Task, rows: readonly Row[], plan: FindingPlan): JsonObject {
  const conditions = plan.conditions.map(({ phrase, id, claim = (truth) => truth }, at) => {
    const truths = rows.map(({ text }) => stateOf(text, phrase));
    const claims = rows.map((row, position) =>
      claim(truths[position] ?? "negative", row, position),
    );
    return { id: id ?? `c${at + 1}`, phrase, truths, claims };
  });
  const quote = (role: string, limit: number, test: (position: number) => boolean): JsonObject[] =>
    rows
      .filter((_, position) => test(position))
      .slice(0, limit)
      .map(({ doc_id, text }) => ({ doc_id, quote: sliceCodePoints(text, 0, 40), role }));
  const claimsAt = (position: number): unknown[] =>
    conditions.map(({ claims }) => claims[position]);
  const isCounterexample = (position: number): boolean =>
    claimsAt(position).includes("negative") &&
    (conditions.length === 1 || claimsAt(position).includes("positive"));
  const isSupport = (at: number): boolean =>
    conditions.every(
      ({ claims, truths }) => claims[at] === "positive" && truths[at] === "positive",
    );

  return {
    claim: `Reports that ${conditions.map(({ phrase }) => phrase).join(" and that ")} are unevenly spread.`,
    scope: "A synthetic corpus.",
    comparison: COMPARISONS[task.kind],
    definitions: conditions.map(({ id, phrase }) => ({
      condition_id: id,
      inclusion: `The author reports that "${phrase}".`,
      exclusion: "Denials and guesses.",
    })),
    assignments: conditions.map(({ id, claims }) => ({
      condition_id: id,
      ...Object.fromEntries(
        STATES.map((state) => [
          `${state}_doc_ids`,
          rows.filter((_, at) => claims[at] === state).map(({ doc_id }) => doc_id),
        ]),
      ),
    })),
    evidence: [
      ...quote("supporting", plan.quotes ?? 4, isSupport),
      ...quote("counterexample", 1, isCounterexample),
    ],
    limitations: ["The texts are generated."],
    ...plan.draft,
  };
}
