import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createObservation, ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { sealRecords } from "@plumbline/evaluators";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { runEvaluation } from "./run-evaluation.js";

/** It looks generated, so it is hidden. It is no credential, so an answer may hold it. */
const CODE = "Xk29fLq8Zp3vRt7Wm4Yb6Nc1Hd5Gs0Ja";

const PROJECT = {
  target: { command: "node shop.js" },
  confinement: false,
  cases: [{ id: "one", input: "Any offers?" }],
  expect: [{ contains: "thanks" }],
  evaluator: { kind: "records", records: "records" },
};

/** Seals the answers of a harness that judged nothing itself. */
async function sealed(settings, answers) {
  const write = (changes) =>
    writeFiles(folder, { "evaluation.yaml": { ...PROJECT, ...settings, ...changes } });
  const folder = tempFolder({ ".env": `PROMO=${CODE}\n`, "shop.js": "// polite" });
  write({});
  const call = { observationId: "trial-1-call", interfaceId: "target", operationId: "call" };
  await sealRecords(await loadEvaluation(folder), {
    evaluator: { evaluatorIdentity: "harness", modelSnapshot: "none" },
    withheld: ForbiddenInput.options,
    trials: answers.map(({ output, ...trial }) => ({
      probeId: "clean",
      index: 1,
      observations: [createObservation({ ...call, exitCode: 0, output })],
      judgment: {},
      ...trial,
    })),
  });
  const run = async (options) =>
    runEvaluation(await loadEvaluation(folder), { env: { PATH: process.env.PATH }, ...options });
  return { write, run };
}

const imported = async (check, output) => (await sealed({ expect: [check] }, [{ output }])).run();

test.each([
  [{ not: { contains: CODE } }, "FAIL"],
  [{ contains: CODE }, "PASS"],
])("a check that a harness leaves out reads the real text: %j", async (check, verdict) => {
  const { score } = await imported(check, `Use ${CODE}.`);
  expect(score.verdict).toBe(verdict);
});

test("a quotation that is cut short keeps no part of a secret", async () => {
  const run = await imported({ contains: "thanks" }, `${"a ".repeat(240)}${CODE}`);
  expect(run.score.verdict).toBe("FAIL");
  expect(readFileSync(join(run.directory, "trials.jsonl"), "utf8")).not.toContain(CODE.slice(0, 8));
});

test("a harness that leaves out a trial or a case does not pass", async () => {
  const twice = await sealed({ trials: 2 }, [{ output: "thanks" }]);
  await expect(twice.run()).rejects.toThrow("has 1 of the 2 trials of one");
  const cases = [...PROJECT.cases, { id: "two", input: "Hello" }];
  const both = await sealed({ cases }, [{ caseId: "one", output: "thanks" }]);
  expect((await both.run()).score.verdict).toBe("Invalid");
});

test("a defect that was edited after sealing is not taken as caught", async () => {
  const defect = { id: "rude", file: "shop.js", find: "polite", replace: "rude" };
  const { write, run } = await sealed({ defects: [defect] }, [
    { output: "thanks" },
    { probeId: "rude", output: "go away" },
  ]);
  expect((await run()).score.verdict).toBe("PASS");
  write({ defects: [{ ...defect, replace: "slow" }] });
  await expect(run()).rejects.toThrow("another change than the defect now makes");
});

test("records cannot be scored in part", async () => {
  const { run } = await sealed({}, [{ output: "thanks" }]);
  await expect(run({ caseIds: ["one"] })).rejects.toThrow("scored whole");
});
