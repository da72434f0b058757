import { InputError, readBytes } from "@plumbline/io";
import type { z } from "zod";
import { digestBytes } from "../digest.js";
import { fault } from "../faults.js";
import type { Folder } from "../folder.js";
import { FILES } from "../layout.js";
import { isJsonObject, type Json } from "../model/index.js";
import { Contract } from "./schemas/contract.js";
import { Manifest } from "./schemas/manifest.js";
import { Conditions, ScoringPolicy } from "./schemas/policy.js";
import {
  MutationFile,
  ProbeFile,
  type WrittenMutation,
  type WrittenProbe,
} from "./schemas/probe.js";

/** The files that every evaluation may have. One that cannot be read is left out. */
export type Written = {
  manifest: Manifest | undefined;
  contract: Contract | undefined;
  /** The contract before any default is filled in, which is what its digest covers. */
  contractJson: unknown;
  policy: ScoringPolicy | undefined;
  conditions: Conditions | undefined;
  probes: Numbered<WrittenProbe>;
  mutations: Numbered<WrittenMutation>;
};

/** `ids` has one entry for each file, and `items` for each that could be read. */
type Numbered<T> = { ids: string[]; items: T[] };

const RUNTIME_OWNED = {
  probe:
    /^(?:schemaVersion|parentDigest|revisionCount|systemId|(?:implementation|artifact|commit)Digest)$/,
  defect: /^oracleEvidence$/,
  qualification:
    /Evidence$|^(?:rollbackVerified|oracleStableAcrossRevisions|mutationSource|mutationOperator|targetArtifact|expectedObservableFailure)$/,
};

export async function readWritten(folder: Folder): Promise<Written> {
  const manifestJson = await folder.readJson(FILES.manifest);
  refuseOtherVersion(manifestJson);
  const manifest = folder.parse(FILES.manifest, manifestJson, Manifest);
  const contractJson = await folder.readJson(FILES.contract);
  return {
    manifest,
    contractJson,
    contract: folder.parse(FILES.contract, contractJson, Contract, "engine-schema"),
    policy: await folder.readIfPresent(FILES.policy, ScoringPolicy, "engine-schema"),
    conditions: await folder.readIfPresent(FILES.conditions, Conditions),
    probes: await readNumbered(folder, "probe", ProbeFile),
    mutations: await readNumbered(folder, "mutation", MutationFile),
  };
}

/** The statement of requirements is optional, but a digest that is given must be its digest. */
export async function checkRequirements(folder: Folder, written: Written): Promise<void> {
  const claimed = written.manifest?.requirements?.digest;
  const stats = await folder.stat(FILES.requirements);
  if (!stats?.isFile()) {
    if (!stats && !claimed) return;
    const message = "must be a regular file, or be dropped along with `requirements`";
    return folder.report(FILES.requirements, [fault("requirements", "", message)]);
  }
  const digest = digestBytes(await readBytes(folder.resolve(FILES.requirements)));
  const message = `must be the digest of ${FILES.requirements}, ${digest}`;
  if ((claimed ?? digest) !== digest) {
    folder.report(FILES.manifest, [fault("requirements", "requirements.digest", message)]);
  }
  if ((written.contract?.sourceSpecDigest ?? digest) !== digest) {
    folder.report(FILES.contract, [fault("requirements", "sourceSpecDigest", message)]);
  }
}

/** Under another version every other finding would be noise. */
function refuseOtherVersion(manifest: unknown): void {
  const version = isJsonObject(manifest) ? (manifest.schemaVersion ?? 2) : 2;
  if (version === 2) return;
  const hint = version === 1 ? "; to upgrade, also key operationPhases by interface" : "";
  const message = `must be 2, not ${JSON.stringify(version)}${hint}`;
  const file = FILES.manifest;
  throw new InputError({ file, rule: "schema-version", place: "schemaVersion", message });
}

async function readNumbered<T extends { probeId?: string; mutationId?: string }>(
  folder: Folder,
  noun: "probe" | "mutation",
  schema: z.ZodType<T>,
): Promise<Numbered<T & { id: string; file: string }>> {
  const prefix = noun === "probe" ? "P" : "M";
  const pattern = new RegExp(`^${noun}s/(${prefix}-\\d{3,})\\.${noun}\\.json$`);
  const found: Numbered<T & { id: string; file: string }> = { ids: [], items: [] };
  for (const { file } of await folder.list(`${noun}s`, isSystemLitter)) {
    const id = pattern.exec(file)?.[1];
    if (!id) {
      const message = `must be named like ${noun}s/${prefix}-001.${noun}.json, or be moved away`;
      folder.report(file, [fault("file-name", "", message)]);
      continue;
    }
    const json = await folder.readJson(file);
    if (noun === "probe") dropRuntimeOwned(folder, file, json);
    const item = folder.parse(file, json, schema);
    if ((item?.[`${noun}Id`] ?? id) !== id) {
      folder.report(file, [
        fault("file-name", `${noun}Id`, `must be ${id}, as in the file's name`),
      ]);
    }
    found.ids.push(id);
    if (item) found.items.push({ ...item, id, file });
  }
  return found;
}

function isSystemLitter(file: string): boolean {
  return /\/(?:\.DS_Store|Thumbs\.db)$/.test(file);
}

function dropRuntimeOwned(folder: Folder, file: string, probe: unknown): void {
  if (!isJsonObject(probe)) return;
  const drop = (from: Json | undefined, owned: RegExp, place: string): void => {
    if (!isJsonObject(from)) return;
    for (const key of Object.keys(from).filter((name) => owned.test(name))) {
      folder.report(file, [
        fault("runtime-owned-field", place + key, "comes from a run; remove it"),
      ]);
      delete from[key];
    }
  };
  drop(probe, RUNTIME_OWNED.probe, "");
  drop(probe.qualification, RUNTIME_OWNED.qualification, "qualification.");
  for (const [index, defect] of [probe.defects].flat().entries()) {
    drop(defect, RUNTIME_OWNED.defect, `defects[${index}].`);
  }
}
