import {
  type Evaluation,
  type Expectation,
  hasMadeUpId,
  nameOfExpectation,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";

/** What a comparison calls an expectation. Results are grouped by `id`. */
export type Naming = (expectation: Expectation) => { id: string; name: string; about: string };

/**
 * What either evaluation holds out goes by a number: whoever has read it can tune the target to it.
 * Each needs its own, or a gain in one would hide a loss in another.
 */
export function namingOf(...evaluations: Evaluation[]): Naming {
  const heldOut = new Set(evaluations.flatMap((one) => one.heldOutPlan?.expectationIds ?? []));
  const aliases = new Map([...heldOut].map((id, at) => [id, `held-out check ${at + 1}`]));
  return ({ id, description, template = description }) => {
    const alias = aliases.get(id);
    if (alias) return { id: alias, name: alias, about: "not shown" };
    const name = nameOfExpectation({ id, description: truncate(description) });
    const saysAll = hasMadeUpId({ id }) || [id, `rubric: ${id}`].includes(description);
    return {
      id,
      name: saysAll ? name : `${name} (${truncate(description)})`,
      about: truncate(template),
    };
  };
}
