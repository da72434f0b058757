import { execFileSync } from "node:child_process";
import { formatProblem, InputError } from "@plumbline/io";
import {
  COMMAND_EVALUATOR,
  DEFECT_PROBE,
  DEPLOYMENTS,
  type Edits,
  equals,
  exampleWith,
  GAMEABILITY,
  HTTP,
  LABELS,
  OPERATION,
  read,
  SEALED_AGENT,
  WITHOUT_RUBRIC,
} from "@plumbline/test-support/long-form";
import { describe, expect, test } from "vitest";
import { digestBytes, isCompileFailure } from "../index.js";
import { problemsIn, rulesBrokenBy } from "./example.fixtures.js";

const inFile = (file: string) => (values: Edits[string]) => ({ [file]: values });
const manifest = inFile("evaluation.json");
const contract = inFile("contract.json");
const probe = inFile(DEFECT_PROBE);
const mutation = inFile("mutations/M-001.mutation.json");
const mapping = inFile("evaluator/mapping.json");
const conditions = inFile("policy/evaluator-conditions.json");
const check = (value: object | null) => contract({ "oracles.1.check": value });
const predicate = (value: object) => probe({ "defectSignature.condition.predicate": value });
const ci = (id: string, tier: string, more = {}) => ({
  "ci/evaluation-ci-plan.json": {
    checks: [{ kind: "evaluate", id, placement: { tier }, ...more }],
  },
});
const status = read("malformed", "stdout/status");
const regex = (pattern: string) => check({ op: "regex", pattern, operands: [status] });
const canFail = manifest({ "registry.0.infrastructureExitCodes": [3] });
const noFee = { op: "absence", operands: [read("observed", "stdout/fee")] };
const pin = { package: "grader", version: "1.0.0", probe: { command: "evaluator/grade" } };

type Row = [rule: string, ...edits: Edits[]];

