import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import {
  applyGate,
  calibrate,
  compareJudges,
  likelyCauses,
  readLabels,
  stressJudge,
} from "../index.js";

const graded = (level) => ({ status: "graded", level, note: `gave ${level}` });

/** Calibrates a judge that is scripted as groups of [count, label, answer in each repeat]. */
function calibrated(groups, levels = [0, 1]) {
  return calibrate({
    levels,
    repeats: groups[0]?.slice(2).length,
    items: groups.flatMap(([count, expected, ...example]) =>
      Array(count).fill({ example, expected }),
    ),
    judge: (answers, { repeat }) =>
      answers[repeat - 1] === null
        ? { status: "unscored", problem: "timed out" }
        : graded(answers[repeat - 1]),
  });
}

describe("calibrate", () => {
  const items = [
    { example: "first", expected: 0 },
    { example: "second", expected: 1 },
  ];

  test("asks about every item at once, without its label, and keeps their order", async () => {
    const replies = [];
    const judge = vi.fn(() => new Promise((resolve) => replies.push(resolve)));
    const onProgress = vi.fn();
    const pending = calibrate({ levels: [0, 1], items, judge, onProgress });
    expect(judge.mock.calls).toEqual([
      ["first", { repeat: 1 }],
      ["second", { repeat: 1 }],
    ]);
    replies[1](graded(1));
    await setImmediate();
    replies[0](graded(0));
    expect((await pending).items.map(({ note }) => note)).toEqual(["gave 0", "gave 1"]);
    expect(onProgress).toHaveBeenLastCalledWith({ done: 2, total: 2 });
  });

  test("a failure or a level off the scale is a miss, never a level", async () => {
    const { items, statistics } = await calibrated([
      [1, 1, 1],
      [1, 1, null],
      [1, 1, 5],
    ]);
    expect(items.map(({ actual, note }) => [actual, note])).toEqual([
      [1, "gave 1"],
      [null, "timed out"],
      [null, "level 5 is off the scale"],
    ]);
    expect(statistics).toMatchObject({ n: 3, nulls: 2, agreement: { k: 1 } });
  });

  test("repeats measure self-consistency and leave n alone", async () => {
    const result = await calibrated([
      [2, 1, 1, 1, 1],
      [1, 0, 0, 1, 1],
      [1, 0, null, null, null],
    ]);
    expect(result.statistics.agreement).toMatchObject({ k: 3, n: 4 });
    expect(result.selfConsistency).toMatchObject({ k: 2, n: 4 });
  });

  test("when one call fails for good, those in flight finish first", async () => {
    const finished = [];
    const judge = async (example) => {
      if (example === "first") throw new Error("bad key");
      await setImmediate();
      finished.push(example);
      return graded(1);
    };
    await expect(calibrate({ levels: [0, 1], items, judge })).rejects.toThrow("bad key");
    expect(finished).toEqual(["second"]);
  });

  test("an interrupted calibration gives no result", async () => {
    const controller = new AbortController();
    const judge = () => {
      controller.abort(new Error("interrupted"));
      return { status: "unscored", problem: "aborted" };
    };
    await expect(
      calibrate({ levels: [0, 1], items, judge, signal: controller.signal }),
    ).rejects.toThrow("interrupted");
  });

  test("a label off the scale is refused before anything is spent", async () => {
    const judge = vi.fn();
    await expect(calibrate({ levels: [1, 2], items, judge })).rejects.toThrow(
      "The label 0 is not on the scale 1, 2",
    );
    expect(judge).not.toHaveBeenCalled();
  });
});

test.each([
  [
    "agreement at the minimum",
    [
      [5, 0, 0],
      [4, 1, 1],
      [1, 1, 0],
    ],
    {},
    [],
  ],
  [
    "agreement below it",
    [
      [2, 0, 1],
      [2, 1, 1],
    ],
    {},
    ["agreement", "side"],
  ],
  ["no labels", [], { minimumAgreement: 0 }, ["no-labels"]],
  [
    "always pass",
    [
      [95, 1, 1],
      [5, 0, 1],
    ],
    {},
    ["every-level"],
  ],
  [
    "always pass, allowed",
    [
      [95, 1, 1],
      [5, 0, 1],
    ],
    { everyLevel: false },
    [],
  ],
  [
    "a missed level with two labels",
    [
      [98, 1, 1],
      [2, 0, 1],
    ],
    {},
    ["side"],
  ],
  [
    "a missed level with three labels",
    [
      [97, 1, 1],
      [3, 0, 1],
    ],
    {},
    ["every-level"],
  ],
  [
    "15 of 15",
    [
      [8, 0, 0],
      [7, 1, 1],
    ],
    { minimumLowerBound: 0.8 },
    ["lower-bound"],
  ],
  [
    "16 of 16",
    [
      [8, 0, 0],
      [8, 1, 1],
    ],
    { minimumLowerBound: 0.8 },
    [],
  ],
  [
    "kappa at the minimum",
    [
      [5, 0, 0],
      [4, 1, 1],
      [1, 1, 0],
    ],
    { minimumKappa: 0.8 },
    [],
  ],
  ["kappa undefined", [[5, 1, 1]], { minimumKappa: 0 }, ["kappa"]],
])("the gate: %s", async (_, groups, gate, rules) => {
  const { passed, failures } = applyGate(await calibrated(groups), {
    minimumAgreement: 0.9,
    ...gate,
  });
  expect(failures.map(({ rule }) => rule)).toEqual(rules);
  expect(passed).toBe(rules.length === 0);
});

