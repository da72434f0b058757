import { completeSubmission, fileForm, float, STATES, toNumber } from "@plumbline/tib-data";
import { describe, expect, test } from "vitest";
import { syntheticTask } from "../synthetic/workload.js";
import { describeClaim } from "./claim.js";

const BY_PLAN = { field: "category", groups: [["Basic"], ["Pro"]] };

/** `total` rows with these fields, of which the first are positive and the last unknown. */
const cell = (fields, positives, total, unknown = 0) =>
  Array.from({ length: total }, (_, at) => ({
    ...fields,
    fee: at < positives ? "positive" : at < total - unknown ? "negative" : "unknown",
  }));
const entity = (entity_id, basic, pro) => [
  ...cell({ entity_id, category: "Basic" }, ...basic),
  ...cell({ entity_id, category: "Pro" }, ...pro),
];

function claimOf(cells, { kind = "group_difference", ids = ["fee"], ...draft } = {}) {
  const rows = cells.map((row, at) => ({ doc_id: `d${at}`, text: `Ticket ${at}.`, ...row }));
  const corpus = { rows, positions: new Map(rows.map(({ doc_id }, at) => [doc_id, at])) };
  const quote = (role) => (row) => ({ doc_id: row.doc_id, quote: row.text, role });
  const positives = (row) => ids.filter((id) => row[id] === "positive").length;
  const isCounter = (row) => row.fee === "negative" && positives(row) === ids.length - 1;
  const finding = {
    claim: "Fees differ.",
    scope: "Made-up tickets.",
    comparison: BY_PLAN,
    definitions: ids.map((id) => ({ condition_id: id, inclusion: id, exclusion: "None." })),
    assignments: ids.map((id) => ({
      condition_id: id,
      ...Object.fromEntries(
        STATES.map((state) => [
          `${state}_doc_ids`,
          rows.filter((row) => row[id] === state).map(({ doc_id }) => doc_id),
        ]),
      ),
    })),
    evidence: [
      ...rows
        .filter((row) => positives(row) === ids.length)
        .slice(0, 3)
        .map(quote("supporting")),
      quote("counterexample")(rows.find(isCounter)),
    ],
    limitations: ["Made up."],
    ...draft,
  };
  const task = syntheticTask("t", { kind, documents: 10 });
  const result = completeSubmission({ findings: [finding], abstention_reason: "" }, task, corpus);
  expect(result.problems).toBeUndefined();
  const [checked] = result.findings;
  return { ...describeClaim(checked, corpus), statistics: checked.statistics };
}

describe("the difference", () => {
  test("has a sampling interval although every document is labelled, and no bounds", () => {
    const claim = claimOf([...entity(null, [114, 1349], [51, 485]), ...cell({}, 0, 7, 2)]);
    expect(claim).toMatchObject({
      groups: [
        { name: "Basic", positives: 114, known: 1349, rate: 114 / 1349 },
        { name: "Pro", positives: 51, known: 485, unknown: 0 },
      ],
      ungrouped_documents: 7,
      difference_pp: {
        estimate: expect.closeTo(2.06, 2),
        interval95: [expect.closeTo(-1, 1), expect.closeTo(5.25, 1)],
        result: "no-clear-difference",
      },
      unknown_bounds_pp: null,
    });
  });

  test("leaves unknowns out of the rates, and bounds what they could do", () => {
    expect(claimOf(entity(null, [10, 100, 20], [30, 100]))).toMatchObject({
      groups: [{ documents: 100, known: 80, unknown: 20, rate: 0.125 }, { rate: 0.3 }],
      unknown_bounds_pp: [expect.closeTo(0), expect.closeTo(20)],
    });
  });

  test("is undefined when a group has no known label", () => {
    const claim = claimOf(entity("a", [0, 20, 20], [5, 20]));
    expect([claim.difference_pp, claim.groups[0].rate]).toEqual([null, null]);
    expect(claim.within.map(({ pattern }) => pattern)).toEqual(Array(3).fill("unchecked"));
  });
});

