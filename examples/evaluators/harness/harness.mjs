// A harness of your own: it calls and grades the system itself, then seals what it found.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createObservation, ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { calibrationInputs, sealRecords } from "@plumbline/evaluators";

const folder = process.argv[2] ?? fileURLToPath(new URL(".", import.meta.url));
const loaded = await loadEvaluation(folder);
const { arms, cases, probes } = loaded.evaluation;

/** The one scorer, for trials and for calibration. It sees an answer and its reference, no more. */
function levelOf({ output, reference }) {
  return Number(output === `priority: ${reference}`);
}

function callSystem({ mutation }, ticket) {
  const scratch = mkdtempSync(join(tmpdir(), "triage-"));
  const rules = readFileSync(join(folder, "rules.txt"), "utf8");
  const copy = join(scratch, "rules.txt");
  writeFileSync(copy, mutation ? rules.replace(mutation.find, () => mutation.replace) : rules);
  const args = [join(folder, "triage.mjs"), copy];
  const output = execFileSync(process.execPath, args, { input: ticket, encoding: "utf8" });
  rmSync(scratch, { recursive: true });
  return output.trim();
}

function runTrial(probe, { id: caseId, input, reference, steps: [step] }) {
  const output = callSystem(arms.find(({ id }) => id === probe.armId).source, input);
  const observationId = `trial-1-${step.id}`;
  const { interfaceId, operationId } = step;
  const observation = { observationId, interfaceId, operationId, exitCode: 0, output };
  const judgment = {
    // Every case expects that the call succeeds, and execFileSync throws where it does not.
    dispositions: [
      { expectationId: "succeeds", disposition: "held", observationIds: [observationId] },
    ],
    findings: [],
    grades: {
      "right-priority": { status: "graded", level: levelOf({ output, reference }), note: output },
    },
  };
  return {
    probeId: probe.id,
    caseId,
    index: 1,
    observations: [createObservation(observation)],
    judgment,
  };
}

const { items } = await calibrationInputs(loaded);
await sealRecords(loaded, {
  evaluator: { evaluatorIdentity: "triage-harness", modelSnapshot: "none" },
  withheld: ForbiddenInput.options,
  trials: probes.flatMap((probe) => cases.map((theCase) => runTrial(probe, theCase))),
  calibration: items.map((item) => ({ ...item, answer: levelOf(item.scorerInput) })),
});
