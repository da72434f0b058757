import { count } from "@plumbline/helpers";
import {
  type Agreement,
  assertLabelsOnScale,
  measureAgreement,
} from "../agreement/measure-agreement.js";
import { type Proportion, proportion } from "../math/proportion.js";
import { type Comparing, testsJudge } from "./choices.js";
import { type Answer, askAll, type JudgingOptions, type LabelledItem } from "./judge.js";
import { measurePositionConsistency, type PositionConsistency } from "./position-consistency.js";

/** A label with the judge's first answer, which is the one that counts. */
export type CalibratedItem = Answer & {
  expected: number;
  /** The level given in each repeat, the first included. */
  answers: (number | null)[];
};

/** Plain data, fit for JSON. */
export type Calibration = Comparing & {
  levels: number[];
  /** In the order given. */
  items: CalibratedItem[];
  statistics: Agreement;
  /** Items that got one and the same level in every repeat. Null without repeats. */
  selfConsistency: Proportion | null;
  /** Set where the judge compares two answers. */
  positionConsistency?: PositionConsistency;
};

export type CalibrateOptions<Example> = JudgingOptions<Example> &
  Comparing & {
    items: readonly LabelledItem<Example>[];
    /** How often each item is judged. Repeats measure self-consistency and never raise n. */
    repeats?: number;
  };

/** Has the judge grade every labelled example, blind, and measures it against the labels. */
export async function calibrate<Example>(options: CalibrateOptions<Example>): Promise<Calibration> {
  const { levels, compares, items: labelled, repeats = 1 } = options;
  if (!Number.isInteger(repeats) || repeats < 1) {
    throw new RangeError(`repeats must be a whole number of at least 1, not ${repeats}`);
  }
  assertLabelsOnScale(levels, labelled);
  const calls = labelled.flatMap((item) =>
    Array.from({ length: repeats }, (_, index) => ({ ...item, repeat: index + 1 })),
  );
  const answered = await askAll(calls, options);
  const items = answered
    .filter(({ repeat }) => repeat === 1)
    .map(({ expected, actual, note, orders }, index) => ({
      expected,
      actual,
      note,
      ...(orders && { orders }),
      answers: answered.slice(index * repeats, (index + 1) * repeats).map((call) => call.actual),
    }));
  const tested = items.filter((item) => testsJudge(options, item));
  return {
    levels: [...levels],
    items,
    statistics: agreementOf({ levels, compares, items }),
    selfConsistency: repeats > 1 ? proportion(count(tested, isSteady), tested.length) : null,
    ...(compares && { compares, positionConsistency: measurePositionConsistency(tested) }),
  };
}

/** Agreement on the items that test the judge. Choices have no order, and so no ordinal figures. */
export function agreementOf(
  graded: Comparing & { levels: readonly number[]; items: readonly CalibratedItem[] },
): Agreement {
  const pairs = graded.items.filter((item) => testsJudge(graded, item));
  const statistics = measureAgreement({ levels: graded.levels, pairs });
  const ordinal = { quadraticKappa: null, alphaOrdinal: null, alphaInterval: null, spearman: null };
  return graded.compares ? { ...statistics, ...ordinal } : statistics;
}

function isSteady({ actual, answers }: CalibratedItem): boolean {
  return actual !== null && answers.every((answer) => answer === actual);
}
