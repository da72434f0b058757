import {
  type Evaluation,
  furtherVariants,
  type LoadedEvaluation,
  loadedAsVariant,
  variantIdsOf,
} from "@plumbline/contracts";
import { InputError } from "@plumbline/io";
import { publicBlocked, publicFaults } from "@plumbline/runs";
import { openTestbed, type Testbed } from "@plumbline/targets";
import { type Models, openModels } from "./models.js";
import type { RunOptions } from "./options.js";

/** What a run needs to reach the target and the models. */
export type RunResources = {
  models: Models;
  /** The first variant's, where there are several. */
  testbed: Testbed;
  testbedOf(variantId?: string): Testbed;
  /** Of every variant. */
  blockedConnections(): string[];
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
  const user = simulatedUser && models.connectUser(simulatedUser);
  const testbeds = new Map<string | undefined, Testbed>();
  const notify = (messages: string[]): void => {
    for (const message of new Set(messages)) options.onEvent?.({ type: "notice", message });
  };
  const open = async (variantId?: string): Promise<Testbed> => {
    const testbed = await openTestbed(loadedAsVariant(loaded, variantId), {
      seed,
      source,
      env,
      signal,
      connect: (settings) => models.connectTarget(settings, variantId),
      simulatedUser: user,
      waits: models.waits,
    });
    const prepare: Testbed["prepare"] = (arm) =>
      testbed.prepare(arm).catch((error: unknown) => {
        throw error instanceof InputError ? publicFaults(error, arm, loaded.evaluation) : error;
      });
    const guarded = { ...testbed, prepare };
    testbeds.set(variantId, guarded);
    return guarded;
  };
  const blockedConnections = (): string[] =>
    [...testbeds.values()].flatMap((one) => one.blockedConnections());
  try {
    const testbed = await open();
    for (const { id } of furtherVariants(loaded.evaluation)) await open(id);
    notify([...testbeds.values()].flatMap(({ notices }) => notices));
    const redacted = testbed.redactor.json(loaded.evaluation);
    refuseSecretIds(loaded, redacted);
    const testbedOf = (variantId?: string): Testbed => testbeds.get(variantId) ?? testbed;
    return await use({ models, testbed, testbedOf, blockedConnections, redacted });
  } finally {
    await Promise.all([models, ...testbeds.values()].map((one) => one.close()));
    notify(publicBlocked(loaded.evaluation, blockedConnections()));
  }
}

/** Finds what would stop any variant, before a call is made. */
export async function prepareArms(
  { testbed, testbedOf }: RunResources,
  armId?: string,
): Promise<void> {
  for (const own of variantIdsOf(testbed.evaluation).map(testbedOf)) {
    const arms = own.evaluation.arms.filter(({ id }) => id === (armId ?? id));
    // Preparing a deployment calls it, and no target is called before the judge is calibrated.
    for (const arm of arms) if (arm.source.kind !== "deployment") await own.prepare(arm);
  }
}

/** An ID is stored and shown as it is, since everything finds its case by it. */
function refuseSecretIds({ evaluation, location }: LoadedEvaluation, redacted: Evaluation): void {
  const at = evaluation.cases.findIndex(({ id }, index) => id !== redacted.cases[index]?.id);
  if (at < 0) return;
  const message = `the ID of case ${at + 1} holds a secret; give it another`;
  throw new InputError([{ file: location.file, rule: "cases", message }]);
}
