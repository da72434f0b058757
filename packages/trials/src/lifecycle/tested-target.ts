import { scrypt } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { createRedactor, credentialsIn, isCredential } from "@plumbline/io";
import { type RunFolder, type TestedTarget, UsageError } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import type { Models } from "./models.js";

/** What decides the target's answers, beside its files. Call it once the arms are prepared. */
export async function describeTarget(
  { evaluation, variables: given }: Testbed,
  models: Models,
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
    models: models.underTest(),
    variables: Object.fromEntries(await Promise.all(variables)),
    servedModels: [],
  };
}

/**
 * Records each model that answers as the target, before its answer is. Only an answer shows that a
 * resumed run has met another model behind the same name, so it is refused then.
 */
export function watchServedModels(folder: RunFolder, models: Models): void {
  const { invocationId, target } = folder.manifest;
  if (!target) return;
  const earlier = target.servedModels;
  let recording = Promise.resolve();
  models.onTargetAnswer(async (served) => {
    const known = folder.manifest.target?.servedModels ?? [];
    const servedModels = [...new Set([...known, ...served])];
    if (!isDeepStrictEqual(servedModels, known)) {
      // A service that has already answered as several models chooses among them by design.
      if (earlier.length === 1) {
        throw new UsageError(
          `run ${invocationId} cannot be resumed: it tested ${earlier[0]}, and the service now answers as ${servedModels.at(-1)}. Start a new run`,
        );
      }
      recording = folder.update({ target: { ...target, servedModels } });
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
