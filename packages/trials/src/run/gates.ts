import { type Evaluation, profileOf } from "@plumbline/contracts";
import { PreflightVerdict } from "@plumbline/eval-quality";
import type { Evaluator } from "@plumbline/evaluators";
import { type Outcome, QualificationReport, RunFile } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { runLegs } from "./legs.js";
import { qualifyAgent } from "./qualify-agent.js";

// Each gate gives the outcome that stops the run, or nothing. One already passed is not repeated.

export async function preflightGate(
  evaluation: Evaluation,
  testbed: Testbed,
  active: ActiveRun,
): Promise<Outcome | undefined> {
  const { folder } = active;
  const { length: legs } = evaluation.preflight.legs;
  if (legs === 0 || (await folder.read(RunFile.preflight, PreflightVerdict))?.passed) return;
  await active.begin("preflight", legs);
  const { verdict, observations } = await runLegs(evaluation, testbed, active);
  await folder.write("preflight-observations.json", observations);
  await folder.write(RunFile.preflight, verdict);
  if (verdict.passed) return;
  return { status: "stopped", message: `the preflight failed; see ${RunFile.preflight}` };
}

export async function qualificationGate(
  evaluation: Evaluation,
  evaluator: Evaluator,
  testbed: Testbed,
  active: ActiveRun,
): Promise<Outcome | undefined> {
  const { folder } = active;
  const { exploration } = profileOf(evaluation);
  if (!exploration) return;
  if ((await folder.read(RunFile.qualification, QualificationReport))?.passed) return;
  const report = await qualifyAgent(
    evaluation,
    exploration.qualification,
    { evaluator, testbed },
    active,
  );
  await folder.write(RunFile.qualification, report);
  if (report.passed) return;
  const message = `the evaluator's agreement fell below ${report.minimumAgreement}; see ${RunFile.qualification}`;
  return { status: "stopped", message };
}