const FOLDER_FAULTS: Row[] = [
  ["json", contract("{")],
  ["json", contract('{"probeStepBound": 1e999}')],
  ["json", contract({ "behaviors.0.description": "\ud800" })],
  ["missing-file", contract(null)],
  ["missing-file", { "policy/scoring-policy.json": null }],
  ["missing-file", manifest({ "launch.root": "../nowhere" })],
  ["schema-version", manifest({ schemaVersion: 1, trials: 0 })],
  ["schema", manifest({ strengthFloor: { canary: 1 } })],
  ["schema", manifest({ "registry.0.target": "../quote" })],
  ["engine-schema", contract({ "oracles.0.check.op": "equals" })],
  ["engine-schema", check(equals(read("malformed", "exit-code/0"), 0))],
  ["file-name", { "probes/notes.txt": "x" }],
  ["file-name", probe({ probeId: "P-004" })],
  ["id-pattern", probe({ "defects.0.defectId": "D-1" })],
  ["duplicate-id", contract({ "behaviors.2": { id: "B-002", severity: "low", oracles: [] } })],
  ["reference", probe({ behaviorId: "B-009" })],
  ["reference", probe({ "qualification.mutation": "M-009" })],
  ["reference", manifest({ interface: "mcp" })],
  [
    "requirements",
    { "requirements.md": "new" },
    contract({ sourceSpecDigest: digestBytes("old") }),
  ],
  ["stale-index", { "corpus-index.json": "[]" }],
  ["registry", manifest({ "registry.0.environmentKeys": ["Path"] })],
  ["registry", ...HTTP, manifest({ "registry.0.port": undefined })],
  ["registry", ...HTTP, manifest({ "registry.0.host": "*.example.test" })],
  [
    "registry",
    ...HTTP,
    manifest({
      "registry.0.addresses": ["192.0.2.1"],
      "registry.0.auth": { header: "x-key", environmentKey: "KEY" },
    }),
  ],
  [
    "principal-mapping",
    contract({ "interactionPlan.0.inputBinding.stdin.total": { principal: "constructor" } }),
  ],
  ["operation-phases", manifest({ operationPhases: {} })],
  ["arms", manifest({ arms: ["clean"] })],
  ["trials", manifest({ trials: 2 })],
  ["runtime-owned-field", probe({ systemId: "x", "qualification.rollbackVerified": true })],
  ["clean-control", { "probes/P-001.probe.json": { expectedClean: false } }],
  ["mutation-route", probe({ defects: [] })],
  ["mutation-route", probe({ defectSignature: undefined })],
  ["historical", probe({ qualification: { route: "historical", fixCommit: "main" } })],
  ["historical", ...HTTP, DEPLOYMENTS, probe({ "qualification.deployments.fix.release": "1.0" })],
  [
    "historical",
    ...HTTP,
    DEPLOYMENTS,
    probe({ "qualification.deployments.fix.reports.shop.operationId": "quote" }),
  ],
  ["gameability", GAMEABILITY, probe({ "qualification.naiveOracle": "O-001" })],
  [
    "gameability",
    GAMEABILITY,
    { "corpus/gameability/P-003.json": { "steps.malformed": undefined } },
  ],
  ["oracle-count", contract({ "behaviors.0.oracles": ["O-001", "O-002"] })],
  ["written-file-signature", probe({ "defectSignature.observableChannel": "artifact" })],
  ["signature", predicate(equals(read("at-limit", "stdout/fee"), 5))],
  ["signature", predicate(equals(read("observed", "call-inputs/stdin/total"), 50))],
  ["unregistered-executable", manifest({ "registry.0.executable": "other" })],
  ["infrastructure-exit-code", canFail, predicate(noFee)],
  ["mutation-operator", mutation({ "operator.occurrences": 2 })],
  ["provisioned-target", manifest({ "workspace.provision": ["bin/"] })],
  ["skill-root", manifest({ "launch.skillRoot": "skill" })],
  ["skill-runner", manifest({ "registry.0.target": "tea-skill-runner" })],
  [
    "evaluator-conditions",
    conditions({ modelSnapshot: "none", systemPromptDigest: digestBytes("x") }),
  ],
  ["judge", manifest({ judge: undefined })],
  ["judge", manifest({ "judge.model": "any" })],
  ["judge", manifest({ judge: { model: "a" } }), conditions({ judge: { modelSnapshot: "b" } })],
  ["judge-calibration", manifest({ judgeCalibration: undefined })],
  ["judge-calibration", { [LABELS]: null }],
  ["judge-calibration", WITHOUT_RUBRIC, { [LABELS]: "" }],
  [
    "evaluator",
    COMMAND_EVALUATOR,
    { "evaluator/other": "x" },
    manifest({ "evaluator.command": "evaluator/other" }),
  ],
  ["evaluator", COMMAND_EVALUATOR, mapping({ "keys.clear": undefined })],
  ["evaluator", COMMAND_EVALUATOR, mapping({ "keys.again": { oracleId: "O-001" } })],
  [
    "evaluator",
    COMMAND_EVALUATOR,
    {
      "evaluator/frameworks.json": { frameworks: [pin] },
      "evaluator/LEARNED.md": "## Framework and installed version\n`grader@2.0.0`",
    },
  ],
  ["evaluator", SEALED_AGENT, manifest({ "evaluator.agentArgs": ["--tools=Bash"] })],
  ["evaluator", SEALED_AGENT, manifest({ evaluatorQualification: undefined })],
  [
    "evaluator",
    manifest({ judge: undefined, evaluator: { kind: "records", records: "contract.json" } }),
  ],
  ["held-out", manifest({ heldOutProbes: ["P-001"] })],
  ["candidate-placement", { "policy/a.candidate.json": "{}" }],
  ["live-on-pr", ci("twin-run", "pr")],
  ["deterministic-off-pr", ci("replay", "merge")],
  ["enforcement", ci("check", "pr", { enforcement: "warn" })],
  ["tiers", ci("check", "pr"), manifest({ tiers: ["release"] })],
  ["applicability", ci("twin-run", "release")],
];

