import { expect, test } from "vitest";
import { seededRandom, spotCheck } from "../index.js";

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
