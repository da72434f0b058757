import { count } from "@plumbline/helpers";
import { binomialCdf } from "../math/distributions.js";
import type { Pair } from "./measure-agreement.js";

/** `p` is the chance of a split this uneven between two equally good judges. */
export type McNemar = { onlyACorrect: number; onlyBCorrect: number; p: number };

/** The exact McNemar test, for two judges' answers to the same items in the same order. */
export function mcnemar(a: readonly Pair[], b: readonly Pair[]): McNemar {
  if (a.length !== b.length || a.some(({ expected }, item) => expected !== b[item]?.expected)) {
    throw new RangeError("Two judges can only be compared on the same labels, in the same order");
  }
  const isRight = (pair: Pair | undefined): number => Number(pair?.actual === pair?.expected);
  const leads = a.map((pair, item) => isRight(pair) - isRight(b[item]));
  const onlyACorrect = count(leads, (lead) => lead > 0);
  const onlyBCorrect = count(leads, (lead) => lead < 0);
  const tail = binomialCdf(Math.min(onlyACorrect, onlyBCorrect), onlyACorrect + onlyBCorrect, 0.5);
  return { onlyACorrect, onlyBCorrect, p: Math.min(1, 2 * tail) };
}