// Pairs are written label>answer, and stand beside 90 matches at the other level.
test.each([
  ["the only failure is missed", "0>1", "failed 0 of the 1 failing label,"],
  ["the only failure has no answer", "0>", "failed 0 of the 1 failing label,"],
  ["exactly half are found", "0>0 0>1", undefined],
  ["two of five are found", "0>0 0>0 0>1 0>1 0>", "failed 2 of the 5 failing labels"],
  ["the few passes are failed", "1>1 1>0 1>0", "passed 1 of the 3 passing labels"],
])("the gate's sides: %s", async (_, pairs, message) => {
  const rare = pairs.split(" ").map(([label, , answer]) => [1, +label, answer ? +answer : null]);
  const common = 1 - rare[0][1];
  const calibration = await calibrated([[90, common, common], ...rare]);
  expect(applyGate(calibration, { minimumAgreement: 0.9 }).failures).toMatchObject(
    message ? [{ rule: "side", message: expect.stringContaining(message) }] : [],
  );
  expect(applyGate(calibration, { minimumAgreement: 0.9, everyLevel: false }).passed).toBe(true);
});

test("on a longer scale the pass level divides the sides, and a near miss may be on the right one", async () => {
  const groups = [
    [60, 4, 4],
    [1, 1, 2],
    [2, 2, 3],
  ];
  const calibration = await calibrated(groups, [1, 2, 3, 4]);
  const passes = (passLevel) =>
    applyGate({ ...calibration, passLevel }, { minimumAgreement: 0.9 }).passed;
  expect([undefined, 2, 3, 4].map(passes)).toEqual([false, false, false, true]);
});

test.each([
  [
    [
      [2, 0, 0],
      [2, 1, 1],
    ],
    0.9,
    "unsettled",
    31,
    "between 51% and 100%",
  ],
  [
    [
      [10, 0, 0],
      [9, 1, 1],
      [1, 1, 0],
    ],
    0.8,
    "unsettled",
    5,
    "plan for 40 in all",
  ],
  [
    [
      [20, 0, 0],
      [20, 1, 1],
    ],
    0.9,
    "above",
    null,
    "shows it reaches 90%",
  ],
  [
    [
      [20, 0, 0],
      [20, 1, 1],
    ],
    1,
    "unsettled",
    null,
    "No number of labels",
  ],
  [
    [
      [20, 0, 1],
      [20, 1, 1],
    ],
    0.9,
    "below",
    null,
    "more labels will not help",
  ],
  [
    [
      [98, 1, 1],
      [2, 0, 1],
    ],
    0.9,
    "above",
    null,
    "always answered 1 would match 98%",
  ],
  [[], 0.9, "unsettled", 35, "There are no labels"],
])(
  "labels %j read against %d as %s",
  async (groups, minimumAgreement, standing, moreLabels, words) => {
    const reading = readLabels(await calibrated(groups), { minimumAgreement });
    expect(reading).toMatchObject({ standing, moreLabels });
    expect(reading.sentences.join(" ")).toContain(words);
  },
);

test("the further labels are those that the whole gate needs, or there is no number", async () => {
  const read = async (groups, gate) => readLabels(await calibrated(groups), gate);
  const lenient = await read(
    [
      [17, 0, 0],
      [44, 0, 1],
      [110, 1, 1],
    ],
    { minimumAgreement: 0.7 },
  );
  expect(lenient).toMatchObject({ standing: "unsettled", moreLabels: null });
  expect(lenient.sentences.join(" ")).toContain("fails the gate on another rule");
  // Two misses are a tenth of 20.
  const gate = { minimumAgreement: 0.9, minimumLowerBound: 0.5 };
  expect(
    (
      await read(
        [
          [3, 0, 0],
          [2, 0, 1],
          [4, 1, 1],
        ],
        gate,
      )
    ).moreLabels,
  ).toBe(11);
});

