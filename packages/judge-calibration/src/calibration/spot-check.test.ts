import { expect, test } from "vitest";
import { confirmPass, seededRandom, spotCheck } from "../index.js";
import { rerunMany } from "./spot-check.fixtures.js";

const gate = { minimumAgreement: 0.9 };
const right = ({ expected }) => expected;
const lenient = () => 1;

/** A calibration by the judge `then`, to be checked against the judge `now`. */
function stored([passing, failing], then, now, asked = []) {
  const examples = Array.from({ length: passing + failing }, (_, id) => ({
    id,
    expected: Number(id >= failing),
  }));
  return {
    levels: [0, 1],
    passLevel: 1,
    items: examples.map((one) => ({ expected: one.expected, actual: then(one), example: one })),
    judge(example) {
      asked.push(example);
      const level = now(example);
      return level === null
        ? { status: "unscored", problem: "no reply" }
        : { status: "graded", level, note: "" };
    },
  };
}

test("an unchanged judge costs 20 grades, shared among both sides of every criterion", async () => {
  const asked = [[], []];
  const criteria = [
    stored([200, 2], right, right, asked[0]),
    stored([50, 50], right, right, asked[1]),
  ];
  expect(await spotCheck(criteria, { gate, seed: 1 })).toEqual({
    changed: false,
    checked: 20,
    unanswered: 0,
    differing: 0,
  });
  expect(asked.map((some) => some.map(right).join(""))).toEqual(["00111111", "000000111111"]);
});

test("a label without an example is not asked again", async () => {
  const criterion = stored([2, 2], right, lenient);
  const items = criterion.items.map(({ example, ...pair }) => pair);
  expect(await spotCheck([{ ...criterion, items }], { gate, seed: 1 })).toMatchObject({
    checked: 0,
  });
});

const missing = (most) => (one) => (one.id < most ? 1 : one.expected);

test.each([
  ["turned lenient, with one failing label in 500", [499, 1], right, lenient, true],
  ["turned harsh", [2, 200], right, () => 0, true],
  ["misses one more label, and would still pass", [10, 10], right, missing(1), true],
  ["gives no usable answer", [10, 10], right, () => null, false],
  ["failed, and was fixed", [38, 2], lenient, right, true],
  ["failed, and still does", [38, 2], lenient, lenient, false],
  ["failed, and misses fewer but still fails", [20, 20], lenient, missing(8), false],
  ["failed, and now only just passes", [20, 20], lenient, missing(4), true],
  ["got much better", [90, 10], missing(4), right, true],
  ["no longer misses one label, which may have been bad luck", [10, 10], missing(1), right, false],
])("a judge that %s", async (_, sizes, then, now, changed) => {
  expect(await spotCheck([stored(sizes, then, now)], { gate, seed: 1 })).toMatchObject({ changed });
});

/** The share of checks that find a change, where a judge errs at random at one rate and then another. */
async function alarms(before, after, minimumAgreement = 0.8) {
  const random = seededRandom(`${before} ${after}`);
  const erring = (rate) => (one) => (random() < rate(one) ? 1 - one.expected : one.expected);
  let found = 0;
  for (let seed = 0; seed < 300; seed++) {
    const criterion = stored([50, 50], erring(before), erring(after));
    found += (await spotCheck([criterion], { gate: { minimumAgreement }, seed })).changed;
  }
  return found / 300;
}

test.each([0.02, 0.05, 0.1])(
  "a judge that errs at the rate %s is seldom taken for another",
  async (rate) => {
    expect(
      await alarms(
        () => rate,
        () => rate,
      ),
    ).toBeLessThanOrEqual(0.05);
  },
);

test("nor is one that is unsure of every fifth label", async () => {
  const unsure = ({ id }) => (id % 5 === 0 ? 0.5 : 0);
  expect(await alarms(unsure, unsure)).toBeLessThanOrEqual(0.05);
});

test("a noisy judge that comes to pass most failures is noticed", async () => {
  const after = ({ expected }) => (expected === 0 ? 0.8 : 0.05);
  expect(await alarms(() => 0.05, after)).toBeGreaterThanOrEqual(0.95);
});

test("one miss that goes away is no proof of a repair, and costs no further grades", async () => {
  const asked = [];
  const criterion = stored([4, 4], missing(1), right, asked);
  expect(await spotCheck([criterion], { gate, seed: 1 })).toMatchObject({
    changed: false,
    unproven: true,
  });
  expect(asked).toHaveLength(8 + 2);
});

test("each attempt to show a repair needs more evidence than the last", async () => {
  const check = (attempt) =>
    spotCheck([stored([38, 2], lenient, right)], {
      gate,
      seed: 1,
      countAttempt: async () => attempt,
    });
  expect([(await check(1)).changed, (await check(2)).changed]).toEqual([true, false]);
});

test("a steady judge that only just passes is confirmed, though it never matches a rare level", async () => {
  const criterion = stored([5, 5], right, ({ id, expected }) => (id === 9 ? 1 : expected));
  const items = criterion.items.with(9, { ...criterion.items[9], expected: 2 });
  expect(await confirmPass({ ...criterion, levels: [0, 1, 2], items }, { gate })).toEqual({
    matched: 180,
    grades: 200,
  });
});

const noisy = (rate) => () => rate;
const passingAll = ({ expected }) => 1 - expected;

/** The shares of judges that had failed, which ten reruns take for another and let in. */
async function reopened(labels, minimumAgreement, before, after) {
  const setting = { labels, minimumAgreement, before, after, runs: 10 };
  const all = await rerunMany(60, setting, seededRandom(labels), "failed");
  const share = (key) => all.filter((one) => one[key]).length / all.length;
  return { changed: share("changed"), trusted: share("trusted") };
}

test.each([
  [0.1, 40, 0.95],
  [0.2, 8, 0.9],
  [0.2, 100, 0.8],
])("noise of %s on %s labels does not reopen a failed gate of %s", async (rate, labels, least) => {
  expect(await reopened(labels, least, noisy(rate), noisy(rate))).toEqual({
    changed: 0,
    trusted: 0,
  });
});

test("a repaired judge is let in though it is noisy, unless it is still under the gate", async () => {
  expect((await reopened(40, 0.9, passingAll, noisy(0.02))).trusted).toBeGreaterThanOrEqual(0.95);
  expect((await reopened(40, 0.95, passingAll, noisy(0.1))).trusted).toBeLessThanOrEqual(0.02);
});
