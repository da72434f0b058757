import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repositoryRoot, teaEvaluate, writeFiles } from "@plumbline/test-support";
import { exampleWith, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { refundProject } from "./run.fixtures.js";

const FILE = "target-findings.json";
const TARGET = { artifact: "limit.txt", change: "Raise it." };
const fileOf = (evaluationId, findings) => ({ schemaVersion: 1, evaluationId, findings });

test("a failure is proposed, decided, fixed and measured", async () => {
  const project = refundProject({ defects: [] });
  const tea = (...args) => teaEvaluate(args, { cwd: project.folder, env: project.env });
  const record = (finding) => project.write({ [FILE]: fileOf("evaluation", [finding]) });
  expect((await tea("target-findings")).exitCode).toBe(64);
  project.write({ "limit.txt": "99" });
  await tea("run");
  const before = JSON.parse((await tea("target-findings", "--outcomes")).stdout);
  const finding = { id: "T-001", summary: "Too strict.", ...before.candidates[0], target: TARGET };

  record({ ...finding, behaviorId: "none", disposition: { decision: "undecided" } });
  const faulty = await tea("check");
  expect(faulty.exitCode).toBe(10);
  expect(faulty.stdout).toContain(`${FILE}: [reference] findings[0].behaviorId`);
  expect(faulty.stderr).toMatch(/^warning: target-findings.json: \[target-findings\] .*undecided/);

  project.write({ "limit.txt": "100" });
  await tea("run");
  const after = (await project.tea("target-findings", "--outcomes")).json;
  const ids = ({ run, score }) => ({ run, score });
  const outcome = ({ outcomes }) => outcomes.find((one) => one.case === "c100").outcome;
  const measurement = {
    partitions: [{ partition: after.partition, before: ids(before), after: ids(after) }],
    probes: [{ probe: "clean", case: "c100", before: outcome(before), after: outcome(after) }],
  };
  record({ ...finding, disposition: { decision: "this-pr" } });
  expect((await tea("check", "--ready")).exitCode).toBe(10);
  record({ ...finding, disposition: { decision: "this-pr", measurement } });
  expect(await tea("check", "--ready")).toMatchObject({ exitCode: 0, stderr: "" });
});

test("a faulty findings file is listed with the evaluation's faults, and stops no run", async () => {
  const project = refundProject({ defects: [] });
  project.write({ [FILE]: fileOf("evaluation", {}) });
  expect((await project.tea("run")).exitCode).toBe(0);
  project.edit({ trials: 0 });
  const { problems } = (await project.tea("check")).json;
  expect(problems.map(({ file }) => file)).toEqual(["evaluation.yaml", FILE]);
});

test("uncommitted findings do not keep a run from being the baseline", async () => {
  const folder = exampleWith(WITHOUT_RUBRIC, {
    "evaluation.json": { trials: 1, confinement: false, workspace: { kind: "git" } },
    "policy/scoring-policy.json": { minimumTrialCount: 1 },
    "notes.md": "No maximum is stated.",
  });
  const commit =
    "git init -q && git add -A && git -c user.name=t -c user.email=t@t.test commit -qm x";
  execFileSync("sh", ["-c", commit], { cwd: dirname(folder) });
  const finding = {
    id: "T-001",
    summary: "There is no maximum.",
    source: "authoring",
    evidence: { record: "notes.md", excerpt: "No maximum" },
    behaviorId: null,
    severity: "low",
    target: TARGET,
    disposition: { decision: "new-pr", handoff: "later/fees.md" },
  };
  writeFiles(folder, { [FILE]: fileOf("shipping-quote", [finding]), "later/fees.md": "T-001" });
  for (const args of [["run"], ["compare", "--accept"], ["check", "--ready"]])
    expect((await teaEvaluate(args, { cwd: folder })).exitCode).toBe(0);
});

test("the manual's example is sound, but for its runs", async () => {
  const page = readFileSync(join(repositoryRoot, "docs/target-findings.md"), "utf8");
  const [file, disposition] = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, text]) =>
    JSON.parse(text),
  );
  const cases = [
    { id: "at-limit", input: "100", expect: [{ id: "accepts", contains: "accepted" }] },
  ];
  const project = refundProject({ cases });
  project.write({ [FILE]: { ...file, findings: [{ ...file.findings[0], disposition }] } });
  const { exitCode, json } = await project.tea("check");
  expect(exitCode).toBe(0);
  expect(json.warnings.map(({ message }) => message)).toEqual(
    Array(3).fill(expect.stringContaining("cannot be verified")),
  );
});
