import type { Arm, Evaluation } from "@plumbline/contracts";
import { PreflightVerdict } from "@plumbline/eval-quality";
import { type Outcome, RunFile, type RunFolder, UsageError, withoutRefused } from "@plumbline/runs";
import type { Readiness, Testbed } from "@plumbline/targets";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { runLegs } from "./legs.js";

/** What any run does with an evaluation. */
export type CoreStages = {
  /** Gives an outcome only where a gate stops the run. */
  runTrials(evaluation: Evaluation): Promise<Outcome | undefined>;
  conclude(evaluation: Evaluation): Outcome | Promise<Outcome>;
};

const NO_PROBE_LEFT: Outcome = { status: "incomplete", message: "every probe was refused" };

export function checkBeforeState({ contract }: Evaluation): void {
  if (contract?.probes.some(({ knownDefect }) => knownDefect)) return;
  throw new UsageError(
    '--before-state needs a clean control whose statement starts "Known defect at this revision:"',
  );
}

/** Puts a contract's own stages around the trials: refusing probes, and the preflight. */
export async function withContractStages(
  whole: Evaluation,
  core: CoreStages,
  testbed: Testbed,
  active: ActiveRun,
): Promise<Outcome> {
  const evaluation = await refuseProbes(whole, testbed.prepare, active.folder);
  if (evaluation.arms.length === 0) return NO_PROBE_LEFT;
  const stopped =
    (await preflightGate(evaluation, testbed, active)) ?? (await core.runTrials(evaluation));
  if (stopped) return stopped;
  // A deployment that changed release meanwhile was not the one that its probe names.
  const confirmed = await refuseProbes(evaluation, testbed.confirm, active.folder);
  return confirmed.arms.length === 0 ? NO_PROBE_LEFT : core.conclude(confirmed);
}

/** Records as refused each probe whose arm or control `ask` refuses, and goes on without them. */
async function refuseProbes(
  evaluation: Evaluation,
  ask: (arm: Arm) => Promise<Readiness>,
  folder: RunFolder,
): Promise<Evaluation> {
  const { arms, defects } = withoutRefused(evaluation, folder.manifest);
  const reasons = new Map<string | undefined, string>();
  for (const arm of arms) {
    const readiness = await ask(arm);
    if (readiness.status === "refused") reasons.set(arm.id, readiness.reason);
  }
  const refused = defects.flatMap(({ id, armId, controlArmId }) => {
    const reason = reasons.get(armId) ?? reasons.get(controlArmId);
    return reason === undefined ? [] : [{ probeId: id, reason }];
  });
  if (refused.length > 0)
    await folder.update({ refused: [...folder.manifest.refused, ...refused] });
  return withoutRefused(evaluation, folder.manifest);
}

/** Gives the outcome that stops the run, or nothing. Once passed, it is not repeated. */
async function preflightGate(
  evaluation: Evaluation,
  testbed: Testbed,
  active: ActiveRun,
): Promise<Outcome | undefined> {
  const { folder } = active;
  const legs = evaluation.contract?.preflight.legs ?? [];
  if (legs.length === 0 || (await folder.read(RunFile.preflight, PreflightVerdict))?.passed) return;
  await active.begin("preflight", legs.length);
  const { verdict, observations } = await runLegs(evaluation, legs, testbed, active);
  await folder.write("preflight-observations.json", observations);
  await folder.write(RunFile.preflight, verdict);
  if (verdict.passed) return;
  return { status: "stopped", message: `the preflight failed; see ${RunFile.preflight}` };
}
