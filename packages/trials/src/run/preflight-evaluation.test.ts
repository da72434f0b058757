import { exitCodeOfRun, withoutHeldOut } from "@plumbline/runs";
import {
  COMMAND_EVALUATOR,
  DEFECT_PROBE,
  equals,
  GAMEABILITY,
  OPERATION,
  read,
  WITHOUT_RUBRIC,
} from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { HELD_OUT_PLAN, NO_DEFECT, program, SPLIT, shop } from "./shop.fixtures.js";

const oracle = (check) => ({ "contract.json": { "oracles.0.check": check } });
const BLIND = oracle(equals(read("at-limit", "stdout/status"), "quoted"));
const WRONG = oracle(equals(read("at-limit", "stdout/fee"), 7));
const OWN_RUBRIC = { "contract.json": { "rubrics.0.criteria.0.behaviorId": "B-001" } };
const trials = (count) => ({ "evaluation.json": { trials: count } });

function outline(run) {
  const checks = (run.preflight?.checks ?? []).filter(({ outcome }) => outcome !== "satisfied");
  return [exitCodeOfRun(run), ...checks.map((one) => `${one.probeId} ${one.kind} ${one.outcome}`)];
}

test.for([
  ["a sound folder", [], [0]],
  ["a blind oracle", [BLIND], [11, "P-003 defect-caught failed"]],
  [
    "a blind oracle, whatever the evaluator and the floor",
    [BLIND, COMMAND_EVALUATOR, { "evaluation.json": { strengthFloor: { defect: 0 } } }],
    [11, "P-003 defect-caught failed"],
  ],
  ["a blind oracle beside a rubric", [BLIND, OWN_RUBRIC], [0, "P-003 defect-caught exempt"]],
  ["a lazy answer that games nothing", [GAMEABILITY], [11, "P-003 defect-caught failed"]],
  ["an oracle that the target fails", [WRONG, NO_DEFECT], [11, "P-001 clean-target-passes failed"]],
  [
    "a known defect",
    [
      WRONG,
      NO_DEFECT,
      {
        "probes/P-001.probe.json": {
          "qualification.noKnownDefectStatement": "Known defect at this revision: the fee.",
        },
      },
    ],
    [0, "P-001 clean-target-passes exempt"],
  ],
  [
    "a blind oracle that the mutated target fails once, by chance",
    [
      program('[ "$total" = 50 ] && [ "$call" = 2 ] && fee=9'),
      oracle({ op: "less-than", operands: [read("at-limit", "stdout/fee"), { literal: 9 }] }),
    ],
    [11, "P-003 defect-caught failed"],
  ],
  [
    "a defect that hides in its first trial",
    [trials(3), program('[ "$total" = 50 ] && [ "$call" = 4 ] && fee=0')],
    [0],
  ],
  [
    "a target that fails one trial of three",
    [trials(3), NO_DEFECT, program('[ "$total" = 50 ] && [ "$call" = 2 ] && fee=9')],
    [11, "P-001 clean-target-passes failed"],
  ],
])("preflight on %s", async ([, edits, expected]) => {
  expect(outline(await shop(...edits).preflight())).toEqual(expected);
});

test("a trial that cannot run gives no verdict on an oracle", async () => {
  const run = await shop(program('[ "$total$fee" = 505 ] && kill -9 $$')).preflight();
  expect(outline(run)).toEqual([12]);
});

test("nor does a void trial, which is Invalid", async () => {
  const endless = {
    op: "regex",
    pattern: "^(a+)+$",
    operands: [read("at-limit", "stdout/status")],
  };
  const answer = `[ "$total" = 50 ] && echo '{"status":"${"a".repeat(60)}!","fee":0}' && exit`;
  const run = await shop(NO_DEFECT, oracle(endless), program(answer)).preflight();
  expect(outline(run)).toEqual([3, "P-001 trials-scored failed", "P-002 trials-scored failed"]);
});

test("an answer that a rubric could not read is not kept for a later run to grade", async () => {
  const edits = {
    "evaluation.json": { "registry.0.artifacts": { note: "note.txt" } },
    "contract.json": {
      [`${OPERATION}.artifacts`]: ["note"],
      "rubrics.0.criteria.0.evidence": "/interactions/at-limit/artifact/note",
    },
  };
  const run = await shop(NO_DEFECT, edits, program("printf '\\377\\0\\1' > note.txt")).preflight();
  expect([outline(run), run.results]).toEqual([[12], []]);
});

test("a defect that only a rubric judges gets no trial", async () => {
  const run = await shop(OWN_RUBRIC, {
    "contract.json": { "behaviors.0.oracles": [], "behaviors.1.oracles": ["O-001", "O-002"] },
    [DEFECT_PROBE]: { defectSignature: undefined },
  }).preflight();
  expect(outline(run)).toEqual([0, "P-003 defect-caught exempt"]);
  expect(run.results.map(({ armId }) => armId)).toEqual(["clean"]);
});

test.for(["both", "held-out"])("a held-out oracle is not quoted: %s", async (partition) => {
  const wrong = { [HELD_OUT_PLAN]: { "oracles.0.check.operands.1.literal": 4217 } };
  const run = await shop(WITHOUT_RUBRIC, SPLIT, wrong).preflight({ partition });
  expect(outline(run)).toContain(
    `${partition === "both" ? "P-001" : "P-003"} clean-target-passes failed`,
  );
  expect(JSON.stringify(withoutHeldOut(run).preflight)).not.toMatch(/4217|secret|O-101/);
});

test("a witness reads a channel that its call sent empty as {}", async () => {
  const relation = {
    op: "all",
    operands: ["large", "small"].map((leg) => equals(read(leg, "call-inputs/option"), {})),
  };
  const edits = { [`${OPERATION}.sensitivityWitness.relation`]: relation };
  expect(outline(await shop(NO_DEFECT, { "contract.json": edits }).preflight())).toEqual([0]);
});
