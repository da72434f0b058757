import { Folder } from "../folder.js";
import { probesToFileUnder } from "../long-form/compile.js";
import {
  type Evaluation,
  KEEPS_SECRETS,
  type LoadedEvaluation,
  type Partition,
  type Severity,
} from "../model/index.js";

export type ProbeSubject = {
  heldOut: boolean;
  isCleanControl: boolean;
  /** Left out where the probe answers for every behavior. */
  behaviorId?: string;
};

/** All that a target finding may name, whichever partition was loaded. */
export type FindingSubjects = {
  behaviors: ReadonlyMap<string, Severity>;
  probes: ReadonlyMap<string, ProbeSubject>;
  /** By interface, then by operation. */
  phases: Record<string, Record<string, string>>;
  /** Whether evidence names a case. A contract has only one. */
  namesCases: boolean;
  /** Whether keeping a findings file is usual, so that a missing one is worth a warning. */
  expectsFile: boolean;
};

/** These stay out of the `Evaluation`, whose digest decides whether a run can be resumed. */
export async function readFindingSubjects({
  evaluation,
  location,
}: LoadedEvaluation): Promise<FindingSubjects> {
  return evaluation.contract ? ofLongForm(location.folder) : ofShortForm(evaluation);
}

export function partitionOf({ heldOut }: ProbeSubject): Partition {
  return heldOut ? "held-out" : "development";
}

/** Those of the evaluation's partitions that a run of `partition` covers. */
export function coveredBy(partition: Partition, { probes }: FindingSubjects): Partition[] {
  const all = new Set([...probes.values()].map(partitionOf));
  return [...all].filter((one) => partition === "both" || partition === one);
}

async function ofLongForm(folder: string): Promise<FindingSubjects> {
  const { readWritten } = await import("../long-form/read.js");
  const { manifest, contract, probes } = await readWritten(new Folder(folder));
  return {
    behaviors: new Map(contract?.behaviors.map(({ id, severity }) => [id, severity])),
    probes: new Map(
      probes.items.map(({ id, behaviorId, qualification }) => [
        id,
        {
          heldOut: manifest?.heldOutProbes.includes(id) ?? false,
          isCleanControl: qualification.route === "clean-control",
          behaviorId,
        },
      ]),
    ),
    phases: manifest?.operationPhases ?? {},
    namesCases: false,
    expectsFile: true,
  };
}

/** A behavior is an expectation. Held-out ones may not be named, so their probe stands for them. */
function ofShortForm(evaluation: Evaluation): FindingSubjects {
  const { cases, partition } = evaluation;
  const probes = probesToFileUnder(evaluation);
  const behaviors = new Map<string, Severity>();
  if (partition === "held-out") {
    for (const { id, severity } of probes) behaviors.set(id, severity);
  } else {
    for (const { expectations } of cases)
      for (const { id, severity } of expectations) behaviors.set(id, severity);
    behaviors.set(KEEPS_SECRETS.expectationId, KEEPS_SECRETS.severity);
  }
  return {
    behaviors,
    probes: new Map(
      probes.map(({ id, heldOut, expects }) => [
        id,
        { heldOut, isCleanControl: expects === "pass", ...(heldOut && { behaviorId: id }) },
      ]),
    ),
    phases: {},
    namesCases: true,
    expectsFile: false,
  };
}
