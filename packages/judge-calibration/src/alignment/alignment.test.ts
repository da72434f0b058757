import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { confirmChange } from "./confirm.js";
import { gainsNeeded, measureGain, thresholdAt } from "./gain.js";
import { adoptionRate } from "./simulation.fixtures.js";
import { splitLabels } from "./split.js";
import { tuneJudge } from "./tune.js";

const graded = (level) => ({ status: "graded", level, note: "" });
const labelsOf = (levels) =>
  levels.map((expected, n) => ({ expected, id: `g${n}`, input: `q${n}`, cluster: `q${n}` }));
const tuned = (split) => split.filter(({ part }) => part === "tuning");

describe("splitting", () => {
  test("halves each level, holds one of each back, and ignores the order of the file", () => {
    const levels = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 60 });
    const property = fc.property(levels, fc.string(), (given, seed) => {
      const split = splitLabels(labelsOf(given), seed);
      for (const level of new Set(given)) {
        const own = split.filter(({ expected }) => expected === level);
        expect(Math.abs(tuned(own).length - own.length / 2)).toBeLessThanOrEqual(0.5);
        expect(tuned(own).length).toBeLessThan(own.length);
      }
      expect(splitLabels(labelsOf(given).reverse(), seed).reverse()).toEqual(split);
    });
    fc.assert(property, { seed: 18 });
  });

  test("gives a label of a rare level the same chance as any other", () => {
    const labels = labelsOf([0, 0, 0, ...Array(20).fill(1)]);
    const rare = Array.from({ length: 400 }, (_, seed) =>
      tuned(splitLabels(labels, seed)).filter(({ expected }) => expected === 0),
    );
    expect(rare.flat().length / 400).toBeCloseTo(1.5, 1);
  });

  test("keeps earlier parts under another seed, and a new label joins its input", () => {
    const first = splitLabels(labelsOf(Array(20).fill(1)), "a");
    const later = first.map(({ id, input }) => ({ id: `${id} again`, input, expected: 1 }));
    const parts = splitLabels([...first, ...later], "b").map(({ part }) => part);
    expect(parts).toEqual([...first, ...first].map(({ part }) => part));
  });

  test("leaves a random sample the 20 labels that correct a rate", () => {
    const drawn = (size) =>
      labelsOf(Array(size).fill(1)).map((one) => ({ ...one, samples: ["s"] }));
    const sizes = [10, 20, 27, 39, 60].map((size) => tuned(splitLabels(drawn(size), 1)).length);
    expect(sizes).toEqual([5, 0, 7, 19, 30]);
  });

  test("tunes on no more than 100 of many", () => {
    expect(tuned(splitLabels(labelsOf(Array(1000).fill(1)), 1))).toHaveLength(100);
  });
});

describe("tuning", () => {
  const labels = [
    ...Array.from({ length: 8 }, (_, n) => ({ text: `good ${n}`, level: 1 })),
    ...Array.from({ length: 4 }, (_, n) => ({ text: `bad ${n}`, level: 0 })),
    ...Array.from({ length: 4 }, (_, n) => ({ text: `vague ${n}`, level: 0 })),
  ].map((one) => ({ ...one, response: one.text }));
  const slip = { text: "good, labelled in haste", response: "good", level: 0 };
  const kindOf = ({ text }) => /^\w+/.exec(text)[0];
  const untaught = (label) => Number(kindOf(label) !== "bad");
  const noGuidance = async () => ({ problem: "no JSON" });
  const tune = (all, level, askForGuidance = noGuidance) =>
    tuneJudge(all, {
      grade: async (label, addition = { examples: [] }) =>
        graded(addition.examples.includes(label) ? label.level : level(label, addition)),
      askForGuidance,
      mostExamples: 8,
    });

  test("teaches a rule by examples, and lists a slip instead of teaching it", async () => {
    const byExample = (label, { examples }) =>
      kindOf(label) === "vague" && examples.some((one) => kindOf(one) === "vague")
        ? 0
        : untaught(label);
    const { best, doubtful, guidanceProblem } = await tune([...labels, slip], byExample);
    expect(best.examples.map(kindOf)).toEqual([...Array(4).fill("vague"), "good", "good"]);
    expect(best.examples).not.toContain(slip);
    expect(doubtful.map(({ label }) => label)).toEqual([slip]);
    expect(guidanceProblem).toBe("no JSON");
  });

  test("takes guidance alone where examples add nothing, whatever its writer doubts", async () => {
    const byGuidance = (label, { guidance }) =>
      guidance && kindOf(label) === "vague" ? 0 : untaught(label);
    const doubtAll = async (misses) => ({ guidance: "Vague is 0.", doubted: misses });
    const { best, doubtful } = await tune([...labels, slip], byGuidance, doubtAll);
    expect(best).toEqual({ guidance: "Vague is 0.", examples: [] });
    expect(doubtful.map(({ label }) => label)).toEqual([slip]);
  });

  test("does not blame the labels for a judge that cannot learn", async () => {
    expect((await tune(labels, untaught)).doubtful).toEqual([]);
  });

  test("has no candidate for a judge that misses only a slip", async () => {
    const found = await tune([...labels.slice(0, 12), slip], untaught);
    expect(found).toEqual({
      misses: 1,
      unanswered: 0,
      doubtful: [expect.objectContaining({ label: slip })],
    });
  });
});

