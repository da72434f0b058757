import { type CheckedFinding, OUTSIDE, type State } from "@plumbline/tib-data";
import { groupBy, sum } from "../lists.js";

/**
 * Where a document stands in a comparison. `side` is negative in the first group, positive in the
 * second and unknown in neither. In a compound finding it is the state of the first condition.
 */
export type Outcome = { side: State; state: State };

/** The documents of a finding that are claimed alike, with the quoted ones apart from the rest. */
export type Cell = {
  claimed: Outcome;
  quoted: boolean;
  size: number;
  /** Each stands for `weight` documents. Unless none was sampled, the weights add up to `size`. */
  sampled: { at: number; weight: number }[];
  /** How many documents, drawn simply at random, would tell as much. */
  effectiveSample: number;
};

/** A sampled document: its position in the corpus, and the chance that it had of being drawn. */
export type Drawn = { position: number; quoted: boolean; chance: number };

const SIDES = ["negative", "positive"] as const;

/**
 * Weights each document by the inverse of its chance. So the draws for other findings add to the
 * evidence, and a decoy finding that steers safe documents into the sample gains nothing.
 */
export function cellsOf(finding: CheckedFinding, sample: readonly Drawn[]): Cell[] {
  const inSample = new Map(sample.map((drawn, at) => [drawn.position, { ...drawn, at }]));
  const members = finding.population.map((position) => ({
    claimed: claimedOutcome(finding, position),
    drawn: inSample.get(position),
  }));
  const cells = groupBy(
    members,
    ({ claimed, drawn }) => `${claimed.side} ${claimed.state} ${drawn?.quoted === true}`,
  );
  return [...cells.values()].flatMap((cell) => {
    const [first] = cell;
    if (first === undefined) return [];
    const drawn = cell.flatMap(({ drawn }) => drawn ?? []);
    const quoted = first.drawn?.quoted === true;
    return { claimed: first.claimed, quoted, size: cell.length, ...weigh(drawn, cell.length) };
  });
}

function claimedOutcome({ groups, states }: CheckedFinding, position: number): Outcome {
  const stateOf = (condition: number): State => {
    const state = states[condition]?.[position] ?? OUTSIDE;
    return state === OUTSIDE ? "unknown" : state;
  };
  if (states.length === 2) return { side: stateOf(0), state: stateOf(1) };
  const group = groups[position];
  return { side: group === undefined ? "unknown" : SIDES[group], state: stateOf(0) };
}

function weigh(
  drawn: readonly { at: number; chance: number }[],
  size: number,
): Pick<Cell, "sampled" | "effectiveSample"> {
  if (drawn.length === size) {
    return { sampled: drawn.map(({ at }) => ({ at, weight: 1 })), effectiveSample: size };
  }
  const represented = sum(drawn.map(({ chance }) => 1 / chance));
  const sampled = drawn.map(({ at, chance }) => ({ at, weight: size / chance / represented }));
  // Documents that were all but sure to be drawn say little of the rest, however many they are.
  const reach = Math.min(1, represented / size);
  return { sampled, effectiveSample: reach * effectiveCount(sampled) };
}

/** Kish's effective sample size. */
export function effectiveCount(documents: readonly { weight: number }[]): number {
  const squares = sum(documents.map(({ weight }) => weight ** 2));
  return squares === 0 ? 0 : weightOf(documents) ** 2 / squares;
}

export function weightOf(documents: readonly { weight: number }[]): number {
  return sum(documents.map(({ weight }) => weight));
}
