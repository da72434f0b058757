import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const width = ([lower, upper]) => upper - lower;
const reportsOf = ({ json, stderr }) => [
  stderr,
  ...["report.html", "summary.md"].map((name) =>
    readFileSync(join(json.runDirectory, name), "utf8"),
  ),
];

/** Ten customers with ten cases each. The first `failing` of them fail throughout. */
const customers = (failing) =>
  times(100, (n) => ({
    id: `c${n}`,
    output: n % 10 < failing ? `who knows ${"x".repeat(n)}` : "accepted",
    customer: `customer-${n % 10}`,
    tier: ["tier-free", "tier-gold"][Number(n % 10 >= 4)],
  }));
const recorded = (more) =>
  refundProject({
    target: "recorded",
    defects: [],
    cases: customers(2),
    expect: [{ contains: "accepted" }],
    minimumPassRate: 0.5,
    groupBy: "tier",
    clusterBy: "customer",
    ...more,
  });

test("groups come worst first in every report, and clusters widen every interval", async () => {
  const project = recorded(RUBRIC);
  await withJudge(project);
  const run = await project.tea("run");
  const { json } = run;
  expect(json).toMatchObject({
    passRate: 0.8,
    clusters: 10,
    groups: [
      { value: "tier-free", cases: 40, clusters: 4, passRate: 0.5 },
      { value: "tier-gold", cases: 60, clusters: 6, passRate: 1 },
    ],
  });
  // Wilson's interval with a continuity correction, for 8 of 10 and for 6 of 6.
  const eightOfTen = [expect.closeTo(0.4422, 3), expect.closeTo(0.9646, 3)];
  expect(json.passRateInterval95).toEqual(eightOfTen);
  expect(json.expectations.at(-1).interval95).toEqual(eightOfTen);
  expect(json.passRates[0].judged.interval95).toEqual(eightOfTen);
  expect(json.groups[1].interval95[0]).toBeCloseTo(0.5168, 3);
  for (const text of reportsOf(run)) {
    expect(text).toMatch(/tier-free.*tier-gold/s);
    expect(text).toMatch(/44.2% to 96.5%;\s+10 clusters by customer/);
  }
  expect((await project.tea("score")).json.groups).toEqual(json.groups);
});

test("without either key there are no groups, and each case counts", async () => {
  const cases = customers(2).map(({ output }) => ({ output }));
  const { json } = await recorded({ cases, groupBy: undefined, clusterBy: undefined }).tea("run");
  expect(json.groups).toEqual([]);
  expect(json).not.toHaveProperty("everyTrial");
  expect(width(json.passRateInterval95)).toBeCloseTo(0.163, 2);
});

test("many groups are bounded in reports, whole in JSON, and stay text", async () => {
  const cases = times(300, (n) => ({ output: n < 2 ? "no" : "accepted", tier: `t${n}` }));
  cases[0].tier = "<img src=x>|\u001b[2J";
  cases[1].tier = "";
  const run = await recorded({ cases, clusterBy: undefined }).tea("run");
  expect(run.json.groups).toHaveLength(300);
  expect(run.json.groups[1]).toMatchObject({ value: null, cases: 1, passRate: 0 });
  const [terminal, page, summary] = reportsOf(run);
  expect(terminal).toMatch(/\(empty\).*and 280 more/s);
  expect(terminal).not.toContain("\u001b");
  expect(summary).toContain("And 280 more");
  expect(page).toContain("And 100 more");
  for (const text of [page, summary]) expect(text).not.toMatch(/(?<!\\)<img/);
});

test("with several trials, the share of cases that pass them all is given", async () => {
  const cases = ["steady", "steady", "steady", "flaky"].map((input) => ({ input }));
  const project = refundProject({ cases, defects: [], trials: 2, expect: { contains: "yes" } });
  project.write({
    "refund.sh":
      '#!/bin/sh\nread -r x\n[ "$x" = flaky ] && mkdir "$CALLS" && echo no || echo yes\n',
  });
  const run = await project.tea("run");
  expect(run.json.passRate).toBe(7 / 8);
  expect(run.json.everyTrial).toMatchObject({ trials: 2, cases: 4, passRate: 0.75 });
  for (const text of reportsOf(run))
    expect(text).toMatch(/Passed all 2 trials.*75.*21.9% to 98.7%/s);
});

test("a trial that was not scored leaves no rate, and room in the interval", async () => {
  const project = recorded(RUBRIC);
  await withJudge(project, (text) =>
    /x/.test(text) ? {} : Number(/^(accep|decli).ed$/.test(text)),
  );
  const run = await project.tea("run");
  expect(run.json.groups[0]).toMatchObject({ value: "tier-free", unscored: 19 });
  expect(run.json.groups[0].interval95[1]).toBeGreaterThan(0.99);
  expect(run.stderr).toMatch(/tier-free.*19 not scored, so no rate/);
});

test("compare counts a cluster's cases as one, and held-out values show nowhere", async () => {
  const project = recorded({ heldOut: true, cases: customers(0) });
  await project.tea("run");
  await project.tea("compare", "--accept");
  project.edit({ cases: customers(2) });
  const run = await project.tea("run");
  const comparison = await project.tea("compare");
  expect(run.json).toMatchObject({ groups: [], clusters: 10 });
  expect(run.json.passRateInterval95[0]).toBeCloseTo(0.4422, 3);
  expect(comparison.json.rateChanges).toMatchObject([{ clusters: 10, worse: 20, p: 0.5 }]);
  expect(comparison.stderr).toContain("100 cases in 10 clusters");
  const junit = readFileSync(join(run.json.runDirectory, "junit.xml"), "utf8");
  for (const text of [...reportsOf(run), junit, run.stdout, comparison.stdout, comparison.stderr])
    expect(text).not.toMatch(/customer-\d|tier-(?:free|gold)/);
});

test.for([
  [4, 2, "it takes 6 clusters to tell a change from chance, and the cases form 4"],
  [10, 0, "counted singly, the cases that got worse would be a regression"],
])("three of %i clusters break, and compare exits %i", async ([clusters, exitCode, note]) => {
  const casesAt = (time, broken) =>
    times(40, (n) => ({
      id: `c${n}`,
      output: `${n % clusters < broken ? "no" : "accepted"} ${"ab"[time].repeat(n + 1)}`,
      customer: n % clusters,
    }));
  const project = recorded({ cases: casesAt(0, 0), groupBy: undefined });
  await project.tea("run");
  await project.tea("compare", "--accept");
  project.edit({ cases: casesAt(1, 3) });
  await project.tea("run");
  const { json, exitCode: code } = await project.tea("compare");
  expect([code, json.notes]).toEqual([exitCode, [expect.stringContaining(note)]]);
  expect(json.rateChanges[0].interval95[0]).toBeGreaterThanOrEqual(-1);
});