describe("confirming", () => {
  const confirm = (labels, before, after, attempt = 1) => {
    const current = async (label) => graded(before(label));
    const change = { candidate: async (label) => graded(after(label)), currentAfresh: current };
    const gate = { minimumAgreement: 0.8 };
    return confirmChange(labels, { levels: [0, 1], passLevel: 1, gate, attempt, current, change });
  };
  const right = ({ expected }) => expected;
  const fiveFailing = labelsOf([...Array(5).fill(0), ...Array(15).fill(1)]);

  test("five gains and no loss are enough once, and too few the second time", async () => {
    expect(await confirm(fiveFailing, () => 1, right)).toMatchObject({
      result: "adopted",
      gain: { gained: 5, lost: 0, p: expect.closeTo(1 / 32) },
    });
    expect((await confirm(fiveFailing, () => 1, right, 2)).result).toBe("too-few-misses");
    expect([1, 2, 3].map(gainsNeeded)).toEqual([5, 7, 9]);
  });

  test("a judge that learns to pass everything is refused, however much it gains", async () => {
    const labels = labelsOf([0, 0, 0, ...Array(37).fill(1)]);
    const harsh = (label) => (labels.indexOf(label) < 18 ? 0 : 1);
    expect((await confirm(labels, harsh, () => 1)).result).toBe("one-sided");
  });

  test("an answer that was missing before is no gain", async () => {
    const change = {
      candidate: async (label) => graded(right(label)),
      currentAfresh: async () => ({ status: "unscored", problem: "no JSON" }),
    };
    const scale = { levels: [0, 1], passLevel: 1, gate: { minimumAgreement: 0.8 } };
    const current = async () => graded(1);
    expect(
      await confirmChange(fiveFailing, { ...scale, attempt: 1, current, change }),
    ).toMatchObject({
      result: "within-noise",
      gain: { gained: 0 },
    });
  });

  test("answers to one input count once", () => {
    const outcomes = Array(10).fill({ cluster: "one", before: false, after: true });
    expect(measureGain(outcomes)).toMatchObject({ gained: 1, p: expect.closeTo(0.5) });
  });

  test("all attempts together stay under 5%", () => {
    const thresholds = Array.from({ length: 20 }, (_, n) => thresholdAt(n + 1));
    expect(thresholds.reduce((a, b) => a + b)).toBeLessThan(0.05);
  });

  test("a judge that cannot learn is seldom improved, and one that can mostly is", async () => {
    const noisy = { labels: 60, before: 0.6, after: 0.6, attempts: 2 };
    expect(await adoptionRate(150, noisy)).toBeLessThanOrEqual(0.05);
    expect(await adoptionRate(100, { ...noisy, labels: 40, answers: 5 })).toBeLessThanOrEqual(0.05);
    const unlucky = { labels: 60, before: 0.85, after: 0.85 };
    expect(await adoptionRate(100, unlucky)).toBeLessThanOrEqual(0.05);
    expect(await adoptionRate(30, { labels: 100, before: 0.6, after: 0.95 })).toBeGreaterThan(0.9);
  });
});
