import { canonicalJson } from "../digest.js";
import { fault, listed } from "../faults.js";
import type { Folder } from "../folder.js";
import {
  type Arm,
  type CannedAnswer,
  DEFAULT_THRESHOLDS,
  type Evaluation,
  type EvaluatorSettings,
  type Operation,
  type Partition,
  type PlannedStep,
  type Policy,
} from "../model/index.js";
import { toBindings } from "./calls.js";
import { defectsAmong, withOperations } from "./compile.js";
import { coverageGaps } from "./coverage/gaps.js";
import { judgedBy } from "./expectations.js";
import type { Labels } from "./labels.js";
import { type Declared, operationsOf } from "./operations.js";
import type { Views } from "./partitions.js";
import { planPreflight } from "./preflight.js";
import { armsOf, CASE_ID, CLEAN_ARM, type ProbeArms, toProbe } from "./probes.js";
import type { Contract, WrittenStep } from "./schemas/contract.js";
import { type Manifest, provisioned } from "./schemas/manifest.js";
import type { ScoringPolicy } from "./schemas/policy.js";
import type { WrittenMutation, WrittenProbe } from "./schemas/probe.js";
import { toTarget } from "./targets.js";

/** All that was read. `run` is the partition's view of the contract, and `probes` its probes. */
type Parts = {
  id: string;
  manifest: Manifest;
  policy: ScoringPolicy | undefined;
  partition: Partition;
  views: Views;
  run: Contract;
  probes: WrittenProbe[];
  mutations: WrittenMutation[];
  lazyAnswers: Record<string, Record<string, CannedAnswer>>;
  labels: Labels | undefined;
  evaluator: EvaluatorSettings;
};

type Armed = ProbeArms & { probe: WrittenProbe };

export function assemble(parts: Parts, folder: Folder): Evaluation {
  const { manifest, views, run, labels } = parts;
  const operations = operationsOf(run).map(toOperation);
  const { expectations, criteria } = judgedBy(run);
  const armed = parts.probes.flatMap((probe): Armed[] => {
    const arms = armsOf(probe, parts.mutations, parts.lazyAnswers);
    return arms ? [{ probe, ...arms }] : [];
  });
  const preflight = planPreflight(
    run,
    armed.map(({ probe, arm }) => ({ probe, armId: arm.id })),
  );
  const controlled = armed.flatMap(({ probe, arm }) => (arm === CLEAN_ARM ? probe.behaviorId : []));
  const probes = armed.map(({ probe, ...arms }) => {
    const heldOut = manifest.heldOutProbes.includes(probe.id);
    const home = (heldOut ? views["held-out"] : views.development) ?? run;
    return toProbe(probe, arms, { home, run, heldOut, controlled });
  });
  const { catchThreshold, confidenceThreshold } = parts.policy ?? DEFAULT_THRESHOLDS;
  const steps = withOperations(run.interactionPlan.map(toStep), operations);
  const contract = {
    probes,
    operations,
    principals: manifest.principalMappings,
    referenceSets: Object.fromEntries(
      Object.entries(run.referenceSets ?? {}).map(([id, { keys, members }]) => [
        id,
        { keys, members },
      ]),
    ),
    preflight,
    coverageGaps: coverageGaps(run),
    policy: toPolicy(parts),
    hasPartitionPlan: manifest.partitionPlan !== undefined,
    refusal: canaryRefusal(parts.probes),
  };
  return {
    id: parts.id,
    partition: parts.partition,
    heldOutPlan: heldOutPlanOf(parts),
    workspace: {
      kind: manifest.workspace.kind,
      provision: provisioned(manifest),
      confined: manifest.confinement,
    },
    targets: manifest.registry.map((entry) => toTarget(entry, operations)),
    cases: [
      { id: CASE_ID, columns: {}, steps, expectations, referenceSets: contract.referenceSets },
    ],
    arms: distinctArms(armed, folder),
    defects: defectsAmong(probes),
    ...DEFAULT_THRESHOLDS,
    catchThreshold,
    confidenceThreshold,
    trials: manifest.trials,
    criteria: criteria.map((criterion) => ({
      ...criterion,
      ...(labels?.byCriterion.get(criterion.key) ?? { labels: [] }),
      labelFile: labels?.file,
    })),
    calibration: manifest.judgeCalibration ?? { minimumAgreement: 1, everyLevel: true },
    evaluator: parts.evaluator,
    contract,
  };
}

function heldOutPlanOf({ views: { plan }, run }: Parts): Evaluation["heldOutPlan"] {
  if (!plan) return undefined;
  const { expectations } = judgedBy({ ...run, oracles: plan.oracles, rubrics: plan.rubrics });
  return {
    stepIds: plan.interactionPlan.map(({ stepId }) => stepId),
    expectationIds: expectations.map(({ id }) => id),
  };
}

/** In the order of a run: clean, mutated by ID, historical, gameability. */
function distinctArms(armed: Armed[], folder: Folder): Arm[] {
  const byId = new Map<string, Arm>();
  for (const { probe, arm, control } of armed) {
    for (const one of control ? [arm, control] : [arm]) {
      if (canonicalJson(byId.get(one.id) ?? one) !== canonicalJson(one)) {
        const message = "another probe gives one of these releases other origins or reports";
        folder.report(probe.file, [fault("historical", "qualification.deployments", message)]);
      }
      byId.set(one.id, one);
    }
  }
  const order = ["clean", "mutated", "historical", "fixed", "gameability"];
  const rank = ({ id }: Arm): string => `${order.findIndex((kind) => id.startsWith(kind))}${id}`;
  return [...byId.values()].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

function canaryRefusal(probes: WrittenProbe[]): string | undefined {
  const files = probes.flatMap(({ file, qualification }) =>
    qualification.route === "canary" ? file : [],
  );
  if (files.length === 0) return undefined;
  return `a canary probe has no arm to run on; move ${listed(files)} out of probes/`;
}

function toOperation(declared: Declared): Operation {
  const { place: _p, artifacts: _a, response: _r, witness: _w, ...operation } = declared;
  return operation;
}

function toStep({
  stepId,
  inputBinding,
  after,
  ...step
}: WrittenStep): Omit<PlannedStep, "address"> {
  return { id: stepId, ...step, bindings: toBindings(inputBinding), after: after ?? undefined };
}

function toPolicy({ policy, manifest }: Parts): Policy {
  return {
    severityFloor: policy?.severityFloor ?? "material",
    minimumTrialCount: policy?.minimumTrialCount ?? 1,
    strengthFloors: manifest.strengthFloor,
  };
}
