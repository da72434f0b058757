import { plural } from "@plumbline/display";
import { count } from "@plumbline/helpers";
import type { CalibratedItem, Calibration } from "./calibrate.js";
import { changedItsMind, levelDistance, TIE } from "./choices.js";
import { measurePositionConsistency } from "./position-consistency.js";

/** A likely reason for misses. `items` are indexes into the calibration's items. */
export type Cause = { items: number[]; message: string } & (
  | { kind: "unanswered" | "doubtful-labels" | "position-bias" | "confused-ties" }
  /** `borderline` misses are few and each one level off, so their labels are as suspect as the judge. */
  | { kind: "scattered"; borderline: boolean }
  | { kind: "confused-levels"; levels: [lower: number, higher: number] }
);

/** The most misses that are "a few", in number and as a share of the labels. */
const FEW = { misses: 5, share: 0.25 };

type Miss = { index: number; expected: number; actual: number };

/**
 * Points to what to fix first. `others` are other judges' calibrations on the same labels, which
 * help to tell a wrong label from a weak judge. Empty when nothing was missed.
 */
export function likelyCauses(
  calibration: Calibration,
  others: readonly Calibration[] = [],
): Cause[] {
  const { items, compares } = calibration;
  const [answer, wording] = compares ? ["choice", "question"] : ["level", "rubric"];
  const unanswered = items.flatMap(({ actual }, index) => (actual === null ? [index] : []));
  const misses = items.flatMap(({ expected, actual }, index) =>
    actual === null || actual === expected ? [] : [{ index, expected, actual }],
  );
  const doubtful = doubtfulLabels(misses, [items, ...others.map((other) => other.items)]);
  const confusion = compares
    ? (positionBias(misses, items) ?? confusedTies(misses))
    : confusedLevels(misses, calibration);
  const scattered = confusion ? [] : misses.filter(({ index }) => !doubtful.has(index));
  const causes: (Cause | undefined)[] = [
    confusion,
    {
      kind: "doubtful-labels",
      items: [...doubtful],
      message: `Every judge and repeat gave one and the same other ${answer} for ${plural(doubtful.size, "label")}. Check ${doubtful.size === 1 ? "this label" : "these labels"}.`,
    },
    {
      kind: "unanswered",
      items: unanswered,
      message: `The judge gave no usable answer for ${plural(unanswered.length, "label")}. Its notes say why; fix that before changing the ${wording}.`,
    },
    scatteredMisses(scattered, calibration),
  ];
  return causes
    .filter((cause): cause is Cause => cause !== undefined && cause.items.length > 0)
    .sort((a, b) => b.items.length - a.items.length);
}

function scatteredMisses(misses: readonly Miss[], calibration: Calibration): Cause {
  const { items, levels, compares, statistics } = calibration;
  const isOneOff = ({ index, expected, actual }: Miss): boolean =>
    compares
      ? levelDistance(calibration, expected, actual) === 1 && !changedItsMind(items[index] ?? {})
      : Math.abs(levels.indexOf(expected) - levels.indexOf(actual)) === 1;
  const { length } = misses;
  const borderline =
    length <= Math.min(FEW.misses, FEW.share * statistics.n) && misses.every(isOneOff);
  const cause = { kind: "scattered", borderline, items: indexes(misses) } as const;
  if (borderline) {
    const [few, those] =
      length === 1 ? ["One miss shows", "that label"] : [`${length} misses show`, "those labels"];
    const message = `${few} no pattern, and may be borderline. Check ${those} against the judge's reason${length === 1 ? "" : "s"} before trying a stronger model.`;
    return { ...cause, message };
  }
  const message =
    length === 1
      ? "One miss shows no pattern. Read the judge's reason for it."
      : `${length} misses are scattered, with ${compares ? "neither the order nor ties" : "no pair of levels"} to blame. Try a stronger model.`;
  return { ...cause, message };
}

