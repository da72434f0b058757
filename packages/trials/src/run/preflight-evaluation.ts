import type { LoadedEvaluation } from "@plumbline/contracts";
import { type Run, readRun, TrialLog } from "@plumbline/runs";
import { withActiveRun } from "../lifecycle/active-run.js";
import type { RunOptions } from "../lifecycle/options.js";
import { checksOnly, tryOracles } from "../long-form/qualify-probes.js";
import { withOpenRun } from "./open-run.js";
import { outcomeOfTrials, runTrials } from "./run-trials.js";

/**
 * Shows that the target can be measured and that each defect applies. A contract's oracles must also
 * hold on the clean target and notice each defect. Needs no judge.
 */
export function preflightEvaluation(
  loaded: LoadedEvaluation,
  options: RunOptions = {},
): Promise<Run> {
  const { evaluation } = loaded;
  const { seed, source, env, signal, onEvent } = options;
  const opening = { seed, source, env, signal, onEvent, judgedAs: checksOnly };
  return withOpenRun(loaded, { ...opening, command: "preflight" }, async (open) => {
    const { folder, models, testbed } = open;
    await withActiveRun(folder, models, options, async (active) => {
      await folder.update({ stage: "preflight" });
      // Opening the run has prepared each arm. To try a whole table of cases as well would be a run.
      if (!evaluation.contract) return { status: "finished" };
      const log = await TrialLog.open(folder, open.redacted);
      return tryOracles(testbed, log, active, {
        run: (some, strict) => runTrials(some, { ...open, testbed: strict }, log, active),
        outcomeOf: (some) => outcomeOfTrials(some, log),
      }).finally(() => log.close());
    });
    return readRun(folder);
  });
}