const COMPILE_DEFECTS: Row[] = [
  ["oracle-missing-channel", check(null)],
  ["unreachable-check-evidence", check(equals(read("nowhere", "stdout"), 0))],
  ["unreachable-check-evidence", check(equals(read("malformed", "stdout/typo"), 0))],
  ["unreachable-check-evidence", check(equals(read("malformed", "stderr/status"), 0))],
  ["unreachable-check-evidence", check(equals(read("malformed", "response-body"), 0))],
  ["unreachable-check-evidence", contract({ [`${OPERATION}.volatilePointers`]: ["/*"] })],
  ["unresolved-artifact-reference", check(equals(read("malformed", "artifact/log"), 0))],
  ["malformed-operator-expression", check({ op: "existence", operands: [{ literal: 1 }] })],
  ["malformed-operator-expression", check(equals({ pointer: "@/id" }, 1))],
  [
    "malformed-operator-expression",
    check({ op: "less-than", operands: [status, { literal: "5" }] }),
  ],
  [
    "malformed-operator-expression",
    check({ op: "shape", operands: [status], descriptor: { requiredKeys: ["a"] } }),
  ],
  ...["^($", "word", "^a|b$", "^a\\$", "^(a)\\1$", "^(?<=a)b$"].map(
    (pattern): Row => ["malformed-operator-expression", regex(pattern)],
  ),
  [
    "quantifier-over-non-collection",
    contract({ [`${OPERATION}.responseDescriptor.types`]: { status: "string" } }),
    check({ op: "for-all", collection: status, predicate: equals({ pointer: "@/" }, 1) }),
  ],
  [
    "unresolved-reference-set",
    check({ op: "set-membership", operands: [status, { referenceSet: "constructor" }] }),
  ],
  [
    "undeclared-mandatory-input",
    contract({ "interactionPlan.0.inputBinding.option": { fast: { literal: true } } }),
  ],
  ["undeclared-mandatory-input", contract({ [`${OPERATION}.sensitivityWitness`]: null })],
  [
    "direction-check-misaligned",
    contract({ "oracles.1.direction": { polarity: "expects-violation" } }),
  ],
  [
    "nested-temporal-clause",
    contract({ "interactionPlan.0.after": "malformed", "interactionPlan.1.after": "at-limit" }),
  ],
  [
    "binding-cycle",
    contract({
      "interactionPlan.0.inputBinding.stdin.total": {
        captured: "/interactions/at-limit/exit-code",
      },
    }),
  ],
  ["unresolved-step-reference", contract({ "interactionPlan.0.after": "nowhere" })],
  ["unlisted-oracle", contract({ "behaviors.1.oracles": [] })],
  ["unresolved-oracle-reference", contract({ "behaviors.1.oracles.1": "O-009" })],
  ["rubric-unanchored", contract({ "rubrics.0.criteria.0.passLevel": 7 })],
  [
    "rubric-evidence-unreachable",
    contract({ "rubrics.0.criteria.0.evidence": "/interactions/nowhere/stdout" }),
  ],
  ["waiver-incomplete", contract({ waivers: [{ id: "W-001", rule: "whole-body" }] })],
];

describe.each([
  ["a fault of the folder", FOLDER_FAULTS, false],
  ["a compile defect", COMPILE_DEFECTS, true],
])("%s", (_, rows, compiles) => {
  test.for(rows)("%#: %s", async ([rule, ...edits]) => {
    const problems = await problemsIn(exampleWith(...edits));
    expect(new Set(problems.map((problem) => problem.rule))).toEqual(new Set([rule]));
    expect(isCompileFailure(new InputError(problems))).toBe(compiles);
  });
});

test.for([
  [regex("^(?:a|b)[|$\\]]\\|(?=c)(?<name>c)$")],
  [canFail, predicate({ op: "all", operands: [noFee, equals(read("observed", "exit-code"), 0)] })],
  [{ "discovery/a.candidate.json": "{}" }],
])("%#: a near miss is no finding", async (edits) => {
  expect(await rulesBrokenBy(...edits)).toEqual([]);
});

test("one pass lists the faults of every file, each with its place and the valid form", async () => {
  const folder = exampleWith(
    manifest({ trials: 1, "workspace.provison": [] }),
    check(equals(read("malformed", "stdout/stats"), 0)),
    mutation({ targetArtifact: undefined }),
  );
  expect((await problemsIn(folder)).map(formatProblem)).toEqual([
    "evaluation.json: [schema] workspace: has no key provison; the keys are kind, provision",
    "mutations/M-001.mutation.json: [schema] targetArtifact: is required (a string)",
    "evaluation.json: [trials] trials: must be at least the policy's minimumTrialCount, 3",
    'contract.json: [unreachable-check-evidence] oracles[1].check: /interactions/malformed/stdout/stats can never be read: "stats" is not among the keys of responseDescriptor (status, fee, message)',
  ]);
});

test("an evaluator must be tracked once its evaluation is", async () => {
  const folder = exampleWith(COMMAND_EVALUATOR);
  const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, stdio: "pipe" });
  git("init");
  expect(await problemsIn(folder)).toEqual([]);
  git("add", "evaluation.json", "evaluator/mapping.json");
  expect(await problemsIn(folder)).toMatchObject([{ file: "evaluator/grade" }]);
});
