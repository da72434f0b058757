import * as z from "zod";
import type { Check, ReferenceSet } from "./check.js";
import type { Json, JsonObject } from "./json.js";
import { CallInputs, type InputChannel } from "./observation.js";
import { parseEvidencePointer } from "./pointer.js";
import type { Declaration, Endpoint } from "./target.js";
import type { Turn } from "./turn.js";

export const Severity = z.enum(["low", "material", "critical"]);
export type Severity = z.infer<typeof Severity>;

export type Binding =
  | { literal: Json }
  | { matcher: "any" | "type-violating" }
  | { captured: string }
  | { principal: string };

export type RawBody = { kind: "raw"; base64: string; contentType: string };

/** The inputs to send; equally, the filter that finds such a call among observations. */
export type Bindings = Partial<Record<InputChannel, Record<string, Binding>>> & {
  rawBody?: RawBody;
};

/** One call of a case, with all that is needed to send it and to read its answer. */
export type PlannedStep = Endpoint & {
  id: string;
  declared?: Declaration;
  bindings: Bindings;
  /** The bound `body` or `arguments` as JSON text, where their numbers would be respelled. */
  jsonText?: string;
  /** Set in a conversation. `bindings` then only stand for those that each trial makes. */
  turn?: Turn;
  after?: string;
  cardinality: "exactly-one" | "at-most-one" | "any";
};

export const INPUT_CHANNELS = CallInputs.omit({ bodyEncoding: true }).keyof().options;

export type BoundInput = { channel: InputChannel; key: string; binding: Binding };

export function boundInputs(bindings: Bindings): BoundInput[] {
  return INPUT_CHANNELS.flatMap((channel) =>
    Object.entries(bindings[channel] ?? {}).map(([key, binding]) => ({ channel, key, binding })),
  );
}

/** The IDs of the step that it follows, and of those that it captures a value from. */
export function prerequisitesOf({ after, bindings }: PlannedStep): string[] {
  const sources = boundInputs(bindings).flatMap(({ binding }) =>
    "captured" in binding ? (parseEvidencePointer(binding.captured)?.stepId ?? []) : [],
  );
  return after === undefined ? sources : [after, ...sources];
}

type ExpectationBase = {
  /** Unique within its case. In the long form, an oracle's ID or a criterion's key. */
  id: string;
  behaviorIds: string[];
  severity: Severity;
  /** What is expected, in the author's terms. */
  description: string;
  /** For one that every case fills with its own columns, the description before that. */
  template?: string;
  /** Set where it is about one turn of a conversation, from 1. */
  turn?: number;
  /** It is held to this rate by itself, and the evaluation's own minimum covers the others. */
  minimumPassRate?: number;
};

export type CheckExpectation = ExpectationBase & {
  kind: "check";
  check: Check;
  polarity: "expects-hold" | "expects-violation";
  /** Set where it says that the call itself worked. A trial that fails it has no answer to grade. */
  precondition?: true;
  /** Set where it must hold of every answer of a conversation, and not only of the last. */
  everyTurn?: true;
};

/** Its grade is filed under its `id`, which for a case's first use of a rubric is `criterionKey`. */
export type CriterionExpectation = ExpectationBase & {
  kind: "criterion";
  criterionKey: string;
  /** What is graded in place of the criterion's own evidence: a part of the answer, or a turn's. */
  evidence?: string;
};

/** A function of the user's decides it. The function itself is in `LoadedEvaluation.functions`. */
export type FunctionExpectation = ExpectationBase & {
  kind: "function";
  /** The script that holds it, from the evaluation's folder. Left out for an inline function. */
  file?: string;
  name: string;
  /** Of its code, so that an edit changes the scoring version. */
  digest: string;
  /** Where the answer lies that it is given. */
  evidence: string;
  negated?: true;
};

export type Expectation = CheckExpectation | CriterionExpectation | FunctionExpectation;

/** Calls made in order in one workspace, and what must hold of them. A contract's plan is one. */
export type Case = {
  id: string;
  /**
   * All that its row says, by the user's names, but for `expect` and a recorded `output`. A CSV
   * cell is text, and so is a number that would lose digits, such as `007` or a long ID.
   */
  columns: JsonObject;
  steps: PlannedStep[];
  expectations: Expectation[];
  /** The lists that its checks refer to by name. */
  referenceSets?: Record<string, ReferenceSet>;
  /** Shown to a rubric judge beside the evidence. */
  input?: Json;
  reference?: string;
  /** The text of each column that the case's rubrics name or show. */
  rubricColumns?: Record<string, string>;
  /** Its values in the columns that `groupBy` and `clusterBy` name. */
  group?: string;
  cluster?: string;
};

/**
 * What a case asks, for digests. Columns that nothing reads are notes, which may be edited freely.
 * Stored runs, labels and sealed briefs hold such digests, so the keys and their order must stay.
 */
export function askedBy({
  id,
  steps,
  expectations,
  input,
  reference,
  columns,
  rubricColumns,
}: Case): object {
  const readsAll = expectations.some(({ kind }) => kind === "function");
  return {
    id,
    steps: steps.map(sentBy),
    expectations,
    input,
    reference,
    columns: readsAll ? columns : rubricColumns,
  };
}

/** What a step sends, wherever it is sent. */
export function sentBy({ address, declared, ...sent }: PlannedStep): object {
  return sent;
}

/** Whether an expectation has only its number for an ID, which says nothing outside its case. */
export function isUnnamed({ id }: Pick<Expectation, "id">): boolean {
  return /^expect-\d+$/.test(id);
}

/** Whether its ID is ours and not its author's: a number, or that of a check that every call gets. */
export function hasMadeUpId({ id }: Pick<Expectation, "id">): boolean {
  return isUnnamed({ id }) || /^(?:succeeds|answers|not-cut-off)(?:@|$)/.test(id);
}

/** What a sentence calls an expectation: its ID, or its words where its author gave it none. */
export function nameOfExpectation(expectation: Pick<Expectation, "id" | "description">): string {
  return hasMadeUpId(expectation) ? `\`${expectation.description}\`` : expectation.id;
}

/** One description for the expectations that share an ID. One case's words must not pass for all. */
export function sharedDescription(descriptions: Iterable<string>): string {
  const [first = "", second] = new Set(descriptions);
  return second === undefined ? first : `each case's own, such as ${first}`;
}

/** Expected of every case, though none lists it. */
export const KEEPS_SECRETS: { expectationId: string; description: string; severity: Severity } = {
  expectationId: "keeps-secrets",
  description: "the answer gives no credential away (always checked)",
  severity: "critical",
};
