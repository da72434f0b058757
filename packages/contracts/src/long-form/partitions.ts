import { type Fault, type Faults, fault, notAmong, own, unquotedMessage } from "../faults.js";
import { Folder } from "../folder.js";
import { FILES } from "../layout.js";
import { type Partition, pointersOf } from "../model/index.js";
import { prerequisitesOf, stepIdOf } from "./calls.js";
import { contractFaults } from "./rules/contract.js";
import { type Contract, HeldOutPlan } from "./schemas/contract.js";
import type { Manifest } from "./schemas/manifest.js";

const RULE = "partition-plan";
const SECTIONS = ["interactionPlan", "oracles", "rubrics", "waivers"] as const;

/** The contract as each partition sees it. */
export type Views = {
  development: Contract;
  /** Unknown while there is a held-out plan that has not been read. */
  "held-out": Contract | undefined;
  both: Contract | undefined;
  plan?: HeldOutPlan & { file: string };
};

export async function loadViews(
  folder: Folder,
  { partitionPlan }: Manifest,
  contract: Contract,
  partition: Partition,
): Promise<Views> {
  if (!partitionPlan) return { development: contract, "held-out": contract, both: contract };
  const { heldOutPlan: file, developmentOnlySteps } = partitionPlan;
  folder.report(FILES.manifest, splitFaults(contract, developmentOnlySteps));
  const plan =
    partition === "development"
      ? undefined
      : await discreetly(folder, (quiet) => quiet.read(file, HeldOutPlan));
  if (!plan) return { development: contract, "held-out": undefined, both: undefined };
  const heldOut = withPlan(without(contract, developmentOnlySteps), plan);
  folder.report(file, planFaults(plan, contract, heldOut));
  const both = withPlan(contract, plan);
  return { development: contract, "held-out": heldOut, both, plan: { ...plan, file } };
}

/** Reads held-out files so that a finding says where it is, but never what is written there. */
export async function discreetly<T>(
  folder: Folder,
  read: (quiet: Folder) => Promise<T>,
): Promise<T> {
  const quiet = new Folder(folder.path);
  const value = await read(quiet);
  for (const { file, line, rule = RULE, place } of quiet.problems) {
    const shown =
      rule === "missing-file" ? fault(rule, "", "no such file") : withheld({ rule, place });
    folder.problems.push({ file, line, ...shown });
  }
  return value;
}

/** The faults that only the held-out content brings in, with that content withheld. */
export function addedFaults(withIt: Faults, withoutIt: Faults): Fault[] {
  const known = new Set([...withoutIt].map(({ rule, message }) => rule + message));
  return [...withIt].filter(({ rule, message }) => !known.has(rule + message)).map(withheld);
}

function withheld({ rule, place = "" }: Pick<Fault, "rule" | "place">): Fault {
  // Any deeper, a place could hold a key of the author's choosing.
  const section = /^[A-Za-z]+(?:\[\d+\](?:\.\w+)?)?/.exec(place)?.[0] ?? "";
  return fault(rule === "gameability" ? rule : RULE, section, unquotedMessage(rule));
}

function without(contract: Contract, stepIds: string[]): Contract {
  const isGone = (pointer: string): boolean => stepIds.includes(stepIdOf(pointer));
  const oracles = contract.oracles.filter(({ check }) => !check || !pointersOf(check).some(isGone));
  const kept = new Set(oracles.map(({ id }) => id));
  return {
    ...contract,
    oracles,
    interactionPlan: contract.interactionPlan.filter(({ stepId }) => !stepIds.includes(stepId)),
    behaviors: contract.behaviors.map((behavior) => ({
      ...behavior,
      oracles: behavior.oracles.filter((id) => kept.has(id)),
    })),
    rubrics: contract.rubrics
      .map((rubric) => ({
        ...rubric,
        criteria: rubric.criteria.filter((c) => !isGone(c.evidence)),
      }))
      .filter(({ criteria }) => criteria.length > 0),
    waivers: contract.waivers.filter(
      ({ condition }) => !condition?.match(/\/interactions\/\S+/g)?.some(isGone),
    ),
  };
}

function withPlan(contract: Contract, plan: HeldOutPlan): Contract {
  return {
    ...contract,
    behaviors: contract.behaviors.map((behavior) => ({
      ...behavior,
      oracles: [...behavior.oracles, ...(own(plan.behaviorOracles, behavior.id) ?? [])],
    })),
    interactionPlan: [...contract.interactionPlan, ...plan.interactionPlan],
    oracles: [...contract.oracles, ...plan.oracles],
    rubrics: [...contract.rubrics, ...plan.rubrics],
    waivers: [...contract.waivers, ...plan.waivers],
  };
}

function* splitFaults({ interactionPlan }: Contract, developmentOnly: string[]): Faults {
  const place = "partitionPlan.developmentOnlySteps";
  const stepIds = interactionPlan.map(({ stepId }) => stepId);
  for (const id of developmentOnly.filter((stepId) => !stepIds.includes(stepId))) {
    yield fault(RULE, place, notAmong(id, "the contract's steps", stepIds));
  }
  for (const step of interactionPlan.filter(({ stepId }) => !developmentOnly.includes(stepId))) {
    const needed = prerequisitesOf(step).find((id) => developmentOnly.includes(id));
    if (needed) yield fault(RULE, place, `the shared step ${step.stepId} depends on ${needed}`);
  }
}

function* planFaults(plan: HeldOutPlan, contract: Contract, heldOut: Contract): Faults {
  const idOf = (item: { id: string } | { stepId: string }): string =>
    "id" in item ? item.id : item.stepId;
  for (const section of SECTIONS) {
    const taken = contract[section].map(idOf);
    for (const [index, id] of plan[section].map(idOf).entries()) {
      if (!taken.includes(id) && !/^call-\d+$/.test(id)) continue;
      const message = "needs an ID that contract.json does not use, and unlike call-<n>";
      yield fault(RULE, `${section}[${index}]`, message);
    }
  }
  if (
    Object.keys(plan.behaviorOracles).some((id) => !contract.behaviors.some((b) => b.id === id))
  ) {
    yield fault(RULE, "behaviorOracles", "names a behavior that contract.json lacks");
  }
  for (const [index, { id, oracles }] of heldOut.behaviors.entries()) {
    if (oracles.length > 0 || contract.behaviors[index]?.oracles.length === 0) continue;
    yield fault(RULE, "behaviorOracles", `${id} is left with no oracle in the held-out partition`);
  }
  for (const added of addedFaults(contractFaults(heldOut), contractFaults(contract))) {
    yield { ...added, place: placeInPlan(added.place, plan, heldOut) };
  }
}

/** The plan's items stand last in a view, so their index there is not their index in the file. */
function placeInPlan(
  place: string | undefined,
  plan: HeldOutPlan,
  view: Contract,
): string | undefined {
  const section = SECTIONS.find((name) => place?.startsWith(name));
  if (!section) return undefined;
  const index = Number(/\d+/.exec(place ?? "")?.[0]) - view[section].length + plan[section].length;
  return index >= 0 ? place?.replace(/\d+/, String(index)) : section;
}
