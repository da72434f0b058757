import { scrypt } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { furtherVariants } from "@plumbline/contracts";
import { createRedactor, credentialsIn, isCredential } from "@plumbline/io";
import {
  type RunFolder,
  type TestedTarget,
  type TestedTargets,
  testedAs,
  UsageError,
  withTested,
} from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import type { Models } from "./models.js";
import type { RunResources } from "./resources.js";

/** What decides each variant's answers. Call it once the arms are prepared. */
export async function describeTargets(
  { models, redacted, testbedOf }: RunResources,
  env: NodeJS.ProcessEnv,
): Promise<TestedTargets> {
  const describe = async (variantId?: string): Promise<TestedTargets> => {
    const testbed = testbedOf(variantId);
    const target = await describeTarget(testbed, models.underTest(variantId), env);
    return { provenance: testbed.provenance, target };
  };
  const others = await Promise.all(
    furtherVariants(redacted).map(async ({ id }) => [id, await describe(id)]),
  );
  return {
    ...(await describe()),
    ...(others.length > 0 && { variants: Object.fromEntries(others) }),
  };
}

async function describeTarget(
  { evaluation, variables: given }: Testbed,
  models: TestedTarget["models"],
  env: NodeJS.ProcessEnv,
): Promise<TestedTarget> {
  const ofModels = evaluation.targets.flatMap((target) =>
    "model" in target ? (target.model.environmentKeys ?? []) : [],
  );
  const names = [...new Set([...Object.keys(given), ...ofModels])].sort();
  const variables = names.flatMap((name) => {
    const value = given[name] ?? env[name];
    return value === undefined ? [] : digestSetting(name, value).then((digest) => [name, digest]);
  });
  return {
    models,
    variables: Object.fromEntries(await Promise.all(variables)),
    servedModels: [],
  };
}

/**
 * Records each model that answers as the target, before its answer is. Only an answer shows that a
 * resumed run has met another model behind the same name, so it is refused then.
 */
export function watchServedModels(folder: RunFolder, models: Models): void {
  const atStart = folder.manifest;
  const { invocationId } = atStart;
  let recording = Promise.resolve();
  models.onTargetAnswer(async (served, variantId) => {
    const { provenance, target } = testedAs(folder.manifest, variantId);
    if (!target) return;
    const earlier = testedAs(atStart, variantId).target?.servedModels ?? [];
    const known = target.servedModels;
    const servedModels = [...new Set([...known, ...served])];
    if (!isDeepStrictEqual(servedModels, known)) {
      // A service that has already answered as several models chooses among them by design.
      if (earlier.length === 1) {
        throw new UsageError(
          `run ${invocationId} cannot be resumed: it tested ${earlier[0]}, and the service now answers as ${servedModels.at(-1)}. Start a new run`,
        );
      }
      const tested = { provenance, target: { ...target, servedModels } };
      recording = folder.update(withTested(folder.manifest, variantId, tested));
    }
    await recording;
  });
}

/**
 * Credentials are left out, since a rotated key is no other target and must leave no trace. What
 * remains is hashed slowly and cut short, in case it is a secret that nothing marks as one.
 */
function digestSetting(name: string, value: string): Promise<string> {
  const isNamedAsCredential = isCredential(name, "long-enough-to-count");
  const setting = isNamedAsCredential
    ? String(value === "")
    : createRedactor(credentialsIn(name, value))
        .text(value)
        .replace(/(:\/\/[^/:@\s]*):[^/@\s]*@/g, "$1@");
  return new Promise((resolve, reject) =>
    scrypt(setting, name, 4, { N: 4096 }, (error, digest) =>
      error ? reject(error) : resolve(digest.toString("hex")),
    ),
  );
}
