import { type Fault, type Faults, fault, notAmong } from "../faults.js";
import type { FindingEvidence, TargetFinding } from "./schema.js";
import type { FindingSubjects } from "./subjects.js";

export const FINDINGS_RULE = "target-findings";

type Key = keyof FindingEvidence;

const SCORED: Key[] = ["run", "score", "probe"];

/** The evidence of a source holds every key of one of its forms. */
const FORMS: Record<TargetFinding["source"], Key[][]> = {
  "clean-control-failure": [SCORED, ["run", "probe", "qualification"]],
  "intermittent-behavior": [
    [...SCORED, "trials", "trialCount"],
    [...SCORED, "gapView"],
  ],
  "behavior-failure": [
    [...SCORED, "trials"],
    [...SCORED, "gapView"],
  ],
  "isolation-violation": [["run", "probe", "paths"]],
  "process-finding": [[...SCORED, "finding"]],
  authoring: [["record", "excerpt"]],
};

/** Without these beside it, a key could be verified against nothing. */
const NEEDS: Partial<Record<Key, Key[]>> = {
  score: ["run", "probe"],
  case: ["run", "probe"],
  trials: ["run", "probe"],
  trialCount: SCORED,
  qualification: ["run", "probe"],
  paths: ["run", "probe"],
  finding: SCORED,
  gapView: SCORED,
  excerpt: ["record"],
};

const REVEALING: Key[] = ["case", "trials", "paths", "finding", "qualification"];

export function breach(place: string, message: string): Fault {
  return fault(FINDINGS_RULE, place, message);
}

export function* idFaults(findings: TargetFinding[]): Faults {
  const seen = new Set<string>();
  for (const [index, { id }] of findings.entries()) {
    const [place, previous = id] = [`findings[${index}].id`, findings[index - 1]?.id];
    if (seen.has(id)) yield fault("duplicate-id", place, `${id} is taken; choose another ID`);
    else if (Number(id.slice(2)) < Number(previous.slice(2)))
      yield breach(place, `${id} follows ${previous}; list the findings in the order of their IDs`);
    seen.add(id);
  }
}

/** The rules that need no run and no other file. Places are within the finding. */
export function* findingFaults(finding: TargetFinding, subjects: FindingSubjects): Faults {
  const { source, evidence, behaviorId } = finding;
  yield* keyFaults(finding);
  if (behaviorId === null && source !== "authoring")
    yield fault("schema", "behaviorId", "may be null only where the source is authoring");
  if (behaviorId !== null && !subjects.behaviors.has(behaviorId)) {
    const message = notAmong(behaviorId, "the behaviors", subjects.behaviors.keys());
    yield fault("reference", "behaviorId", message);
  }
  if (evidence.probe !== undefined) {
    yield* unknownProbe("evidence.probe", evidence.probe, subjects);
    yield* citationFaults(finding, evidence.probe, subjects);
  }
  if (evidence.reproducedBy) {
    const [place, { probe }] = ["evidence.reproducedBy.probe", evidence.reproducedBy];
    yield* unknownProbe(place, probe, subjects);
    if (subjects.probes.get(probe)?.heldOut)
      yield breach(place, `${probe} is held out; reproduce the fault with a development probe`);
  }
}

export function* unknownProbe(place: string, id: string, { probes }: FindingSubjects): Faults {
  if (!probes.has(id)) yield fault("reference", place, notAmong(id, "the probes", probes.keys()));
}

function* keyFaults({ source, evidence }: TargetFinding): Faults {
  const has = (key: Key): boolean => evidence[key] !== undefined;
  if (!FORMS[source].some((form) => form.every(has))) {
    const forms = FORMS[source].map((form) => form.join(", ")).join("; or ");
    yield fault("schema", "evidence", `the source ${source} needs the keys ${forms}`);
    return;
  }
  for (const key of Object.keys(evidence) as Key[]) {
    const lacking = NEEDS[key]?.filter((needed) => !has(needed)) ?? [];
    if (lacking.length > 0)
      yield fault("schema", `evidence.${key}`, `needs ${lacking.join(" and ")} beside it`);
  }
}

function* citationFaults(
  { source, evidence }: TargetFinding,
  id: string,
  { probes }: FindingSubjects,
): Faults {
  const probe = probes.get(id);
  if (!probe) return;
  const { gapView, qualification, trials = [], trialCount = Infinity } = evidence;
  if (probe.heldOut) {
    for (const key of REVEALING.filter((one) => evidence[one] !== undefined))
      yield breach(`evidence.${key}`, `${id} is held out, so only gapView may cite it`);
    if (!gapView)
      yield breach("evidence", `${id} is held out; copy its gapView from \`target-findings\``);
  } else if (gapView) {
    yield breach("evidence.gapView", `${id} is not held out; cite its trials`);
  }
  const claimsControl = source === "clean-control-failure" || qualification !== undefined;
  if (claimsControl && !probe.isCleanControl && qualification !== "baseline-pass") {
    const message = `${id} is no clean control; cite its clean arm with the qualification baseline-pass`;
    yield breach("evidence.probe", message);
  }
  if (trials.some((trial) => trial > trialCount))
    yield breach("evidence.trials", `must be among the ${trialCount} trials of trialCount`);
  else if (source === "intermittent-behavior" && trials.length >= trialCount)
    yield breach("evidence.trials", "cites every trial, so the failure is not intermittent");
}
