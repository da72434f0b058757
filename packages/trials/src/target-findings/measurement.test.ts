import { loopbackJudge } from "@plumbline/test-support";
import { expect, test } from "vitest";
import {
  authoring,
  CLEAN,
  caseOf,
  FIXED,
  idsOf,
  measured,
  outcomeIn,
  quotes,
  shop,
} from "./findings.fixtures.js";

async function failing() {
  const p = shop();
  const before = await p.run();
  return { p, before, found: before.candidates[0] };
}

test("a fix is ready once its outcomes are those of its runs", async () => {
  const { p, before, found } = await failing();
  p.write(FIXED);
  const after = await p.run();
  const fixed = measured(found, before, after);
  expect(await p.ready(fixed)).toEqual(CLEAN);

  const { probes, partitions } = fixed.disposition.measurement;
  const [[probe], [runs]] = [probes, partitions];
  const open = { probe: "clean", case: "open", before: probe.after, after: probe.after };
  for (const [change, fault] of [
    [{ probes: [{ ...probe, after: { ...probe.after, validCount: 9 } }] }, "after: must be what"],
    [{ probes: [{ ...probe, before: probe.after }] }, "before: must be what"],
    [{ probes: [{ ...probe, before: null }] }, "before: must be what"],
    [{ probes: [open] }, "must include case sunday of clean"],
    [{ probes: [probe, { ...open, case: "monday" }] }, "has no trial of case monday"],
    [{ probes: [probe, { ...open, probe: "dirty" }] }, "[reference]"],
    [{ partitions: [{ ...runs, before: null }] }, "must be the run and score of the evidence"],
    [{ partitions: [{ ...runs, after: runs.before }] }, "must be a later run"],
    [{ partitions: [{ ...runs, after: { ...runs.after, score: before.run } }] }, "own ID"],
    [{ partitions: [{ ...runs, partition: "held-out" }] }, "does not measure the development"],
    [{ partitions: [runs, { ...runs, partition: "development" }] }, "partition twice"],
  ])
    expect(await p.faults(measured(found, before, after, change))).toContain(fault);
});

test("the after run is a later and whole run that called the target", async () => {
  const p = shop({}, FIXED);
  const earlier = await p.run();
  p.write({ "rules.txt": "open yes\nsunday no\n" });
  const before = await p.run();
  const faultsWith = (after) => p.faults(measured(before.candidates[0], before, after));
  expect(await faultsWith(earlier)).toContain("must be a later run");
  p.write(FIXED);
  expect(await faultsWith(await p.run({ caseIds: ["sunday"] }))).toContain("without --case");
  expect(await faultsWith(await p.run({ outputsOf: earlier.run }))).toContain("--reuse-outputs");
});

test("an after run with an unscored trial measures nothing", async () => {
  const { p, before, found } = await failing();
  const rubrics = {
    kind: { question: "Is it kind?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" },
  };
  const judge = await loopbackJudge(({ user }) => {
    if (user.includes("open yes")) return { scores: [] };
    const [{ rubricId, criteria }] = JSON.parse(user.split("(JSON):").at(-1)).rubrics;
    const [{ criterionId, evidence }] = criteria;
    return { scores: [{ rubricId, criterionId, note: "", score: Number(evidence !== "go") }] };
  });
  Object.assign(p.env, judge.env);
  p.write({ ...FIXED, "labels.csv": "response,level\ngo,0\nplease,1\n" });
  p.edit({ rubrics, expect: [{ rubric: "kind" }] });
  expect(await p.faults(measured(found, before, await p.run()))).toContain("is Invalid");
});

test("all fixes share one after run, whose own failures are not fixed with them", async () => {
  const { p, before, found } = await failing();
  p.write({ "rules.txt": "open no\nsunday yes\n" });
  const [after, again] = [await p.run(), await p.run()];
  const fixed = measured(found, before, after);
  expect(await p.faults(fixed, measured(found, before, again))).toContain("share one after run");
  const regression = { ...after.candidates[0], disposition: { decision: "this-pr" } };
  expect(await p.faults(fixed, regression)).toContain("cannot be this-pr");
  expect((await p.ready(fixed)).warnings).toEqual([expect.stringContaining("about says-open")]);
  expect(await p.ready(fixed, after.candidates[0])).toEqual(CLEAN);
});

test("a finding stands for the cases that failed with it, and not for one that its fix broke", async () => {
  const cases = ["open", "sunday", "monday"].map((id) => ({ id, input: id }));
  const rules = (open, rest) => ({ "rules.txt": `open ${open}\nsunday ${rest}\nmonday ${rest}\n` });
  const p = shop({ cases, expect: [{ id: "agrees", contains: "yes" }] }, rules("yes", "no"));
  const before = await p.run();
  const [found] = before.candidates;
  expect(await p.ready(found)).toEqual(CLEAN);
  p.write(rules("no", "yes"));
  const after = await p.run();
  for (const finding of [found, measured(found, before, after)])
    expect((await p.ready(finding)).warnings).toEqual([
      expect.stringContaining("about agrees in case open,"),
    ]);
});

test("a true measurement that does not show the fix to work is ready, with a warning", async () => {
  const { p, before, found } = await failing();
  const doubts = async () => p.ready(measured(found, before, await p.run()));
  const warns = (text) => ({ problems: [], warnings: [expect.stringContaining(text)] });
  expect(await doubts()).toEqual(warns("does not pass every trial"));
  p.edit({ cases: [caseOf("open"), caseOf("sunday", "no")] });
  expect(await doubts()).toEqual(warns("sends or expects changed"));

  const moody = shop({ cases: [caseOf("sunday")] }, { "rules.txt": "sunday moody yes\n" });
  const [, bad, lucky] = [await moody.run(), await moody.run(), await moody.run()];
  expect(await moody.ready(measured(bad.candidates[0], bad, lucky))).toEqual(warns("by chance"));
});

test("removing the failing case is no fix", async () => {
  const { p, before, found } = await failing();
  p.edit({ cases: [{ ...caseOf("sunday"), id: "open", input: "open" }] });
  const after = await p.run();
  const whole = { caught: false, caughtCount: 0, validCount: 2 };
  const probes = [
    {
      probe: "clean",
      before: { ...whole, votes: ["passed-clean-control", "false-positive"] },
      after: outcomeIn(after, { probe: "clean", case: "open" }),
    },
  ];
  expect(await p.faults(measured(found, before, after, { probes }))).toMatch(
    /^[^\n]*no longer has case sunday of clean$/,
  );
});

test("each partition is measured by a run of it", async () => {
  const p = quotes({ "evaluation.json": { heldOutProbes: ["P-003"] }, "notes.md": "No maximum." });
  const development = await p.run({ partition: "development" });
  const heldOut = await p.run({ partition: "held-out" });
  const after = outcomeIn(heldOut, { probe: "P-003" });
  expect(after).toEqual({ caught: true, caughtCount: 1, validCount: 1, votes: ["caught"] });
  const measuredBy = (runs) => ({
    ...authoring({ record: "notes.md", excerpt: "No maximum" }),
    disposition: {
      decision: "this-pr",
      measurement: {
        partitions: Object.entries(runs).map(([partition, run]) => ({
          partition,
          before: null,
          after: idsOf(run),
        })),
        probes: [{ probe: "P-003", before: null, after }],
      },
    },
  });
  expect(await p.ready(measuredBy({ development, "held-out": heldOut }))).toEqual(CLEAN);
  expect(await p.faults(measuredBy({ development }))).toContain("does not measure the held-out");
  expect(await p.faults(measuredBy({ both: heldOut }))).toContain("is of the held-out partition");
});
