import {
  type Address,
  type Case,
  type Check,
  type CheckExpectation,
  type Contract,
  type Criterion,
  createObservation,
  DEFAULT_THRESHOLDS,
  defectsAmong,
  type Evaluation,
  type Judgment,
  type Observation,
  type Operation,
  type PlannedStep,
  type Probe,
  type TrialRecord,
  transcriptOf,
} from "@plumbline/contracts";
import { assessTrial, type Score, score, type TrialResult } from "./index.js";

// For tests: a command that should print "accepted", and a defect that makes it print "rejected".

const call = { interfaceId: "shop", operationId: "review" };

export function prints(word: string, name = "ask"): Check {
  return {
    op: "containment",
    operands: [{ pointer: `/interactions/${name}/stdout` }, { literal: word }],
  };
}

export function printing(text: string, given: Partial<Observation> = {}): Observation {
  const stdout = { kind: "text", value: text } as const;
  return createObservation({
    observationId: "trial-1-ask",
    ...call,
    exitCode: 0,
    stdout,
    ...given,
  });
}

const address: Address = { kind: "cli", executable: "shop", subcommandPath: [] };

export function aStep(given: Partial<PlannedStep> = {}): PlannedStep {
  return { id: "ask", ...call, address, bindings: {}, cardinality: "exactly-one", ...given };
}

export function anOperation(given: Partial<Operation> = {}): Operation {
  return {
    ...call,
    address,
    changesState: false,
    requestShape: {},
    describedChannel: "stdout",
    collections: [],
    volatilePointers: [],
    ...given,
  };
}

export const oracle: CheckExpectation = {
  kind: "check",
  id: "O-001",
  behaviorIds: ["B-001"],
  severity: "critical",
  description: "The request is accepted.",
  check: prints("accepted"),
  polarity: "expects-hold",
};

export function aCase(given: Partial<Case> = {}): Case {
  return { id: "plan", columns: {}, steps: [aStep()], expectations: [oracle], ...given };
}

const criterion: Criterion = {
  key: "tone",
  rubricId: "tone",
  criterionId: "tone",
  question: "Is it polite?",
  levels: [
    { level: 0, anchor: "Rude." },
    { level: 1, anchor: "Polite." },
  ],
  passLevel: 1,
  penalties: [],
  maxNoteLength: 100,
  evidence: "/interactions/ask/stdout",
  labels: [],
};

const probe = { description: "", severity: "critical", heldOut: false } as const;

export const control: Probe = {
  ...probe,
  id: "P-001",
  armId: "clean",
  class: "zero-action",
  expects: "pass",
};

export const defect: Probe = {
  ...probe,
  id: "P-002",
  armId: "mutated",
  class: "defect",
  expects: "fail",
  controlArmId: "clean",
  signature: { home: call, selector: {}, predicate: prints("rejected", "observed") },
};

type Overrides = Partial<Evaluation> & { policy?: Partial<Contract["policy"]> } & Partial<
    Pick<Contract, "probes" | "operations" | "preflight" | "coverageGaps">
  >;

/** An evaluation with a contract. */
export function anEvaluation({ policy, ...given }: Overrides = {}): Evaluation {
  const { probes = [control, defect], operations = [anOperation()] } = given;
  const { preflight = { legs: [], checks: [] }, coverageGaps = [] } = given;
  return {
    id: "shop",
    partition: "both",
    workspace: { kind: "copy", provision: [], confined: false },
    targets: [],
    cases: [aCase()],
    arms: [],
    defects: defectsAmong(probes),
    ...DEFAULT_THRESHOLDS,
    trials: 3,
    criteria: [criterion],
    calibration: { minimumAgreement: 1, everyLevel: true },
    evaluator: { kind: "deterministic", judge: {} },
    contract: {
      probes,
      operations,
      principals: {},
      referenceSets: {},
      preflight,
      coverageGaps,
      policy: { severityFloor: "material", minimumTrialCount: 1, strengthFloors: {}, ...policy },
    },
    ...given,
  };
}

export function resultsOf(evaluation: Evaluation, records: TrialRecord[]): TrialResult[] {
  return records.map((record) =>
    assessTrial(
      evaluation,
      evaluation.cases.find(({ id }) => id === record.caseId),
      record,
    ),
  );
}

export function scoreRecords(evaluation: Evaluation, records: TrialRecord[], options = {}): Score {
  return score(evaluation, resultsOf(evaluation, records), options);
}

/** The oracle's judgment: held, or violated with `quote` as the evidence. */
export function judged(quote?: string): Judgment {
  const cited = { expectationId: oracle.id, observationIds: ["trial-1-ask"] };
  if (quote === undefined) {
    return { dispositions: [{ ...cited, disposition: "held" }], findings: [], grades: {} };
  }
  return {
    dispositions: [{ ...cited, disposition: "violated" }],
    findings: [
      { ...cited, summary: "Not accepted.", confidence: 1, quotes: [{ quote, channel: "stdout" }] },
    ],
    grades: {},
  };
}

/** One trial for each word of `outputs`, judged rightly unless `given` says otherwise. */
export function trials(
  armId: string,
  outputs: string,
  given: Partial<TrialRecord> = {},
): TrialRecord[] {
  return outputs.split(" ").map((output, position) => ({
    armId,
    caseId: "plan",
    index: position + 1,
    transcript: transcriptOf([printing(output)]),
    judgment: judged(output.includes("accepted") ? undefined : output),
    ...given,
  }));
}
