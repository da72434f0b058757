import { type Evaluation, profileOf } from "@plumbline/contracts";
import type { Evaluator } from "@plumbline/evaluators";
import { type Outcome, QualificationReport, RunFile } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { qualifyAgent } from "./qualify-agent.js";

/** Gives the outcome that stops the run, or nothing. Once passed, it is not repeated. */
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
