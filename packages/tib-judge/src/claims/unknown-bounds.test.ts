import fc from "fast-check";
import { expect, test } from "vitest";
import { unknownBounds } from "./unknown-bounds.js";

const KNOWN = ["positive", "negative"];
const state = fc.constantFrom(...KNOWN, "unknown");

/** Every way to settle the unknown states. */
function completions([first, ...rest]) {
  if (first === undefined) return [[]];
  return completions(rest).flatMap((tail) =>
    (first === "unknown" ? KNOWN : [first]).map((one) => [one, ...tail]),
  );
}

test("a compound effect's bounds are the extremes over all ways to settle its unknowns", () => {
  const property = fc.property(fc.array(fc.tuple(state, state), { maxLength: 5 }), (drawn) => {
    const pairs = [
      ...drawn,
      ["positive", "positive"],
      ["negative", "positive"],
      ["positive", "negative"],
    ];
    const [a, b] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    const effects = completions(a).flatMap((ofA) =>
      completions(b).map((ofB) => {
        const [withA, without] = KNOWN.map((arm) => ofB.filter((_, at) => ofA[at] === arm));
        const rate = (arm) => arm.filter((one) => one === "positive").length / arm.length;
        return 100 * (rate(withA) - rate(without));
      }),
    );
    const checked = {
      statistics: { unknown_joint_n: 1 },
      population: [...a.keys()],
      states: [a, b],
    };
    expect(unknownBounds(checked)).toEqual([
      expect.closeTo(Math.min(...effects)),
      expect.closeTo(Math.max(...effects)),
    ]);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});
