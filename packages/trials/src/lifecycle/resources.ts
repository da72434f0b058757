import type { Evaluation, LoadedEvaluation } from "@plumbline/contracts";
import { InputError } from "@plumbline/io";
import { publicBlocked, publicFaults } from "@plumbline/runs";
import { openTestbed, type Testbed } from "@plumbline/targets";
import { type Models, openModels } from "./models.js";
import type { RunOptions } from "./options.js";

/** What a run needs to reach the target and the models. */
export type RunResources = {
  models: Models;
  testbed: Testbed;
  /** The evaluation without secrets: what is stored, shown and given to a judge. */
  redacted: Evaluation;
};

/** Opens both, without a call to either, and leaves no process or workspace behind. */
export async function withResources<T>(
  loaded: LoadedEvaluation,
  options: RunOptions & { seed: string; runId?: string },
  use: (resources: RunResources) => Promise<T>,
): Promise<T> {
  const { seed, source, env = process.env, signal } = options;
  const { simulatedUser } = loaded.evaluation;
  const models = openModels(loaded.location.folder, options);
  const testbed = await openTestbed(loaded, {
    seed,
    source,
    env,
    signal,
    connect: models.connectTarget,
    simulatedUser: simulatedUser && models.connectUser(simulatedUser),
    waits: models.waits,
  });
  const prepare: Testbed["prepare"] = (arm) =>
    testbed.prepare(arm).catch((error: unknown) => {
      throw error instanceof InputError ? publicFaults(error, arm, loaded.evaluation) : error;
    });
  try {
    for (const message of testbed.notices) options.onEvent?.({ type: "notice", message });
    const redacted = testbed.redactor.json(loaded.evaluation);
    refuseSecretIds(loaded, redacted);
    return await use({ models, testbed: { ...testbed, prepare }, redacted });
  } finally {
    await Promise.all([models.close(), testbed.close()]);
    for (const message of publicBlocked(loaded.evaluation, testbed.blockedConnections()))
      options.onEvent?.({ type: "notice", message });
  }
}

/** An ID is stored and shown as it is, since everything finds its case by it. */
function refuseSecretIds({ evaluation, location }: LoadedEvaluation, redacted: Evaluation): void {
  const at = evaluation.cases.findIndex(({ id }, index) => id !== redacted.cases[index]?.id);
  if (at < 0) return;
  const message = `the ID of case ${at + 1} holds a secret; give it another`;
  throw new InputError([{ file: location.file, rule: "cases", message }]);
}
