import { count, groupBy } from "@plumbline/helpers";
import { MIN_RANDOM_LABELS } from "../estimates/pass-rate.js";
import { randomSample, type Seed, seededRandom } from "../math/random.js";

export type Part = "tuning" | "held-back";

export type LabelToSplit = {
  expected: number;
  /** The same for labels of one example. */
  id: string;
  /** The same for answers to one input. */
  input?: string;
  /** The random samples that it belongs to. What is left of each must still be one. */
  samples?: readonly string[];
  /** Set where an earlier split has placed it, which then stands. */
  part?: Part;
};

/** Labels of one `cluster` may go right or wrong together, and so count as one in a test. */
export type Placed = { part: Part; cluster: string };

/** Tuning on more would cost more and teach little. */
const MOST_TUNED = 100;
/** With fewer, keeping each input's answers together would leave too little to split. */
const MANY_INPUTS = 20;

/**
 * Puts half of each level's new labels into each part, at random. Every level keeps a label held
 * back, and a sample that could correct a rate keeps enough to do so.
 */
export function splitLabels<Label extends LabelToSplit>(
  labels: readonly Label[],
  seed: Seed,
): (Label & Placed)[] {
  const inputs = new Set(labels.map(({ input }) => input)).size;
  const clusterOf = ({ id, input = id }: Label): string => (inputs > 1 ? input : id);
  // An example would give away the level of another answer to its input.
  const groupOf = (one: Label): string => (inputs >= MANY_INPUTS ? clusterOf(one) : one.id);
  const fresh = [...groupBy(labels, groupOf)]
    .filter(([, own]) => !own.some(({ part }) => part))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const shuffled = randomSample(fresh, fresh.length, seed);
  const tuning = new Set(evenShare(shuffled, seed));
  for (const one of labels) if (one.part === "tuning") tuning.add(groupOf(one));

  const partOf = (one: Label): Part =>
    one.part ?? (tuning.has(groupOf(one)) ? "tuning" : "held-back");
  const holdBack = (least: number, test: (one: Label) => boolean): void => {
    const own = labels.filter(test);
    if (own.length < least) return;
    for (const [group] of shuffled.filter(([, members]) => members.some(test))) {
      if (count(own, (one) => partOf(one) === "held-back") >= least) return;
      tuning.delete(group);
    }
  };
  for (const sample of new Set(labels.flatMap(({ samples = [] }) => samples).sort()))
    holdBack(MIN_RANDOM_LABELS, ({ samples = [] }) => samples.includes(sample));
  for (const level of new Set(labels.map(({ expected }) => expected).sort()))
    holdBack(1, ({ expected }) => expected === level);
  return labels.map((one) => ({ ...one, part: partOf(one), cluster: clusterOf(one) }));
}

/** Even steps from a random start give every group the same chance, however rare its level. */
function evenShare(groups: readonly [string, LabelToSplit[]][], seed: Seed): string[] {
  const strata = groupBy(groups, ([, own]) => {
    const isDrawn = own.some(({ samples }) => samples?.length);
    return `${isDrawn} ${own.map(({ expected }) => expected).sort()}`;
  });
  const share = Math.min(0.5, MOST_TUNED / groups.length);
  const start = seededRandom(`${seed}/start`)();
  return [...strata.keys()]
    .sort()
    .flatMap((stratum) => strata.get(stratum) ?? [])
    .filter((_, at) => (start + at * share) % 1 < share)
    .map(([group]) => group);
}
