import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createObservation, ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { sealRecords } from "@plumbline/evaluators";
import { acceptBaseline, scoreRun, UsageError } from "@plumbline/runs";
import { DEFECT_PROBE } from "@plumbline/test-support/long-form";
import { describe, expect, test } from "vitest";
import {
  ABSENT_RUN,
  CLEAN,
  citing,
  FIXED,
  idsOf,
  measured,
  project,
  quotes,
  shop,
} from "./findings.fixtures.js";

const WRONG_FEE = { "contract.json": { "oracles.0.check.operands.1.operands.1.literal": 3 } };
const outline = ({ candidates }) =>
  candidates.map(({ source, evidence, behaviorId }) => [source, evidence.probe, behaviorId]);

describe("a short form", () => {
  test("has a candidate for each failing case, and only what is true of it passes", async () => {
    const defects = [{ file: "rules.txt", find: "open yes", replace: "open no" }];
    const p = shop({ defects });
    const { run, candidates } = await p.run();
    const evidence = { run, score: run, probe: "clean", case: "sunday", trials: [1] };
    const source = "clean-control-failure";
    expect(candidates).toEqual([
      { source, evidence, behaviorId: "says-sunday", severity: "material" },
    ]);
    const [found] = candidates;
    expect(await p.ready(found)).toEqual(CLEAN);
    expect(await p.ready({ ...found, source: "behavior-failure" })).toEqual(CLEAN);
    for (const [change, fault] of [
      [{ case: "open" }, "each cited trial must have failed"],
      [{ case: "open", trials: undefined }, "a trial must have failed"],
      [{ case: "monday" }, "has no case monday"],
      [{ case: undefined }, "needs a case"],
      [{ trials: [1, 2] }, "a cited trial is not recorded"],
      [{ trialCount: 4 }, "trialCount must be 1"],
      [{ score: ABSENT_RUN }, "has the run's own ID"],
      [{ probe: "defect-1" }, "is no clean control"],
      [{ paths: ["/etc/hosts"] }, "does not record that clean opened /etc/hosts"],
      [{ finding: "F-001" }, "no finding of the process phase"],
      [{ qualification: "baseline-known-failing" }, "is baseline-pass"],
      [{ case: "open", qualification: "baseline-pass" }, "was not violated"],
    ])
      expect(await p.faults(citing(found, change))).toContain(fault);
  });

  test("an intermittent failure cites exactly the trials that failed", async () => {
    const p = shop({ trials: 4 }, { "rules.txt": "open yes\nsunday moody yes\n" });
    const [found] = (await p.run()).candidates;
    expect(found).toMatchObject({ source: "intermittent-behavior", evidence: { trialCount: 4 } });
    expect(await p.ready(found)).toEqual(CLEAN);
    const [first] = found.evidence.trials;
    expect(await p.faults(citing(found, { trials: [first] }))).toContain("must have passed");
    expect(await p.faults(citing(found, { trials: [1, 2, 3] }))).toContain("must have failed");
    expect(await p.faults(citing(found, { trials: [1, 2, 3, 4] }))).toContain("not intermittent");
  });

  test("a run without a score still shows a violated clean arm", async () => {
    const p = shop();
    const { run, score, candidates } = await p.run({ shard: { index: 1, count: 1 } });
    expect(score).toBeNull();
    expect(candidates).toMatchObject([
      { evidence: { case: "sunday", qualification: "baseline-pass" }, behaviorId: "says-sunday" },
    ]);
    expect(await p.ready(...candidates)).toEqual(CLEAN);
    expect(await p.faults(citing(candidates[0], { score: run }))).toContain("has no score");
  });

  test("that is held out names no case and no expectation", async () => {
    const p = shop({ heldOut: true });
    const proposal = await p.run();
    const [found] = proposal.candidates;
    expect(outline(proposal)).toEqual([["clean-control-failure", "clean", "clean"]]);
    expect(await p.ready(found)).toEqual(CLEAN);
    const said = [
      await p.propose({ outcomes: true }),
      await p.ready(),
      await p.faults({ ...found, behaviorId: "other" }),
    ];
    expect(JSON.stringify(said)).not.toMatch(/sunday|says-/);
    expect(await p.faults(citing(found, { case: "sunday" }))).toContain("only gapView may");
    const quote = { record: "evaluation.yaml", excerpt: "sunday" };
    expect(await p.faults(citing(found, quote))).toContain("evaluation.yaml: is held out");

    p.write(FIXED);
    const after = await p.run();
    expect(await p.ready(measured(found, proposal, after))).toEqual(CLEAN);
  });

  test("a failure of an expectation that is gone is no candidate", async () => {
    const p = shop();
    await p.run();
    p.edit({ cases: p.evaluation.cases.slice(0, 1) });
    expect((await p.propose()).candidates).toEqual([]);
  });
});

