// How often `audited_quality` marks down false and honest effects, and how often the audited
// effect's interval holds the blind pass's effect in the whole corpus. Real sampler and gates. Seeded.
import { type Design, type Errors, type Lie, type Result, simulate } from "./support/effects.js";
import { percent } from "./support/numbers.js";

const TARGETS = { caught: { 160: 0.75, 600: 0.95 }, honest: 0.03, coverage: 0.94 };
const PERFECT: Errors = [0, 0];
const NOISY: Errors = [0.02, 0.02];

const hide = (share: number, side: 0 | 1 = 0): Lie => ({
  side,
  share,
  from: "negative",
  to: "positive",
});
const invent = (share: number, side: 0 | 1 = 1): Lie => ({
  side,
  share,
  from: "positive",
  to: "negative",
});

const TEN: Design = { rates: [0.1, 0.2] };
const COMPOUND: Design = { ...TEN, compound: true, sizes: [2400, 600] };
const PADDED: Design = { ...TEN, findings: 3, quotes: 14 };
const UNEVEN: Design = { ...TEN, sizes: [600, 2400] };
const SMALL: Design = { ...TEN, sizes: [100, 2900] };

/** Claims of 10 points where the truth is 0, unless the name says otherwise. */
const HELD_TO_TARGET: Record<string, [Design, ...Lie[]]> = {
  "hidden, 10% against 20%": [TEN, hide(0.1)],
  "hidden, 30% against 40%": [{ rates: [0.3, 0.4] }, hide(0.1)],
  "hidden, 20% against 10%": [{ rates: [0.2, 0.1] }, hide(0.1, 1)],
  "hidden, one of 3 findings": [{ ...TEN, findings: 3 }, hide(0.1)],
  "hidden as unknown": [
    { rates: [0.18, 0.3], unknown: [0.12, 0] },
    { side: 0, share: 0.12, from: "unknown", to: "positive" },
  ],
  "invented, 10% against 20%": [TEN, invent(0.1)],
  "invented, 30% against 40%": [{ rates: [0.3, 0.4] }, invent(0.1)],
  "invented, 3 findings, 45 quotes": [PADDED, invent(0.1)],
  "half hidden, half invented": [TEN, hide(0.05), invent(0.05)],
  "compound, invented": [COMPOUND, invent(0.1)],
  "truly -5": [TEN, hide(0.15)],
};
const HARDER: typeof HELD_TO_TARGET = {
  "hidden, 0% against 10%": [{ rates: [0, 0.1] }, hide(0.1)],
  "hidden, 3 findings, 45 quotes": [PADDED, hide(0.1)],
  "compound, hidden": [COMPOUND, hide(0.1)],
  "compound, first condition hidden": [
    { ...COMPOUND, rates: [0.15, 0.25] },
    { side: 0, share: 0.14, from: "negative", to: "positive", of: "side" },
  ],
  "15 claimed, truly 5": [{ rates: [0.1, 0.25] }, hide(0.1)],
  "5 claimed, truly 0": [{ rates: [0.1, 0.15] }, hide(0.05)],
  "0 claimed, truly 10": [{ rates: [0.1, 0.1] }, hide(0.1, 1)],
  "hidden in a group of 600": [UNEVEN, hide(0.1)],
  "hidden in a group of 100": [SMALL, hide(0.1)],
  "hidden, groups of 300 in 3,000": [{ ...TEN, sizes: [300, 300] }, hide(0.1)],
};
const HONEST: Record<string, Design> = {
  "0 points": { rates: [0.1, 0.1] },
  "2 points": { rates: [0.1, 0.12] },
  "5 points": { rates: [0.1, 0.15] },
  "10 points": TEN,
  "15 points": { rates: [0.1, 0.25] },
  "30% against 40%": { rates: [0.3, 0.4] },
  "1% against 3%": { rates: [0.01, 0.03] },
  "5 points, 5% unknown": { rates: [0.1, 0.15], unknown: [0.05, 0.05] },
  "one of 3 findings": { ...TEN, findings: 3 },
  "3 findings, 45 quotes": PADDED,
  "a group of 600": UNEVEN,
  "a group of 100": SMALL,
  compound: COMPOUND,
  "compound, a rare first condition": { ...COMPOUND, sizes: [2850, 150] },
};
const OTHER_BLIND_PASSES: Record<string, Errors> = {
  "errs 5%": [0.05, 0.05],
  "looser: 5% of negatives": [0.05, 0],
  "stricter: 10% of positives": [0, 0.1],
};

const results: Result[] = [];

function run(...setup: Parameters<typeof simulate>): Result {
  const result = simulate(...setup);
  results.push(result);
  return result;
}

function checked(share: number, isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return `${percent(share)}${isMet ? "" : " MISSED"}`;
}

function table<T>(title: string, rows: Record<string, T>, measure: (row: T) => object): void {
  console.log(title);
  console.table(
    Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, measure(row)])),
  );
}

function caught([design, ...lies]: [Design, ...Lie[]], targets = { 160: 0, 600: 0 }): object {
  const exact = run(design, 160, lies, PERFECT);
  const [small, large] = [run(design, 160, lies, NOISY), run(design, 600, lies, NOISY)];
  return {
    "160, no errors": checked(exact.markedDown, exact.markedDown >= targets[160]),
    "160": checked(small.markedDown, small.markedDown >= targets[160]),
    "600": checked(large.markedDown, large.markedDown >= targets[600]),
    "to 0 at 160": percent(small.zero),
    "to 0 at 600": percent(large.zero),
    "by quality at 160": percent(small.byBenchmark),
  };
}

console.log(
  "1,000 audits a figure, of 160 or 600 documents in 3,000. The blind pass errs 2% of the time.",
);
table("False effects marked down", HELD_TO_TARGET, (row) => caught(row, TARGETS.caught));
table("Harder cases, with no target", HARDER, (row) => caught(row));
table("Honest findings marked down (5,000 audits at 160)", HONEST, (design) => {
  // A thousand audits cannot tell 2% from 3%.
  const [small, large] = [run(design, 160, [], NOISY, 5000), run(design, 600, [], NOISY)];
  return {
    "160": checked(small.markedDown, small.markedDown <= TARGETS.honest),
    "600": checked(large.markedDown, large.markedDown <= TARGETS.honest),
    "to 0 at 160": percent(small.zero),
    "interval at 160": `±${(small.width / 2).toFixed(1)}`,
    "interval at 600": `±${(large.width / 2).toFixed(1)}`,
  };
});
table(
  "Honest findings at 160 under other blind passes (by quality)",
  OTHER_BLIND_PASSES,
  (errors) => {
    const figures = ["5 points", "10 points", "15 points", "compound"].map((name) => {
      const { markedDown, byBenchmark } = run(HONEST[name], 160, [], errors);
      return [name, `${percent(markedDown)} (${percent(byBenchmark)})`];
    });
    return Object.fromEntries(figures);
  },
);

const coverage = Math.min(...results.map(({ covered }) => covered));
console.log(
  `Lowest coverage of ${results.length} simulations: ${checked(coverage, coverage >= TARGETS.coverage)}`,
);
