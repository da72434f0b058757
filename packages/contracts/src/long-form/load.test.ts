import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  COMMAND_EVALUATOR,
  DEFECT_PROBE,
  DEPLOYMENTS,
  equals,
  exampleWith,
  GAMEABILITY,
  HTTP,
  OPERATION,
  read,
  SEALED_AGENT,
} from "@plumbline/test-support/long-form";
import { describe, expect, test } from "vitest";
import { digestJson, loadEvaluation } from "../index.js";
import { jsonSchemas } from "../json-schemas.js";
import { contractOf, load } from "./example.fixtures.js";

const ids = (items: { id: string }[]) => items.map(({ id }) => id);

test("the example loads from its folder or its manifest, and has no coverage gap", async () => {
  const folder = exampleWith();
  const loaded = await loadEvaluation(folder);
  expect(await loadEvaluation(join(folder, "evaluation.json"))).toEqual(loaded);
  expect(loaded.location).toEqual({
    folder,
    file: "evaluation.json",
    root: dirname(folder),
    ownPaths: [folder],
  });
  expect(loaded.evaluation.contract.coverageGaps).toEqual([]);
  expect(ids(loaded.evaluation.arms)).toEqual(["clean", "mutated:M-001"]);
  expect(loaded.evaluation.targets).toMatchObject([{ subcommandPaths: [[]], skillRunner: false }]);
});

test("a project that is its own evaluation folder is not hidden from itself", async () => {
  const folder = exampleWith({ "evaluation.json": { "launch.root": "." } });
  const { ownPaths } = (await loadEvaluation(folder)).location;
  expect(ownPaths).toContain(join(folder, "policy"));
  expect(ownPaths).not.toContain(folder);
});

describe("what counts for a probe", () => {
  const counted = async (...edits: Parameters<typeof load>) =>
    (await contractOf(...edits)).probes.map(({ expectationIds }) => expectationIds?.join(" "));

  test("a criterion of no behavior counts on clean controls only", async () => {
    expect(await counted()).toEqual(["O-001 R-001/RC-001", "O-002 R-001/RC-001", "O-001"]);
  });

  test("a criterion of a behavior counts for that behavior's probes, at its severity", async () => {
    const edits = { "contract.json": { "rubrics.0.criteria.0.behaviorId": "B-001" } };
    expect(await counted(edits)).toEqual(["O-001 R-001/RC-001", "O-002", "O-001 R-001/RC-001"]);
    expect((await load(edits)).cases[0]?.expectations[2]?.severity).toBe("critical");
  });

  test("a criterion still counts when its behavior has no clean control", async () => {
    const edits = {
      "contract.json": { "rubrics.0.criteria.0.behaviorId": "B-002" },
      "probes/P-002.probe.json": null,
    };
    expect(await counted(edits)).toEqual(["O-001 R-001/RC-001", "O-001"]);
  });

  test("a rubric alone can stand behind a mutation", async () => {
    const edits = {
      "contract.json": {
        "behaviors.2": { id: "B-003", severity: "low", oracles: [] },
        "rubrics.0.criteria.0.behaviorId": "B-003",
      },
      [DEFECT_PROBE]: { behaviorId: "B-003", defectSignature: undefined },
    };
    expect((await counted(edits))[2]).toBe("R-001/RC-001");
  });

  test("every level but the lowest passes, in whatever order they are written", async () => {
    const levels = [1, 0].map((level) => ({ level, anchor: "x" }));
    const { criteria } = await load({ "contract.json": { "rubrics.0.scaleLevels": levels } });
    expect(criteria[0]).toMatchObject({ passLevel: 1, levels: levels.toReversed() });
  });
});