function indexes(misses: readonly Miss[]): number[] {
  return misses.map(({ index }) => index);
}

function doubtfulLabels(misses: readonly Miss[], judges: readonly CalibratedItem[][]): Set<number> {
  // A judge that never gives a level contradicts all its labels, and says nothing about any.
  const recognized = new Set(
    judges.flat().flatMap(({ expected, actual }) => (actual === expected ? [expected] : [])),
  );
  const isContradicted = ({ index, expected, actual }: Miss): boolean => {
    // A tie that comes from the order is no opinion about the label.
    if (judges.some((items) => changedItsMind(items[index] ?? {}))) return false;
    const answers = judges.flatMap((items) => items[index]?.answers ?? []);
    return recognized.has(expected) && answers.length > 1 && answers.every((a) => a === actual);
  };
  return new Set(indexes(misses.filter(isContradicted)));
}

function isPattern(some: readonly Miss[], misses: readonly Miss[]): boolean {
  return some.length >= 2 && some.length > misses.length / 2;
}

function positionBias(
  misses: readonly Miss[],
  items: readonly CalibratedItem[],
): Cause | undefined {
  const changed = misses.filter(({ index }) => changedItsMind(items[index] ?? {}));
  if (!isPattern(changed, misses)) return;
  const { favouredFirst, favouredSecond } = measurePositionConsistency(
    changed.flatMap(({ index }) => items[index] ?? []),
  );
  return {
    kind: "position-bias",
    items: indexes(changed),
    message: `The judge shows position bias: in ${changed.length} of its ${misses.length} wrong answers it changed its mind when the answers changed places, ${favouredFirst} for the one shown first and ${favouredSecond} for the one shown second. Try a stronger model, or a question that says what decides.`,
  };
}

function confusedTies(misses: readonly Miss[]): Cause | undefined {
  const undecided = misses.filter(({ actual }) => actual === TIE);
  const [some, habit] = isPattern(undecided, misses)
    ? [undecided, "says tie where the label names a better answer"]
    : [
        misses.filter(({ expected }) => expected === TIE),
        "names a better answer where the label says tie",
      ];
  if (!isPattern(some, misses)) return;
  return {
    kind: "confused-ties",
    items: indexes(some),
    message: `The judge ${habit}, in ${some.length} of its ${misses.length} wrong answers. Say in the question which differences count.`,
  };
}

function confusedLevels(
  misses: readonly Miss[],
  { items, levels }: Calibration,
): Cause | undefined {
  const [worst] = levels
    .flatMap((low, position) => levels.slice(position + 1).map((high) => ({ low, high })))
    .map(({ low, high }) => {
      const between = misses.filter((m) =>
        [low, high].every((l) => l === m.expected || l === m.actual),
      );
      return { low, high, between, raised: count(between, ({ actual }) => actual === high) };
    })
    .sort((a, b) => b.between.length - a.between.length);
  if (!worst || !isPattern(worst.between, misses)) return;

  const { low, high, between, raised } = worst;
  const habit = describeLean(raised / between.length, low, high);
  // On a two-level scale every miss is between the same pair, so only a lean is a pattern.
  if (levels.length === 2 && habit === undefined) return;
  const given = new Set(items.flatMap(({ actual }) => actual ?? []));
  const advice =
    given.size === 1
      ? "It gave no other level at all, so try a stronger model before rewording the anchors."
      : "Sharpen these two anchors.";
  return {
    kind: "confused-levels",
    levels: [low, high],
    items: indexes(between),
    message: `The judge confuses levels ${low} and ${high} in ${between.length} of its ${misses.length} wrong answers${habit ?? ""}. ${advice}`,
  };
}

function describeLean(shareRaised: number, low: number, high: number): string | undefined {
  if (shareRaised >= 0.75)
    return `, and is too lenient: it gives ${high} where the label is ${low}`;
  if (shareRaised <= 0.25) return `, and is too harsh: it gives ${low} where the label is ${high}`;
  return undefined;
}