describe("a long form", () => {
  test("proposes the failing control, the seeded probe's clean arm and process findings", async () => {
    const phases = { "evaluation.json": { operationPhases: { shop: { quote: "process" } } } };
    const p = quotes(WRONG_FEE, phases);
    const proposal = await p.run();
    expect(outline(proposal)).toEqual([
      ["clean-control-failure", "P-001", "B-001"],
      ["process-finding", "P-001", "B-001"],
      ["clean-control-failure", "P-003", "B-001"],
    ]);
    const [control, process, seeded] = proposal.candidates;
    expect(control.severity).toBe("critical");
    expect(await p.ready(control, process, seeded)).toEqual(CLEAN);
    expect(await p.faults(citing(process, { finding: "F-002" }))).toContain("F-002 is no finding");
    expect(await p.faults(citing(process, { probe: "P-002" }))).toContain("F-001 is no finding");
    expect(await p.faults(citing(seeded, { probe: "P-002" }))).toContain("was not violated");
    expect(await p.faults(citing(seeded, { qualification: "baseline-known-failing" }))).toContain(
      "P-003 is no clean control",
    );
  });

  test("a known defect's control is known-failing under --before-state", async () => {
    const statement = "Known defect at this revision: the fee.";
    const known = {
      "probes/P-001.probe.json": { "qualification.noKnownDefectStatement": statement },
    };
    const p = quotes(WRONG_FEE, known, { [DEFECT_PROBE]: null });
    const [found] = (await p.run({ beforeState: true })).candidates;
    expect(await p.faults(citing(found, { qualification: "baseline-known-failing" }))).toBe("");
    expect(await p.faults(citing(found, { qualification: "baseline-pass" }))).not.toBe("");
  });

  test("a failure that no control owns is put down to its own behavior", async () => {
    const p = quotes(WRONG_FEE, { "probes/P-001.probe.json": null, [DEFECT_PROBE]: null });
    expect(outline(await p.run())).toEqual([["clean-control-failure", "P-002", "B-001"]]);
  });

  test("a held-out probe is cited by its outcome, and nothing else of it is told", async () => {
    const p = quotes(WRONG_FEE, {
      "evaluation.json": {
        heldOutProbes: ["P-003"],
        operationPhases: { shop: { quote: "process" } },
      },
    });
    const proposal = await p.run();
    const { run, candidates } = proposal;
    const hidden = candidates.filter(({ evidence }) => evidence.probe === "P-003");
    const outcome = { caught: false, caughtCount: 0, validCount: 1, votes: ["missed"] };
    const gapView = { probeClass: "defect", ...outcome };
    expect(hidden.map(({ source, evidence }) => [source, evidence])).toEqual([
      ["behavior-failure", { run, score: run, probe: "P-003", gapView }],
    ]);
    const [found] = hidden;
    const reproducedBy = candidates[0].evidence;
    expect(await p.ready(citing(found, { reproducedBy }))).toEqual(CLEAN);

    const trueClaim = await p.faults(citing(found, { finding: "F-001" }));
    expect(trueClaim).toContain("only gapView may cite it");
    expect(await p.faults(citing(found, { finding: "F-009" }))).toBe(trueClaim);
    for (const [change, fault] of [
      [{ gapView: { ...gapView, validCount: 2 } }, "gapView must be"],
      [{ gapView: undefined, trials: [1] }, "copy its gapView"],
      [{ probe: "P-001" }, "P-001 is not held out"],
      [{ reproducedBy: { ...reproducedBy, probe: "P-002" } }, "must have failed"],
      [{ reproducedBy: { ...reproducedBy, probe: "P-003" } }, "with a development probe"],
    ])
      expect(await p.faults(citing(found, change))).toContain(fault);
    expect(await p.faults({ ...found, source: "intermittent-behavior" })).toContain("no trial of");
  });
});

