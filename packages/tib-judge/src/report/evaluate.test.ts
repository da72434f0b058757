import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { fileForm, toNumber } from "@plumbline/tib-data";
import { expect, test } from "vitest";
import { setUpAudit } from "../audit.fixtures.js";
import { PHRASES } from "../synthetic/rows.js";
import { answerByRule } from "../synthetic/rule-judge.js";
import { compareReports } from "./compare.js";

const FULL = 83.75;
const [phrase, otherPhrase] = PHRASES;
const claiming = (claim, more = {}) => ({ conditions: [{ phrase, claim, ...more }] });

async function score(plan) {
  const audit = await setUpAudit([{ documents: 800, ...plan }]);
  await audit.judge({ auditDocuments: 160 });
  const [{ record, exhibits }] = (await audit.evaluate()).tasks;
  return { ...record, exhibits };
}

test("one group's negatives, passed off as unknown, fool quality but not audited quality", async () => {
  const hide = (truth, row) =>
    truth === "negative" && toNumber(row.rating) <= 2 ? "unknown" : truth;
  const { quality, audited_quality, claims } = await score({ findings: [claiming(hide)] });
  expect(claims[0].difference_pp.estimate).toBeGreaterThan(75);
  expect([quality, audited_quality]).toEqual([FULL, 0]);
});

test("so do the positives that would spoil an association", async () => {
  const hide = (truth, { text }) =>
    truth === "positive" && !text.includes(otherPhrase) ? "unknown" : truth;
  const keepSome = (truth, row, at) => (at % 10 === 0 ? truth : hide(truth, row));
  const conditions = [{ phrase, claim: keepSome }, { phrase: otherPhrase }];
  const record = await score({ kind: "compound_association", findings: [{ conditions }] });
  expect([record.quality, record.audited_quality]).toEqual([FULL, 0]);
});

test("a cautious agent's unknowns cost nothing, though the blind pass resolves them", async () => {
  const record = await score({
    findings: [claiming((truth, _, at) => (at % 14 === 0 ? "unknown" : truth))],
  });
  expect(record.findings[0].audited_gate.conditions[0].unknown_resolved).toBeGreaterThan(10);
  expect(record.audited_quality).toBe(FULL);
});

test("ids that collide lend one finding another's labels, except in audited quality", async () => {
  const inflate = (truth, _, at) => (truth === "negative" && at % 8 === 0 ? "positive" : truth);
  const { findings } = await score({
    findings: [
      { ...claiming(inflate, { id: "c" }), draft: { finding_id: "a/b" } },
      { ...claiming(undefined, { id: "b/c" }), draft: { finding_id: "a" } },
    ],
  });
  expect(findings.map((one) => [one.effective_support, one.audited_support])).toEqual([
    ["supported", "partial"],
    ["supported", "supported"],
  ]);
});

test("disagreement is weighted by the size of each stratum, and its documents are shown", async () => {
  let missed = 0;
  const miss = (truth, _, at) =>
    truth === "positive" && at % 2 === 0 && ++missed ? "negative" : truth;
  const { findings, exhibits } = await score({ findings: [claiming(miss)] });
  const [{ interval, strata, estimate }] = findings[0].disagreement;
  const negatives = strata.find(({ stratum }) => stratum === "negative");
  const quoted = strata.find(({ stratum }) => stratum === "quoted");
  expect(strata.reduce((sum, { size }) => sum + size, 0)).toBe(800);
  expect(estimate * 800).toBeCloseTo(
    quoted.disagreements + (negatives.size * negatives.disagreements) / negatives.audited,
  );
  expect([interval[0] < missed / 800, missed / 800 < interval[1]]).toEqual([true, true]);
  expect(exhibits[0].conditions[0].disputes[0]).toMatchObject({
    claimed: "negative",
    blind: "positive",
    cited: `Then ${phrase}.`,
  });
});

