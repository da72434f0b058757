import { type Faults, fault, listed, notAmong, own, sameMembers } from "../../faults.js";
import { liesIn } from "../../layout.js";
import { modelFaults } from "../../schemas/model-settings.js";
import { boundKeys } from "../calls.js";
import { nameOf, operationsOf } from "../operations.js";
import type { Contract } from "../schemas/contract.js";
import { type Manifest, provisioned } from "../schemas/manifest.js";
import type { ScoringPolicy } from "../schemas/policy.js";
import { discharged, type Route, type WrittenProbe } from "../schemas/probe.js";
import { registryFaults, registryKindFaults } from "./registry.js";

const ARMS: Record<Route, string[]> = {
  "clean-control": ["clean"],
  "controlled-mutation": ["mutated"],
  historical: ["historical"],
  gameability: ["gameability"],
  canary: [],
};

/** The manifest alone, and beside the scoring policy. */
export function* manifestFaults(manifest: Manifest, policy: ScoringPolicy | undefined): Faults {
  yield* registryFaults(manifest);
  if (manifest.judge) yield* modelFaults(manifest.judge, "judge");
  if (policy && manifest.trials < policy.minimumTrialCount) {
    const message = `must be at least the policy's minimumTrialCount, ${policy.minimumTrialCount}`;
    yield fault("trials", "trials", message);
  }
  const { skillRoot = "" } = manifest.launch;
  if (provisioned(manifest).some((directory) => liesIn(skillRoot, directory))) {
    yield fault("skill-root", "launch.skillRoot", "must lie outside the provisioned directories");
  }
  if (manifest.partitionPlan && manifest.heldOutProbes.length === 0) {
    yield fault("partition-plan", "partitionPlan", "needs at least one probe in heldOutProbes");
  }
}

export function* manifestContractFaults(manifest: Manifest, contract: Contract): Faults {
  yield* registryKindFaults(manifest, contract);
  const kinds = contract.permittedInterfaces.map(({ kind }) => kind);
  if (manifest.interface && !kinds.includes(manifest.interface)) {
    yield fault(
      "reference",
      "interface",
      notAmong(manifest.interface, "the contract's kinds", kinds),
    );
  }
  const names = operationsOf(contract).map(nameOf);
  const phased = Object.entries(manifest.operationPhases ?? {}).flatMap(([interfaceId, phases]) =>
    Object.keys(phases).map((operationId) => nameOf({ interfaceId, operationId })),
  );
  if (manifest.operationPhases && !sameMembers(phased, names)) {
    yield fault("operation-phases", "operationPhases", `must cover exactly ${listed(names)}`);
  }
  const principals = Object.keys(contract.testData?.principals ?? {});
  for (const name of Object.keys(manifest.principalMappings)) {
    if (principals.includes(name)) continue;
    const message = notAmong(name, "the contract's testData.principals", principals);
    yield fault("principal-mapping", "principalMappings", message);
  }
}

/** The plan's steps against what the manifest says of principals and of the evaluator. */
export function* stepSettingFaults(manifest: Manifest, { interactionPlan }: Contract): Faults {
  const bridged = manifest.evaluator.kind === "sealed-brief-agent";
  for (const [index, { stepId, interfaceId, inputBinding }] of interactionPlan.entries()) {
    const place = `interactionPlan[${index}]`;
    const names = new Set(
      boundKeys(inputBinding).flatMap(({ binding }) =>
        "principal" in binding ? binding.principal : [],
      ),
    );
    if (names.size > 1) yield fault("principal-mapping", place, "may act as one principal only");
    for (const name of names) {
      if (own(manifest.principalMappings, name)?.interfaceId === interfaceId) continue;
      const message = `principalMappings in evaluation.json must map ${name} to ${interfaceId}`;
      yield fault("principal-mapping", place, message);
    }
    if (bridged && /^call-\d+$/.test(stepId)) {
      yield fault(
        "evaluator",
        place,
        `${stepId} is how the agent's own calls are named; rename it`,
      );
    }
  }
}

/** `hasRubric` is unknown while a held-out plan stays unread. */
export function* judgeFaults(manifest: Manifest, hasRubric: boolean | undefined): Faults {
  const { judge, judgeCalibration, evaluator, partitionPlan } = manifest;
  const isDeterministic = evaluator.kind === "deterministic";
  if (judge && (hasRubric === false || !isDeterministic)) {
    yield fault(
      "judge",
      "judge",
      "is unused: it serves a rubric under the deterministic evaluator",
    );
  }
  if (judgeCalibration && hasRubric === false) {
    yield fault("judge-calibration", "judgeCalibration", "is unused: the contract has no rubric");
  }
  if (!hasRubric) return;
  if (!judge && isDeterministic) {
    yield fault(
      "judge",
      "judge",
      "is required by the rubric; {} uses JUDGE_BASE_URL and JUDGE_MODEL",
    );
  }
  if (!judgeCalibration) {
    const message = 'is required by the rubric, such as {"minimumAgreement": 0.9}';
    yield fault("judge-calibration", "judgeCalibration", message);
  }
  if (partitionPlan && evaluator.kind === "records") {
    yield fault("partition-plan", "partitionPlan", "cannot split a rubric that records answer");
  }
}

/** The manifest against the whole set of probes. */
export function* probeSetFaults(
  { arms, heldOutProbes }: Manifest,
  contract: Contract | undefined,
  probes: WrittenProbe[],
): Faults {
  const implied = probes.flatMap(({ qualification }) => ARMS[qualification.route]);
  if (arms && !sameMembers(arms, implied)) {
    yield fault("arms", "arms", `must be those that the probes use: ${listed(implied)}`);
  }
  const developed = probes.filter(({ id }) => !heldOutProbes.includes(id)).flatMap(discharged);
  // Only the contract's own IDs are named, since whatever else a probe says is held out.
  const undeveloped = (contract?.behaviors ?? [])
    .map(({ id }) => id)
    .filter((id) => !developed.includes(id));
  for (const id of heldOutProbes) {
    const probe = probes.find((candidate) => candidate.id === id);
    const problem = probe
      ? heldOutProblem(probe, undeveloped)
      : notAmong(
          id,
          "the probes",
          probes.map((one) => one.id),
        );
    if (problem) yield fault("held-out", "heldOutProbes", problem);
  }
}

function heldOutProblem(probe: WrittenProbe, undeveloped: string[]): string | false {
  if (probe.qualification.route === "clean-control") return `${probe.id} is a clean control`;
  const bare = discharged(probe).filter((id) => undeveloped.includes(id));
  return bare.length > 0 && `holding out ${probe.id} leaves ${listed(bare)} no development probe`;
}
