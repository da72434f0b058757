import {
  type CheckedFinding,
  type Filter,
  type Finding,
  type Json,
  stratumName,
} from "@plumbline/tib-data";
import { where } from "../lists.js";
import { shorten } from "./shorten.js";

/** One side of a comparison, by the participant's labels. */
export type ClaimGroup = {
  name: string;
  documents: number;
  /** Documents labelled positive or negative. */
  known: number;
  positives: number;
  negatives: number;
  unknown: number;
  /** `positives` out of `known`. */
  rate: number | null;
};

const OPERATORS = { eq: "is", in: "is", gte: "is at least", lte: "is at most" } as const;

/** In a compound finding the first condition makes the groups, and the second is counted. */
export function groupsOf(checked: CheckedFinding): [ClaimGroup, ClaimGroup] {
  const { finding, population, groups, states, tally } = checked;
  const names = groupNames(finding);
  const group = (side: 0 | 1, known: number, positives: number): ClaimGroup => {
    const { length: documents } =
      finding.comparison === null
        ? where(population, states[0] ?? [], side === 0 ? "negative" : "positive")
        : where(population, groups, side);
    return {
      name: shorten(names[side] ?? "", "name"),
      documents,
      known,
      positives,
      negatives: known - positives,
      unknown: documents - known,
      rate: known === 0 ? null : positives / known,
    };
  };
  return [group(0, tally.n0, tally.hits0), group(1, tally.n1, tally.hits1)];
}

export function describeFilter({ field, op, value }: Filter): string {
  return shorten(`${field} ${OPERATORS[op]} ${anyOf(value)}`, "prose");
}

function groupNames({ comparison, definitions: [first] }: Finding): string[] {
  if (comparison === null) return [`without ${first?.condition_id}`, `with ${first?.condition_id}`];
  const { field, groups, cutoff } = comparison;
  if (!Array.isArray(groups)) return [`before ${cutoff}`, `from ${cutoff}`];
  const isWorded = groups.flat().every((value) => isName(anyOf(value)));
  return groups.map((values) => (isWorded ? anyOf(values) : `${field} ${anyOf(values)}`));
}

/** "1" or "true" names nothing without its field. */
function isName(value: string): boolean {
  return /\p{L}/u.test(value) && !/^(true|false|yes|no|y|n)$/i.test(value);
}

function anyOf(values: Json): string {
  const names = [values].flat().map((value) => stratumName(value) ?? "(blank)");
  const isAmbiguous = names.length > 1 && names.some((name) => name.includes(" or "));
  return names.map((name) => (isAmbiguous ? `“${name}”` : name)).join(" or ");
}