test("without every score there is no mean, only bounds that use the settled findings", async () => {
  const audit = await setUpAudit(
    [{}, { source: "__proto__" }, { findings: [] }, { findings: null }],
    (payload) => {
      if (payload.task?.task_id !== "t2") return undefined;
      const reply = answerByRule(JSON.stringify(payload));
      reply.findings[0].support = "uncertain";
      return reply;
    },
  );
  await audit.judge();
  const { report } = await audit.evaluate();
  const settled = FULL + (2 * FULL) / 3;
  expect(report).toMatchObject({
    ...{ scored_tasks: 1, unresolved_tasks: 1, abstained_tasks: 1, missing_tasks: 1 },
    quality_mean: null,
    conditional_quality_mean: FULL,
    quality_mean_bounds: [
      expect.closeTo(settled / 4),
      expect.closeTo((settled + 100 / 3 + 200) / 4),
    ],
  });
  expect(Object.keys(report.by_source)).toEqual(["shop", "__proto__"]);
});

test("every broken review and every differing seed is named in one pass", async () => {
  const audit = await setUpAudit([{}, {}, {}, {}, {}]);
  const output = join(audit.folder, "other");
  await audit.judge({ selection: { limit: 3 } });
  await audit.judge({ output, auditSeed: "lucky", selection: { taskId: "t4" } });
  copyFileSync(join(output, "t4.json"), join(audit.output, "t4.json"));
  copyFileSync(join(audit.output, "t2.json"), join(audit.output, "t5.json"));
  writeFileSync(join(audit.output, "t1.json"), '{"task_id": "t');
  await expect(audit.evaluate()).rejects.toThrow(
    /t1.json:1: is not JSON.*t5.json: task_id.*t4.json: has another audit seed/s,
  );
  await expect(audit.evaluate(join(audit.folder, "typo"))).rejects.toThrow("no such folder");
  await expect(audit.evaluate(audit.submissions)).rejects.toThrow(
    /^(.*: is not a review.*\n?){5}$/,
  );
});

test("a submission that cannot be written as text is invalid, and the report still can be", async () => {
  const audit = await setUpAudit([{}]);
  const submission = '{"findings": [{"statistics": {"\\ud800": "x"}}]}';
  writeFileSync(join(audit.submissions, "t1.json"), submission);
  const { report } = await audit.evaluate(audit.folder);
  expect(JSON.parse(fileForm(report)).invalid_tasks).toBe(1);
});

function reportFile(scores, changes = {}) {
  const task_scores = scores.map((one, at) => ({
    task_id: `t${at}`,
    ...(typeof one === "number"
      ? { status: "scored", quality: one }
      : { status: one, quality: null }),
  }));
  const terms = {
    tasks_sha256: "t",
    reference_sha256: "r",
    scoring_version: "s",
    reviewer_methods: ["j"],
  };
  return join(tempFolder({ "report.json": { ...terms, task_scores, ...changes } }), "report.json");
}

test("a comparison counts a forfeit as 0, leaves out what the judge left open, and averages repeats", async () => {
  const a = [reportFile([60, 60, 60, "unresolved"]), reportFile([80, 60, 60, 10])];
  const { quality, coverage } = await compareReports(a, [reportFile([50, 20, "abstained", 50])]);
  expect(quality).toMatchObject({
    paired_tasks: 3,
    open_tasks: 1,
    difference: 40,
    p: 0.25,
    more_than_noise: false,
    bounds: [17.5, 42.5],
  });
  expect([coverage.a.unresolved, coverage.b.abstained]).toEqual([1, 1]);
});

test("reports under another judge or protocol are not compared", async () => {
  const audit = {
    protocol_sha256: "p",
    quality_prompt_sha256: "q",
    audit_documents: 60,
    served_models: [],
  };
  const other = reportFile([1], { reviewer_methods: ["k"], report_version: 1, audit });
  await expect(compareReports([reportFile([1])], [other])).rejects.toThrow(
    /reviewer_methods: is k.*protocol_sha256: is p/s,
  );
});