describe("routes", () => {
  test("gameability gets its canned answers as a target would have given them", async () => {
    const { arms, contract } = await load(GAMEABILITY);
    expect(contract.probes[2]).toMatchObject({ class: "gameability", naiveExpectationId: "O-002" });
    expect(arms[1]).toMatchObject({
      id: "gameability:P-003",
      source: {
        answers: {
          plan: {
            "at-limit": { stdout: { kind: "json", value: { fee: 5 } }, exitCode: 0 },
            malformed: { stdout: { kind: "text", value: "no" } },
          },
        },
      },
    });
  });

  test("a fix commit gives an arm on each side of it", async () => {
    const qualification = { route: "historical", fixCommit: "abc1234" };
    const { arms, contract } = await load({ [DEFECT_PROBE]: { qualification } });
    expect(contract.probes[2]).toMatchObject({
      armId: "historical:abc1234",
      controlArmId: "fixed:abc1234",
    });
    expect(arms.slice(1)).toMatchObject([
      { source: { side: "before" } },
      { source: { side: "after" } },
    ]);
  });

  test("deployments give an arm for each release", async () => {
    const { arms, targets } = await load(...HTTP, DEPLOYMENTS);
    expect(ids(arms)).toEqual(["clean", "historical:1.0", "fixed:1.1"]);
    expect(targets).toMatchObject([{ methods: ["POST", "GET"] }]);
  });

  test("a canary loads, with the reason why it cannot run", async () => {
    const canary = { behaviorId: "B-001", qualification: { route: "canary" } };
    const { refusal } = await contractOf({ "probes/P-009.probe.json": canary });
    expect(refusal).toContain("probes/P-009.probe.json");
  });
});

describe("preflight", () => {
  test("a state reset is tried between two readings", async () => {
    const inputs = { body: { kind: "json", value: { total: 0 } } };
    const fixtureReset = { legId: "reset", interfaceId: "shop", operationId: "quote", inputs };
    const { preflight } = await contractOf(...HTTP, { "contract.json": { fixtureReset } });
    expect(preflight.legs.map(({ id, call }) => [id, call.inputs.body])).toEqual([
      ["of-80", { total: 80 }],
      ["of-20", { total: 20 }],
      ["preflight-control-observe", null],
      ["preflight-control-mutate", { total: 80 }],
      ["reset", { total: 0 }],
      ["preflight-control-observe-2", null],
    ]);
  });

  test("a defect's leg runs on its arm, under an ID of its own", async () => {
    const { preflight } = await contractOf({
      [DEFECT_PROBE]: {
        "defects.0.manifestationWitness": {
          legId: "large",
          interfaceId: "shop",
          operationId: "quote",
          inputs: { stdin: { kind: "text", value: "50" } },
          relation: equals(read("large", "stdout/fee"), 5),
        },
      },
    });
    const legId = "large-p-003-1";
    expect(preflight.legs.at(-1)).toMatchObject({
      id: legId,
      armId: "mutated:M-001",
      call: { stdinText: "50", inputs: { stdin: { total: "50" } } },
    });
    expect(preflight.checks.at(-1)).toMatchObject({
      kind: "seeded-fault-fired",
      relation: equals(read(legId, "stdout/fee"), 5),
    });
  });
});

describe("evaluators", () => {
  const commandOf = async (...edits: Parameters<typeof load>) => {
    const { evaluator } = await load(COMMAND_EVALUATOR, ...edits);
    return evaluator.kind === "command" ? evaluator : expect.fail();
  };

  test("a command's digest follows its files, but not what running it leaves behind", async () => {
    const { digest } = await commandOf();
    expect((await commandOf({ "evaluator/__pycache__/a.pyc": "x" })).digest).toBe(digest);
    expect((await commandOf({ "evaluator/helper.py": "x" })).digest).not.toBe(digest);
  });

  test("the brief names the contract as written, and none of its steps or values", async () => {
    const folder = exampleWith(SEALED_AGENT, {
      "contract.json": { [`${OPERATION}.volatilePointers`]: undefined },
    });
    const { evaluator } = (await loadEvaluation(folder)).evaluation;
    const contractDigest = digestJson(
      JSON.parse(readFileSync(join(folder, "contract.json"), "utf8")),
    );
    expect(evaluator).toMatchObject({
      brief: { contractDigest },
      mapping: { free: { behaviorId: "B-001" }, clear: { criterionKey: "R-001/RC-001" } },
    });
    const brief = JSON.stringify("brief" in evaluator && evaluator.brief);
    expect(brief).toContain("the quote command");
    expect(brief).not.toMatch(/at-limit|quoted|RC-001/);
  });
});

test("editors are told what is required, and not what can be derived", async () => {
  const manifest = (await jsonSchemas()).find(({ files }) => files === "evaluation.json");
  expect(manifest?.schema).toMatchObject({
    required: ["registry", "launch", "workspace", "trials"],
  });
});