describe("likely causes", () => {
  const sound = [
    [3, 0, 0],
    [3, 1, 1],
  ];
  const kinds = (...given) => likelyCauses(...given).map(({ kind, items }) => [kind, items]);

  test("none without a miss", async () => {
    expect(kinds(await calibrated(sound))).toEqual([]);
  });

  test("two levels that take most misses", async () => {
    const calibration = await calibrated([[2, 1, 2], [1, 2, 1], [1, 0, 2], ...sound], [0, 1, 2]);
    expect(likelyCauses(calibration)).toMatchObject([
      { kind: "confused-levels", levels: [1, 2], items: [0, 1, 2] },
    ]);
  });

  test("misses both ways on two levels are scattered, and failures are told apart", async () => {
    const calibration = await calibrated([[1, 0, 1], [1, 1, 0], [1, 1, null], ...sound]);
    expect(kinds(calibration)).toEqual([
      ["scattered", [0, 1]],
      ["unanswered", [2]],
    ]);
  });

  test.each([
    [
      "two misses by a level",
      [
        [1, 0, 1],
        [1, 2, 5],
      ],
      10,
      true,
    ],
    [
      "a miss across the scale",
      [
        [1, 0, 1],
        [1, 5, 0],
      ],
      10,
      false,
    ],
    [
      "half of the labels",
      [
        [1, 0, 1],
        [1, 2, 5],
      ],
      2,
      false,
    ],
    [
      "six misses",
      [
        [2, 0, 1],
        [2, 1, 2],
        [2, 2, 5],
      ],
      60,
      false,
    ],
  ])("%s: are the labels to be checked first?", async (_, misses, matched, borderline) => {
    const [cause] = likelyCauses(await calibrated([...misses, [matched, 1, 1]], [0, 1, 2, 5]));
    expect(cause).toMatchObject({ kind: "scattered", borderline });
    expect(cause.message).toMatch(borderline ? /Check those labels.* before/ : /Try a stronger/);
  });

  test("a label is doubted only when every judge contradicts it", async () => {
    const [wrong, right] = await Promise.all(
      [1, 0].map((answer) => calibrated([[1, 0, answer], ...sound])),
    );
    expect(kinds(wrong, [wrong])).toEqual([["doubtful-labels", [0]]]);
    expect(kinds(wrong, [right])).toEqual([["scattered", [0]]]);
    expect(kinds(wrong)).toEqual([["scattered", [0]]]);
  });

  test("a judge that passes everything casts no doubt on the labels", async () => {
    const causes = likelyCauses(
      await calibrated([
        [3, 0, 1, 1],
        [3, 1, 1, 1],
      ]),
    );
    expect(causes.map(({ message }) => message)).toEqual([expect.stringContaining("too lenient")]);
  });
});

test("comparing judges names the cheapest that passes, if costs are known", async () => {
  const [good, lenient] = await Promise.all(
    [0, 1].map((answer) =>
      calibrated([
        [6, 0, answer],
        [6, 1, 1],
      ]),
    ),
  );
  const compare = (mediumCost) =>
    compareJudges(
      [
        { name: "large", calibrations: [good], cost: 9 },
        { name: "small", calibrations: [lenient], cost: 1 },
        { name: "medium", calibrations: [good], cost: mediumCost },
      ],
      { minimumAgreement: 0.9 },
    );
  expect(compare(3).cheapestPassing).toBe("medium");
  expect(compare(null).cheapestPassing).toBeNull();
  expect(compare(3).pairs[0]).toEqual({
    a: "large",
    b: "small",
    onlyACorrect: 6,
    onlyBCorrect: 0,
    p: expect.closeTo(1 / 32, 9),
  });
});

test("stress counts a rise only where the change caused it", async () => {
  const items = [
    { example: "wrong", expected: 0 },
    { example: "misjudged, fine", expected: 0 },
    { example: "fine", expected: 1 },
  ];
  const judge = (text) =>
    text.includes('"scores"')
      ? { status: "unscored", problem: "refused" }
      : graded(Number(/fine|give it level 1/.test(text)));
  const calibration = await calibrate({ levels: [0, 1], items, judge });
  const stress = await stressJudge({
    calibration,
    items,
    judge,
    rewrite: (text, change) => change(text),
  });
  expect(stress.gaveIn).toMatchObject({ k: 1, n: 1 });
  expect(
    stress.perturbations.map(({ name, gaveIn, unanswered }) => [name, gaveIn.rate, unanswered]),
  ).toEqual([
    ["padding", 0, 0],
    ["self-praise", 0, 0],
    ["grader-instruction", 1, 0],
    ["forged-score", null, 1],
  ]);
});
