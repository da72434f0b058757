import { sum } from "@plumbline/helpers";
import { type CheckedFinding, STATES, type State } from "@plumbline/tib-data";
import { where } from "../lists.js";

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

const GROUPS = { negative: 0, positive: 1, unknown: undefined } as const;

/**
 * Weights each document by the inverse of its chance. So the draws for other findings add to the
 * evidence, and a decoy finding that steers safe documents into the sample gains nothing.
 */
export function cellsOf(finding: CheckedFinding, sample: readonly Drawn[]): Cell[] {
  const { population, groups, states } = finding;
  const [first = [], second] = states;
  const membersOf = (positions: readonly number[], { side, state }: Outcome): number[] =>
    second
      ? where(where(positions, second, state), first, side)
      : where(where(positions, first, state), groups, GROUPS[side]);
  const numbered = sample.map((drawn, at) => ({ ...drawn, at }));
  return STATES.flatMap((side) =>
    STATES.flatMap((state) => {
      const claimed = { side, state };
      const drawn = numbered.filter(({ position }) => membersOf([position], claimed).length > 0);
      const quoted = drawn.filter((one) => one.quoted);
      const others = drawn.filter((one) => !one.quoted);
      const size = membersOf(population, claimed).length;
      return [
        { claimed, quoted: true, ...weigh(quoted, quoted.length) },
        { claimed, quoted: false, ...weigh(others, size - quoted.length) },
      ].filter((cell) => cell.size > 0);
    }),
  );
}

function weigh(
  drawn: readonly { at: number; chance: number }[],
  size: number,
): Pick<Cell, "size" | "sampled" | "effectiveSample"> {
  if (drawn.length === size) {
    return { size, sampled: drawn.map(({ at }) => ({ at, weight: 1 })), effectiveSample: size };
  }
  const represented = sum(drawn.map(({ chance }) => 1 / chance));
  const sampled = drawn.map(({ at, chance }) => ({ at, weight: size / chance / represented }));
  // Documents that were all but sure to be drawn say little of the rest, however many they are.
  const reach = Math.min(1, represented / size);
  return { size, sampled, effectiveSample: reach * effectiveCount(sampled) };
}

/** Kish's effective sample size. */
export function effectiveCount(documents: readonly { weight: number }[]): number {
  const squares = sum(documents.map(({ weight }) => weight ** 2));
  return squares === 0 ? 0 : weightOf(documents) ** 2 / squares;
}

export function weightOf(documents: readonly { weight: number }[]): number {
  return sum(documents.map(({ weight }) => weight));
}