describe("groups are named", () => {
  test("with their field when they are numbers, and filters are spelt out", () => {
    const rows = [...cell({ rating: 1 }, 5, 20), ...cell({ rating: 5 }, 1, 20)];
    const claim = claimOf(rows, {
      comparison: { field: "rating", groups: [[1, 2], [5]] },
      population: { filters: [{ field: "rating", op: "lte", value: float(5) }] },
    });
    expect(claim.groups.map(({ name }) => name)).toEqual(["rating 1 or 2", "rating 5"]);
    expect(claim.population.filters).toEqual(["rating is at most 5.0"]);
  });

  test.for([
    [
      [["false"], ["true"]],
      ["category false", "category true"],
    ],
    [
      [["Checking or savings", "Card"], ["Loan or lease"]],
      ["“Checking or savings” or “Card”", "Loan or lease"],
    ],
  ])("so that they can be told apart: %j", ([groups, names]) => {
    const rows = groups.flatMap(([category]) => cell({ category }, 5, 20));
    const claim = claimOf(rows, { comparison: { field: "category", groups } });
    expect(claim.groups.map(({ name }) => name)).toEqual(names);
  });

  test("as periods, whose trend does not count as shrinking in the year that they share", () => {
    const days = ["2020-06-01", "2021-03-01", "2021-09-01", "2022-06-01"];
    const rows = days.flatMap((timestamp, at) => cell({ timestamp }, [10, 28, 32, 50][at], 100));
    const comparison = { field: "timestamp", cutoff: "2021-07-01" };
    const { within } = claimOf(rows, { kind: "temporal_change", comparison });
    expect(within[2]).toMatchObject({
      pattern: "unchecked",
      standardized_pp: { estimate: expect.closeTo(4) },
    });
  });

  test("as periods", () => {
    const rows = ["2020-12-31", "2021-01-01"].flatMap((timestamp, at) =>
      cell({ timestamp }, 3 + at, 20),
    );
    const comparison = { field: "timestamp", cutoff: "2021-01-01" };
    const { groups, within } = claimOf(rows, { kind: "temporal_change", comparison });
    expect(groups).toMatchObject([
      { name: "before 2021-01-01", positives: 3 },
      { name: "from 2021-01-01", positives: 4 },
    ]);
    expect(within[2]).toMatchObject({ pattern: "unchecked", strata: 2, standardized_pp: null });
  });

  test("by the first condition of a compound finding, which gives its four cells", () => {
    const rows = [
      ...cell({ late: "negative" }, 4, 50, 1),
      ...cell({ late: "positive" }, 12, 30),
      ...cell({ late: "unknown" }, 1, 3),
    ];
    const kind = "compound_association";
    const claim = claimOf(rows, { kind, ids: ["late", "fee"], comparison: null });
    expect(claim.groups).toMatchObject([
      { name: "without late", positives: 4, negatives: 45, unknown: 1 },
      { name: "with late", positives: 12, negatives: 18, unknown: 0 },
    ]);
    expect(claim.ungrouped_documents).toBe(3);
    expect(claim.difference_pp.estimate).toBeCloseTo(claim.statistics.conditional_difference_pp);
  });
});

describe("within entities", () => {
  const axisOf = (...entities) => claimOf(entities.flat()).within[0];

  test("a reversal is found, with the benchmark's own standardized difference", () => {
    const rows = [...entity("a", [40, 400], [2, 50]), ...entity("b", [30, 60], [120, 300])];
    const { within, difference_pp, statistics } = claimOf(rows);
    expect([difference_pp.result, within[0].pattern]).toEqual(["higher", "reversed"]);
    expect(within[0].standardized_pp.estimate).toBeCloseTo(
      toNumber(statistics.robustness_entity_id_standardized_delta_pp),
      9,
    );
    expect(within[0].listed[0]).toMatchObject({
      name: "a",
      groups: [
        { positives: 40, known: 400 },
        { positives: 2, known: 50 },
      ],
    });
  });

  test("a difference that the mix explains is smaller", () => {
    const axis = axisOf(entity("a", [40, 400], [5, 50]), entity("b", [24, 60], [123, 300]));
    expect(axis.pattern).toBe("smaller");
  });

  test("a tiny stratum that leans the other way raises no alarm", () => {
    const tiny = entity("tiny", [2, 5], [0, 5]);
    expect(axisOf(entity("a", [40, 400], [100, 400]), tiny)).toMatchObject({
      pattern: "compared",
      opposite_strata: 0,
    });
    const alone = axisOf(entity("a", [40, 400], [0, 0]), entity("b", [0, 0], [100, 400]), tiny);
    expect(alone).toMatchObject({ pattern: "unchecked", comparable_strata: 1 });
  });

  test("one stratum, or none that holds both groups, is no check", () => {
    expect(axisOf(entity("a", [40, 400], [100, 400])).pattern).toBe("unchecked");
    const apart = axisOf(entity("a", [40, 400], [0, 0]), entity("b", [0, 0], [100, 400]));
    expect(apart).toMatchObject({ pattern: "unchecked", listed: [{ name: "a" }, { name: "b" }] });
  });

  test("the largest strata are listed, and a clearly opposite one however small", () => {
    const many = Array.from({ length: 40 }, (_, at) => entity(`e${at}`, [3, 30 + at], [15, 30]));
    const axis = axisOf(...many, entity("odd", [19, 20], [0, 20]));
    expect(axis).toMatchObject({ strata: 41, opposite_strata: 1, unlisted_strata: 28 });
    expect([axis.listed[0].name, axis.listed[12]]).toMatchObject([
      "e39",
      { name: "odd", opposite: true },
    ]);
  });
});

test("a claim stays small and writable, whatever the submission and the corpus hold", () => {
  const long = "😀".repeat(50_000);
  const rows = [...entity(`\ud800${long}`, [5, 10], [5, 10]), ...entity("b", [1, 10], [1, 10])];
  const limitations = Array.from({ length: 500 }, (_, at) => `${at} ${"x".repeat(3000)}`);
  const claim = claimOf(rows, { claim: long, scope: long, limitations });
  expect(fileForm(claim).length).toBeLessThan(40_000);
  expect([claim.claim.at(-1), claim.unlisted_limitations]).toEqual(["…", 490]);
});
