import {
  type BudgetCheck,
  type CallInputs,
  type CallsCheck,
  createCallInputs,
  createObservation,
  type Detail,
  type EvidencePointer,
  type ExactJson,
  exactAt,
  exactLiteral,
  type Observation,
  type Operand,
  parseEvidencePointer,
  pointerTokens,
  type ReferenceSet,
  readExactEvidence,
  type Step,
  stepsUpTo,
} from "@plumbline/contracts";

/** An observation whose unused channels may be left out. */
export type PartialObservation = Partial<Omit<Observation, "callInputs">> & {
  callInputs?: Partial<CallInputs>;
};

/** All that a check can read. */
export type Evidence = {
  /** The observation bound to each step. A step that is not a key has none. */
  observations: Readonly<Record<string, PartialObservation>>;
  /** The transcript's, for checks on tool calls, time and usage. */
  steps?: readonly Step[];
  /** Says what to add, for a transcript to hold a detail. */
  advise?: (detail: Detail) => string;
  referenceSets?: Readonly<Record<string, ReferenceSet>>;
  /** Pointers at which a missing value is missing evidence, and not merely a wrong answer. */
  declaredCollections?: readonly string[];
  /** Applied to all that an explanation quotes, before it is shortened. Checks see the real text. */
  redact?: (text: string) => string;
};

/** Evidence, with the current element inside a quantifier. */
export type Scope = Evidence & { element?: ExactJson };

/** An operand's value, or `undefined` where it is absent. */
export function readOperand(operand: Operand, scope: Scope): ExactJson | undefined {
  if ("literal" in operand) return exactLiteral(operand);
  if ("referenceSet" in operand) return referenceSet(operand.referenceSet, scope)?.members;
  const { pointer } = operand;
  if (pointer === "@/") return scope.element;
  if (pointer.startsWith("@")) return exactAt(scope.element, pointerTokens(pointer.slice(1)));
  const source = sourceOf(operand, scope);
  return source && readExactEvidence(complete(source.observation), source);
}

/** The place that a pointer names, with the observation of its step. */
export type Source = EvidencePointer & { observation: PartialObservation };

export function sourceOf(operand: Operand, scope: Scope): Source | undefined {
  const place = "pointer" in operand ? parseEvidencePointer(operand.pointer) : undefined;
  const observation = place && ownValue(scope.observations, place.stepId);
  return observation && Object.assign(place, { observation });
}

export function stepsCoveredBy(check: CallsCheck | BudgetCheck, { steps = [] }: Evidence): Step[] {
  return stepsUpTo(steps, parseEvidencePointer(check.operands[0].pointer)?.stepId, check);
}

/** Ends a sentence which says that the transcript lacks a detail. */
export function howToAdd(detail: Detail, { advise }: Evidence): string {
  return advise ? `; ${advise(detail)}` : "";
}

/** Whether this is a short form's answer, as text or as data. */
export function isAnswer(source: Source | undefined): boolean {
  return source?.channel.startsWith("output") ?? false;
}

export function referenceSet(id: string, evidence: Evidence): ReferenceSet | undefined {
  return ownValue(evidence.referenceSets ?? {}, id);
}

export function ownValue<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function complete(observation: PartialObservation): Observation {
  return createObservation({
    observationId: "",
    interfaceId: "",
    operationId: "",
    ...observation,
    callInputs: createCallInputs(observation.callInputs),
  });
}
