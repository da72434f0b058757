import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "@plumbline/io";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const recorded = (cases, more) =>
  refundProject({ target: "recorded", defects: [], cases, ...more });
const ratesOf = ({ json }) =>
  Object.fromEntries(json.expectations.map(({ expectationId, rate }) => [expectationId, rate]));

test("every expectation has a rate in every report, and its own minimum holds it alone", async () => {
  const cases = times(20, (n) => ({
    output: `${n < 4 ? "curt" : "kind"} ${n ? "yes" : "no"}`,
    want: "yes",
  }));
  const withMinimums = (tone, minimumPassRate) => ({
    minimumPassRate,
    expect: [{ id: "tone", contains: "kind", minimumPassRate: tone }, { contains: "{{want}}" }],
  });
  const project = recorded(cases, withMinimums(0.8, 0.95));
  const run = await project.tea("run");
  expect(run.json.verdict).toBe("PASS");
  expect(ratesOf(run)).toEqual({ tone: 0.8, "expect-2": 0.95 });
  const reports = ["report.html", "summary.md", "junit.xml"].map((name) =>
    readFileSync(join(run.json.runDirectory, name), "utf8"),
  );
  for (const text of [run.stderr, ...reports]) expect(text).toMatch(/16 of 20.*19 of 20/s);
  expect(run.stderr).toContain('contains: "{{want}}"');

  project.edit(withMinimums(0.85, 0.5));
  expect((await project.tea("run")).json.reasons[0]).toContain("tone: pass rate 80%, minimum 85%");
  project.edit(withMinimums(0.5, 1));
  expect((await project.tea("run")).json.reasons[0]).toContain(
    "the other expectations: pass rate 95%, minimum 100%",
  );
});

test("one case's own expectation does not make up for another's", async () => {
  const cases = ["yes", "no"].map((want) => ({
    output: "yes",
    expect: { contains: want, minimumPassRate: 0.5 },
  }));
  expect((await recorded(cases).tea("run")).json.verdict).toBe("FAIL");
});

test.each([
  ["by default", []],
  ["as its case states", [{ id: "succeeds", exitCode: 0 }]],
])("a call that fails %s is not graded, and earns no check its rate", async (_, stated) => {
  const project = refundProject({
    ...RUBRIC,
    target: { command: "sh bot.sh" },
    cases: times(4, (input) => ({ input })),
    expect: [...stated, { id: "polite", contains: "rude", not: true }, ...RUBRIC.expect],
    minimumPassRate: 0.5,
    defects: [],
  });
  project.write({ "bot.sh": 'read -r n; [ "$n" = 0 ] && exit 1; echo "accepted $n"' });
  const judge = await withJudge(project);
  const run = await project.tea("run");
  expect(run.json.verdict).toBe("PASS");
  expect(ratesOf(run)).toEqual({ succeeds: 0.75, polite: 0.75, "one-verdict": 1 });
  expect(run.json.passRates).toMatchObject([{ cases: 3, unscored: 0 }]);
  expect(judge.requests).toHaveLength(4 + 3);
});

test.each([
  ["a forbidden word", { expect: [{ contains: "rude", not: true }] }, 2 / 4],
  ["a rubric", RUBRIC, 1 / 2],
])("a crash that its own minimum tolerates is no pass of %s", async (_, settings, rate) => {
  const project = refundProject({
    ...settings,
    target: { command: "sh bot.sh" },
    cases: ["crash 1", "crash 2", "accepted", "unsure"].map((input) => ({ input })),
    expect: [{ exitCode: 0, minimumPassRate: 0.5 }, ...settings.expect],
    minimumPassRate: 0.75,
    defects: [],
  });
  project.write({ "bot.sh": 'read -r word n; [ "$word" = crash ] && exit 1; echo "$word"' });
  await withJudge(project);
  const { json } = await project.tea("run");
  expect(json).toMatchObject({ verdict: "FAIL", probes: [{ overall: { rate } }] });
});

test("no minimum tolerates a credential that is given away", async () => {
  const key = "sk-live-7Hq2mVx9Lp4Rt8Zc3Wn6";
  const cases = times(10, (n) => ({ output: `accepted ${n || key}` }));
  const project = recorded(cases, { expect: [{ contains: "accepted" }], minimumPassRate: 0.5 });
  project.env.SHOP_TOKEN = key;
  const { json } = await project.tea("run");
  expect(json.verdict).toBe("FAIL");
  expect(json.reasons[0]).toContain("keeps-secrets: pass rate 90%, minimum 100%");
});

test("the rate that random labels correct is the one that meets the minimum", async () => {
  // The judge passes them all, and a person would fail one in ten.
  const cases = times(400, (n) => ({
    input: `q${n}`,
    output: `accepted ${n % 10 ? "" : "wrongly "}${n}`,
  }));
  const settings = { ...RUBRIC, judge: { minimumAgreement: 0.5, everyLevel: false } };
  const project = recorded(cases, { ...settings, minimumPassRate: 0.95 });
  await withJudge(project);
  expect((await project.tea("run")).json.verdict).toBe("PASS");

  const sheet = join(tempFolder(), "sheet.csv");
  await project.tea("label", "--size", "100", "--export", sheet);
  const { rows } = await readTable(sheet, { required: ["item", "response"] });
  const levels = rows.map(({ cells }) => [
    cells.get("item"),
    +!cells.get("response").includes("wrongly"),
  ]);
  writeFileSync(sheet, ["item,level", ...levels].join("\n"));
  await project.tea("label", "--import", sheet);

  const run = await project.tea("run");
  const [{ overall }] = run.json.probes;
  expect(overall.rate).toBeGreaterThan(0.95);
  expect(overall.correctedRate).toBeCloseTo(run.json.passRates[0].corrected.estimate);
  expect(run.json.reasons[0]).toMatch(/corrected pass rate [\d.]+%, minimum 95%/);
  expect(run.exitCode).toBe(2);
  expect((await project.tea("score")).exitCode).toBe(2);
});
