import type { LoadedEvaluation } from "@plumbline/contracts";
import { newInvocationId, RunFolder } from "../store/run-folder.js";
import { type Run, readRun } from "../store/stored-run.js";
import { preflightGate } from "./gates.js";
import type { RunOptions } from "./options.js";
import { withRig } from "./rig.js";
import { everyProbeRefused, setAsideRefused } from "./scope.js";
import { sit } from "./sitting.js";

/** Shows that the target can be measured and that each defect applies. Needs no judge. */
export function preflightEvaluation(
  loaded: LoadedEvaluation,
  options: RunOptions = {},
): Promise<Run> {
  const { evaluation: whole, location } = loaded;
  const invocationId = newInvocationId();
  const { seed = invocationId, source } = options;
  return withRig(loaded, { ...options, seed }, async ({ models, testbed, redacted }) => {
    const folder = await RunFolder.create(location.folder, redacted, {
      invocationId,
      command: "preflight",
      seed,
      source,
      partition: whole.partition,
      evaluator: {},
      provenance: testbed.provenance,
    });
    await sit(folder, models, options, async (sitting) => {
      await folder.update({ stage: "preflight" });
      const evaluation = await setAsideRefused(whole, testbed.prepare, folder);
      const stopped =
        everyProbeRefused(evaluation) ?? (await preflightGate(evaluation, testbed, sitting));
      return stopped ?? { status: "finished" };
    });
    return readRun(folder);
  });
}
