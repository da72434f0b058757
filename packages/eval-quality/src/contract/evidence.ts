import { type Contract, type Observation, operationOf } from "@plumbline/contracts";
import type { Evidence } from "../checks/evidence.js";
import { collectionsOf } from "../selection.js";

/** Evidence for a signature or a preflight relation, which read observations by names of their own. */
export function evidenceOf(
  contract: Contract,
  observations: Record<string, Observation>,
): Evidence {
  const declaredCollections = Object.entries(observations).flatMap(([name, observation]) => {
    const operation = operationOf(contract, observation);
    return operation?.describedChannel === "response-body" ? collectionsOf(operation, name) : [];
  });
  return { observations, referenceSets: contract.referenceSets, declaredCollections };
}
