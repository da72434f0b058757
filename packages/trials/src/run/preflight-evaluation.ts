import type { Evaluation, LoadedEvaluation } from "@plumbline/contracts";
import { PreflightVerdict } from "@plumbline/eval-quality";
import { countedTrials, type Outcome, type Run, RunFile, readRun, TrialLog } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import { type ActiveRun, withActiveRun } from "../lifecycle/active-run.js";
import type { RunOptions } from "../lifecycle/options.js";
import { preflightGate } from "./gates.js";
import { type OpenRun, withOpenRun } from "./open-run.js";
import { checksOnly, qualifyProbes, withoutRubricDefects } from "./qualify-probes.js";
import { outcomeOfTrials, runTrials } from "./run-trials.js";
import { everyProbeRefused, setAsideRefused } from "./scope.js";

/**
 * Shows that the target can be measured and that each defect applies. A contract's oracles must also
 * hold on the clean target and notice each defect. Needs no judge.
 */
export function preflightEvaluation(
  loaded: LoadedEvaluation,
  options: RunOptions = {},
): Promise<Run> {
  // A canary probe refuses only the trials of a run.
  const whole = { ...loaded.evaluation, refusal: undefined };
  const { seed, source, env, signal, onEvent } = options;
  const opening = { seed, source, env, signal, onEvent, judgedAs: checksOnly };
  return withOpenRun(
    { ...loaded, evaluation: whole },
    { ...opening, command: "preflight" },
    async (open) => {
      const { folder, models, testbed } = open;
      await withActiveRun(folder, models, options, async (active) => {
        await folder.update({ stage: "preflight" });
        const evaluation = await setAsideRefused(checksOnly(whole), testbed.prepare, folder);
        const stopped =
          everyProbeRefused(evaluation) ?? (await preflightGate(evaluation, testbed, active));
        if (stopped) return stopped;
        // The short form's trials are its whole table of cases, which is a run.
        return whole.form === "long"
          ? tryOracles(evaluation, open, active)
          : { status: "finished" };
      });
      return readRun(folder);
    },
  );
}

/** Runs the trials as `run` would, so that the two agree on a flaky target too. */
async function tryOracles(
  evaluation: Evaluation,
  open: OpenRun,
  active: ActiveRun,
): Promise<Outcome> {
  const { folder, testbed } = open;
  const log = await TrialLog.open(folder, open.redacted);
  const strict = { ...open, testbed: withWholeCases(testbed) };
  await runTrials(withoutRubricDefects(evaluation), strict, log, active).finally(() => log.close());
  await folder.update({ stage: "preflight" });
  const confirmed = await setAsideRefused(evaluation, testbed.confirm, folder);
  const outcome = everyProbeRefused(confirmed) ?? outcomeOfTrials(confirmed, log);
  if (outcome.status !== "finished") return outcome;

  const { checks = [] } = (await folder.read(RunFile.preflight, PreflightVerdict)) ?? {};
  const qualified = qualifyProbes(testbed.redactor.json(confirmed), countedTrials(confirmed, log));
  await folder.write(RunFile.preflight, { passed: true, checks: [...checks, ...qualified] });
  return outcome;
}

/** A later run may grade these answers, so one that only a rubric reads must be readable too. */
function withWholeCases(testbed: Testbed): Testbed {
  const cases = new Map(testbed.evaluation.cases.map((one) => [one.id, one]));
  return {
    ...testbed,
    withSession: (arm, trial, use) =>
      testbed.withSession(arm, trial, (session) =>
        use({ ...session, runCase: (one, as) => session.runCase(cases.get(one.id) ?? one, as) }),
      ),
  };
}
