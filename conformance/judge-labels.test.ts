import { describe, expect, test } from "vitest";
import {
  applyGate,
  calibrate,
  estimateDisagreement,
  estimatePassRate,
  labelsForPower,
  labelsNeeded,
  mcnemar,
  measureAgreement,
  measurePositionSwap,
  measureRaters,
  pairedDifference,
  ppi,
  proportion,
  roganGladen,
} from "../packages/judge-calibration/dist/index.js";
import { referenceJson, referenceText } from "./reference.js";

const { llmbar, llmjudge, pandalm, vectors } = referenceJson("data/judge-labels/expected.json");

const readRows = (name) =>
  referenceText(`data/judge-labels/${name}.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The same shape, with every number matched to within half a unit of its last digit. */
function near(value, digits = 6) {
  if (typeof value === "number") return expect.closeTo(value, digits);
  if (Array.isArray(value)) return value.map((item) => near(item, digits));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item, digits)]));
}

const pairsOf = (rows, answer) => rows.map((row) => ({ expected: row.human, actual: answer(row) }));
const average = (values) => values.reduce((total, value) => total + value) / values.length;

function testMcNemar(cases, rows, answer) {
  test.each(cases)("McNemar: $a against $b", ({ a, b, ...result }) => {
    const [first, second] = [a, b].map((name) => pairsOf(rows, (row) => answer(row.judges[name])));
    expect(mcnemar(first, second)).toEqual(near(result));
  });
}

describe("LLMBar", () => {
  const rows = readRows("llmbar");
  const subset = (name) => rows.filter((row) => name === "all" || row.subset === name);
  const swapOf = (items, judge) =>
    measurePositionSwap(
      items.map(({ human, judges }) => ({
        expected: human,
        original: judges[judge][0],
        swapped: judges[judge][1],
      })),
    );
  const replay = (items, judge) =>
    calibrate({
      levels: llmbar.levels,
      items: items.map(({ human, judges }) => ({ example: judges[judge][0], expected: human })),
      judge: (level) =>
        level === null
          ? { status: "unscored", problem: "not parsed" }
          : { status: "graded", level, note: "" },
    });

  describe.each(["all", "natural"])("%s", (name) => {
    test.each(Object.entries(llmbar[name]))("%s", async (judge, expected) => {
      const { statistics } = await replay(subset(name), judge);
      expect({ ...statistics, swap: swapOf(subset(name), judge) }).toMatchObject(near(expected));
    });
  });

  describe.each(Object.entries(llmbar.published))("the published table for %s", (name, table) => {
    test.each(Object.entries(table))("%s", async (judge, { equal, ...counts }) => {
      const swap = swapOf(subset(name), judge);
      expect(swap).toMatchObject(counts);
      expect(swap.consistency.k + swap.bothNull).toBe(equal);
      const { statistics } = await replay(subset(name), judge);
      expect(statistics.agreement.k).toBe(counts.correctOriginal);
    });
  });

  test.each(Object.entries(llmbar.published.natural))(
    "the gate passes %s at its published count and stops it one above",
    async (judge, { correctOriginal }) => {
      const calibration = await replay(subset("natural"), judge);
      const broken = (matches) =>
        applyGate(calibration, { minimumAgreement: matches / 100, everyLevel: false }).failures.map(
          ({ rule }) => rule,
        );
      expect(broken(correctOriginal)).toEqual([]);
      expect(broken(correctOriginal + 1)).toEqual(["agreement"]);
    },
  );

  test("a judge that mostly picks one position is stopped, however little agreement is asked", async () => {
    const calibration = await replay(subset("natural"), "Falcon/CoT");
    expect(applyGate(calibration, { minimumAgreement: 0 }).failures).toMatchObject([
      { rule: "side" },
    ]);
  });

  testMcNemar(llmbar.mcnemar, rows, ([original]) => original);
});

describe("LLMJudge", () => {
  const rows = readRows("llmjudge");
  const { levels } = llmjudge;

  test.each(Object.entries(llmjudge.all))("%s", (judge, expected) => {
    const pairs = pairsOf(rows, (row) => row.judges[judge]);
    expect(measureAgreement({ levels, pairs })).toMatchObject(near(expected));
  });

  test.each(Object.keys(llmjudge.published))("the published row of %s", (judge) => {
    const pairs = pairsOf(rows, (row) => Math.min(3, row.judges[judge]));
    const { kappa, alphaOrdinal } = measureAgreement({ levels, pairs });
    const kappaCut = [1, 2, 3].map((cut) => {
      const binary = pairs.map((pair) => ({
        expected: Number(pair.expected >= cut),
        actual: Number(pair.actual >= cut),
      }));
      return measureAgreement({ levels: [0, 1], pairs: binary }).kappa;
    });
    expect({ kappa, alphaOrdinal, kappaCut }).toEqual(near(llmjudge.clamped[judge]));
    expect({ kappa, alphaOrdinal, kappaCut }).toEqual(near(llmjudge.published[judge], 4));
  });

  testMcNemar(llmjudge.mcnemar, rows, (level) => level);

  test("correcting a real judge's pass rate recovers the human one", () => {
    const reference = vectors.realPassRate;
    const answer = (row) => row.judges["willia-umbrela1"];
    const input = {
      passLevel: 2,
      labels: pairsOf(
        rows.filter((_, line) => line % 20 === 0),
        answer,
      ),
      cases: rows
        .filter((_, line) => line % 20 !== 0)
        .map((row) => ({ id: row.id, trials: [answer(row)] })),
    };
    const { judged, corrected } = estimatePassRate({ ...input, drawn: "random" });
    expect(judged.rate).toBeCloseTo(reference.naive.rate, 6);
    expect(judged.interval95[1]).toBeLessThan(reference.humanRateInRun);
    expect(corrected.estimate).toBeCloseTo(reference.ppi.estimate, 6);
    expect(corrected.interval95[0]).toBeLessThan(reference.humanRateInRun);
    expect(corrected.interval95[1]).toBeGreaterThan(reference.humanRateInRun);

    const selected = estimatePassRate({ ...input, drawn: "selected" });
    expect(selected.corrected.estimate).toBeCloseTo(reference.roganGladen.estimate, 6);
  });
});

describe("PandaLM", () => {
  const rows = readRows("pandalm");
  const { levels } = pandalm;

  test.each(Object.entries(pandalm.all))("%s", (judge, expected) => {
    const pairs = pairsOf(rows, (row) => row.judges[judge]);
    expect(measureAgreement({ levels, pairs })).toMatchObject(near(expected));
  });

  test.each(Object.keys(pandalm.nullAsTie))("the published row of %s", (judge) => {
    const pairs = pairsOf(rows, (row) => row.judges[judge] ?? 0);
    const { agreement, recall } = measureAgreement({ levels, pairs });
    const reversed = pairs.map(({ expected, actual }) => ({ expected: actual, actual: expected }));
    const precision = measureAgreement({ levels, pairs: reversed }).recall;
    const row = {
      accuracy: agreement.rate,
      macroPrecision: average(precision),
      macroRecall: average(recall),
      macroF1: average(recall.map((r, level) => 2 / (1 / r + 1 / precision[level]))),
    };
    expect(row).toEqual(near(pandalm.nullAsTie[judge]));
    expect(row).toEqual(near(pandalm.published[judge], 4));
  });

  test("agreement among the three annotators", () => {
    const kappa = (a, b) =>
      measureAgreement({
        levels,
        pairs: rows.map(({ humans }) => ({ expected: humans[a], actual: humans[b] })),
      }).kappa;
    const { alphaNominal } = measureRaters({ levels, ratings: rows.map(({ humans }) => humans) });
    const kappas = { kappa12: kappa(0, 1), kappa13: kappa(0, 2), kappa23: kappa(1, 2) };
    expect({ ...kappas, alphaNominal }).toEqual(near(pandalm.humans));
    expect(kappas).toEqual(near(pandalm.published.humans, 2));
  });

  testMcNemar(pandalm.mcnemar, rows, (level) => level);
});

describe("vectors", () => {
  test.each([...vectors.proportions, vectors.realPassRate.naive])("$k of $n", (vector) => {
    expect(proportion(vector.k, vector.n)).toMatchObject(near(vector));
  });

  test.each(vectors.edgeCases)("$name", ({ levels, human, judge, expected }) => {
    const pairs = human.map((label, item) => ({ expected: label, actual: judge[item] }));
    expect(measureAgreement({ levels, pairs })).toMatchObject(near(expected));
  });

  test.each(vectors.mcnemar)("McNemar: $onlyACorrect against $onlyBCorrect", (vector) => {
    const answers = (first, second) =>
      [...Array(vector.onlyACorrect).fill(first), ...Array(vector.onlyBCorrect).fill(second)].map(
        (actual) => ({ expected: 1, actual }),
      );
    expect(mcnemar(answers(1, 0), answers(0, 1))).toEqual(near(vector));
  });

  test.each(vectors.labelsNeeded)("labels for $threshold with $misses misses", (vector) => {
    expect(labelsNeeded(vector.threshold, vector.misses)).toBe(vector.n);
  });

  test.each(vectors.labelsForPower80)("labels for $threshold at $trueAgreement", (vector) => {
    expect(labelsForPower(vector.threshold, vector.trueAgreement)).toBe(vector.n);
  });

  test.each([...vectors.roganGladen, vectors.realPassRate.roganGladen])(
    "Rogan-Gladen %#",
    (vector) => {
      const { estimate, interval95, ...counts } = vector;
      expect(roganGladen(counts)).toMatchObject(near({ estimate, langReiczigel95: interval95 }));
    },
  );

  test.each([...vectors.ppi, vectors.realPassRate.ppi])("PPI++ %#", (vector) => {
    const { judgePasses, N, trueNegatives, m0, truePositives, m1, ...result } = vector;
    expect(ppi({ judgePasses, N, trueNegatives, m0, truePositives, m1 })).toMatchObject(
      near(result),
    );
  });

  test.each(vectors.stratified)("stratified audit %#", ({ sizes, audited, errors, ...result }) => {
    const strata = sizes.map((size, h) => ({
      size,
      audited: audited[h],
      disagreements: errors[h],
    }));
    expect(estimateDisagreement(strata)).toMatchObject(near(result));
  });

  test.each(vectors.paired.cases)("paired difference %#", (vector) => {
    const pairs = vector.a.map((a, task) => ({ a, b: vector.b[task] }));
    const result = pairedDifference({ pairs, range: 100 });
    const { meanDifference, pairedT95 } = vector;
    expect(result).toMatchObject(near({ meanDifference, pairedT95 }));
    const tolerance = pairs.length <= 20 ? 1e-6 : vector.signFlipToleranceAt10000;
    expect(Math.abs(result.p - vector.signFlipExactP)).toBeLessThan(tolerance);
    for (const side of [0, 1]) {
      const error = result.percentileBootstrap95[side] - vector.percentileBootstrap95[side];
      expect(Math.abs(error)).toBeLessThan(vector.bootstrapToleranceAt10000);
    }
  });
});