test("a harness's records show ungranted paths, and an unscored trial does not pass", async () => {
  const p = shop({ evaluator: { kind: "records", records: "records" } }, { "records/.keep": "" });
  const loaded = await loadEvaluation(p.folder);
  const [{ interfaceId, operationId }] = loaded.evaluation.cases[0].steps;
  const trial = (index, disposition) => ({
    probeId: "clean",
    caseId: "sunday",
    index,
    observations: [
      createObservation({
        observationId: `trial-${index}-call`,
        interfaceId,
        operationId,
        exitCode: 0,
        output: "yes",
      }),
    ],
    judgment: {
      dispositions: [
        { expectationId: "says-sunday", disposition, observationIds: [`trial-${index}-call`] },
      ],
      findings: [],
      grades: {},
    },
  });
  const seal = (isolation) =>
    sealRecords(loaded, {
      evaluator: { evaluatorIdentity: "harness", modelSnapshot: "none" },
      withheld: ForbiddenInput.options,
      isolation,
      trials: [trial(1, "held"), trial(2, "violated"), trial(3, "not-attempted")],
    });
  await seal({});
  const [mixed] = (await p.run()).candidates;
  expect(mixed).toMatchObject({ source: "clean-control-failure", evidence: { trials: [2] } });
  expect(await p.ready(mixed)).toEqual(CLEAN);
  const intermittent = { ...citing(mixed, { trialCount: 3 }), source: "intermittent-behavior" };
  expect(await p.faults(intermittent)).toContain("not cited must have passed");

  await seal({ allowedMounts: ["/work"], observedMounts: ["/work", "/srv/keys"] });
  const { candidates } = await p.run();
  expect(candidates).toMatchObject([
    { source: "isolation-violation", evidence: { paths: ["/srv/keys"] } },
  ]);
  expect(await p.ready(...candidates)).toEqual(CLEAN);
  expect(await p.faults(citing(candidates[0], { paths: ["/work"] }))).toContain("opened /work");
});

describe("a cited run", () => {
  test("survives scoring again, and is found as the baseline", async () => {
    const p = shop();
    const { candidates } = await p.run();
    await acceptBaseline(p.folder, await scoreRun(p.folder), { force: true });
    expect(await p.ready(...candidates)).toEqual(CLEAN);
    rmSync(join(p.folder, "runs"), { recursive: true });
    expect(await p.ready(...candidates)).toEqual(CLEAN);
    expect(await p.faults(citing(candidates[0], { case: "open" }))).toContain("must have failed");
  });

  test("is read from its records, which may not have been edited", async () => {
    const p = shop({}, FIXED);
    const proposal = await p.run();
    const [score, trials] = ["score.json", "trials.jsonl"].map((name) =>
      join("runs", proposal.run, name),
    );
    const text = readFileSync(join(p.folder, score), "utf8");
    p.write({ [score]: text.replaceAll("passed-clean-control", "false-positive") });
    const claim = {
      source: "clean-control-failure",
      evidence: { ...idsOf(proposal), probe: "clean", case: "sunday" },
      behaviorId: "says-sunday",
      severity: "low",
    };
    expect(await p.faults(claim)).toContain("a trial must have failed");
    appendFileSync(join(p.folder, trials), "\n");
    expect(await p.faults(claim)).toContain("evidence-digest");
  });

  test("must be of this evaluation, and under its own ID", async () => {
    const p = shop();
    p.write({ "tone.yaml": p.evaluation });
    const tone = project(p.folder, "shop", "tone");
    const { run, candidates } = await tone.run();
    expect(await tone.ready(...candidates)).toEqual(CLEAN);
    expect(await p.faults(...candidates)).toContain("is of another evaluation");
    await expect(p.propose()).rejects.toThrow(UsageError);

    cpSync(join(p.folder, "runs", run), join(p.folder, "runs", ABSENT_RUN), { recursive: true });
    const renamed = citing(candidates[0], { run: ABSENT_RUN, score: ABSENT_RUN });
    expect((await tone.ready(renamed)).problems[0]).toContain("cannot be verified");
  });

  test.each([
    ["elsewhere", "is neither under runs/ nor the baseline"],
    [`runs/${ABSENT_RUN}`, "was made by the original tool"],
    ["baseline", "was made by the original tool"],
  ])("in %s only warns, until it must be ready", async (place, reason) => {
    const p = shop();
    const { run, candidates } = await p.run();
    p.write({ [`${place}/run.json`]: { command: "run", invocationId: ABSENT_RUN } });
    p.record(citing(candidates[0], { run: ABSENT_RUN }));
    const said = [expect.stringContaining(reason)];
    expect(await p.review()).toEqual({ problems: [], warnings: said });
    expect(await p.review({ ready: true })).toEqual({ problems: said, warnings: [] });
    expect((await p.propose()).run).toBe(run);
    await expect(p.propose({ id: ABSENT_RUN })).rejects.toThrow(reason);
  });
});
