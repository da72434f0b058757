import { groupBy } from "@plumbline/helpers";
import { randomSample, type Seed, seededRandom } from "../math/random.js";

export type Part = "tuning" | "held-back";

export type LabelToSplit = {
  expected: number;
  /** Labels that share this, such as two answers to one question, stay together and count as one. */
  group: string;
  /** A random sample is split apart from written labels, so that what is left of it is one too. */
  isDrawn?: boolean;
  /** Set where an earlier split has placed it, which then stands. */
  part?: Part;
};

/** Tuning on more would cost more and teach little. */
const MOST_TUNED = 100;

/** Puts half of each level's new labels into each part, at random. Every level keeps a label held back. */
export function splitLabels<Label extends LabelToSplit>(
  labels: readonly Label[],
  seed: Seed,
): (Label & { part: Part })[] {
  const groups = groupBy(labels, ({ group }) => group);
  const isPlaced = (own: Label[]): boolean => own.some(({ part }) => part);
  const fresh = [...groups]
    .filter(([, own]) => !isPlaced(own))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const strata = groupBy(randomSample(fresh, fresh.length, seed), ([, own]) => stratumOf(own));
  const inOrder = [...strata.keys()].sort().flatMap((stratum) => strata.get(stratum) ?? []);
  // Even steps from a random start give every label the same chance, whatever its level's count.
  const share = Math.min(0.5, MOST_TUNED / fresh.length);
  const start = seededRandom(`${seed}/start`)();
  const isTaken = (_: unknown, at: number): boolean => (start + at * share) % 1 < share;
  const tuning = new Set(inOrder.filter(isTaken).map(([group]) => group));
  for (const { part, group } of labels) if (part === "tuning") tuning.add(group);

  const partOf = ({ part, group }: Label): Part =>
    part ?? (tuning.has(group) ? "tuning" : "held-back");
  for (const level of new Set(labels.map(({ expected }) => expected))) {
    const isOfLevel = ({ expected }: Label): boolean => expected === level;
    if (labels.some((one) => isOfLevel(one) && partOf(one) === "held-back")) continue;
    const [group] = inOrder.find(([, own]) => own.some(isOfLevel)) ?? [];
    if (group !== undefined) tuning.delete(group);
  }
  return labels.map((label) => ({ ...label, part: partOf(label) }));
}

function stratumOf(labels: readonly LabelToSplit[]): string {
  const isDrawn = labels.some((one) => one.isDrawn);
  return `${isDrawn} ${labels.map(({ expected }) => expected).sort()}`;
}
