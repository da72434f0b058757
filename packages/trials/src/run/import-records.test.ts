import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createObservation, ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { sealRecords } from "@plumbline/evaluators";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { runEvaluation } from "./run-evaluation.js";

/** It looks generated, so it is hidden. It is no credential, so an answer may hold it. */
const CODE = "Xk29fLq8Zp3vRt7Wm4Yb6Nc1Hd5Gs0Ja";

/** Runs the record of a harness that judged nothing itself. */
async function imported(check, output) {
  const folder = tempFolder({
    ".env": `PROMO=${CODE}\n`,
    "shop.js": "",
    "evaluation.yaml": {
      target: { command: "node shop.js" },
      confinement: false,
      cases: [{ id: "one", input: "Any offers?", expect: [check] }],
      evaluator: { kind: "records", records: "records" },
    },
  });
  const loaded = await loadEvaluation(folder);
  const call = { observationId: "trial-1-call", interfaceId: "target", operationId: "call" };
  const observations = [createObservation({ ...call, exitCode: 0, output })];
  const judgment = { dispositions: [], findings: [], grades: {} };
  await sealRecords(loaded, {
    evaluator: { evaluatorIdentity: "harness", modelSnapshot: "none" },
    withheld: ForbiddenInput.options,
    trials: [{ probeId: "clean", index: 1, observations, judgment }],
  });
  return runEvaluation(loaded, { env: { PATH: process.env.PATH } });
}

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
