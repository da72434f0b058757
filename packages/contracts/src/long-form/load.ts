import { realpath } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError, isWithin } from "@plumbline/io";
import { digestJson } from "../digest.js";
import { loadEvaluator } from "../evaluator/load.js";
import { fault } from "../faults.js";
import { Folder } from "../folder.js";
import { FILES, OWN_NAMES } from "../layout.js";
import type { CannedAnswer, LoadedEvaluation, Location, Partition } from "../model/index.js";
import { storedPaths } from "../own-files/stored-paths.js";
import { assemble } from "./assemble.js";
import { sealBrief } from "./brief.js";
import { checkFiles, checkViews } from "./check.js";
import { digestHeldOut } from "./held-out-digest.js";
import { withholdProbeFaults } from "./held-out-faults.js";
import { loadKeyMapping } from "./key-mapping.js";
import { loadLabels } from "./labels.js";
import { loadLazyAnswers } from "./lazy-answers.js";
import { loadViews } from "./partitions.js";
import { readWritten, type Written } from "./read.js";
import { withRecordedModel } from "./recorded-model.js";
import { heldOutCoverageWarnings } from "./rules/probe-coverage.js";
import type { Contract } from "./schemas/contract.js";
import type { Manifest } from "./schemas/manifest.js";

export async function loadLongForm(
  path: string,
  partition: Partition,
  labelsOptional = false,
): Promise<LoadedEvaluation> {
  const folder = new Folder(path);
  const written = await readWritten(folder);
  await checkFiles(folder, written, partition);
  const { manifest, contract } = written;
  const location = manifest && (await locate(folder, manifest));
  const built =
    manifest &&
    contract &&
    (await build(folder, { ...written, manifest, contract }, partition, labelsOptional));
  if (!location || !built || folder.problems.length > 0) {
    throw new InputError(await withholdProbeFaults(folder, written));
  }
  return { ...built, location };
}

async function build(
  folder: Folder,
  written: Written & { manifest: Manifest; contract: Contract },
  partition: Partition,
  labelsOptional: boolean,
): Promise<Omit<LoadedEvaluation, "location">> {
  const { manifest, contract } = written;
  const views = await loadViews(folder, manifest, contract, partition);
  checkViews(folder, written, manifest, views);
  const run = views[partition] ?? contract;
  const probes = written.probes.items.filter(
    ({ id }) =>
      partition === "both" || manifest.heldOutProbes.includes(id) === (partition === "held-out"),
  );
  if (partition === "held-out" && manifest.heldOutProbes.length === 0) {
    const message = "is empty, so the held-out partition has nothing to run";
    folder.report(FILES.manifest, [fault("held-out", "heldOutProbes", message)]);
  }
  const lazyAnswers: Record<string, Record<string, CannedAnswer>> = {};
  for (const { id } of probes.filter((probe) => probe.qualification.route === "gameability")) {
    lazyAnswers[id] = await loadLazyAnswers(folder, id, manifest, views);
  }
  const labels = await loadLabels(folder, views, labelsOptional);
  const contractDigest = digestJson(run === contract ? written.contractJson : run);
  const evaluator = await loadEvaluator(folder, manifest.evaluator, {
    declaredIn: FILES.manifest,
    judge: manifest.judge ?? {},
    qualification: manifest.evaluatorQualification,
    mapping: await loadKeyMapping(folder, manifest, views, run),
    brief: sealBrief(run, contractDigest),
    maxToolCalls: run.budgets.maxToolCalls,
    contractDigest,
    labelsDigest: labels?.digest,
  });
  const evaluation = assemble(
    {
      id: manifest.evaluationId ?? basename(folder.path),
      policy: written.policy,
      mutations: written.mutations.items,
      manifest,
      partition,
      views,
      run,
      probes,
      lazyAnswers,
      labels,
      evaluator: withRecordedModel(evaluator, written.conditions),
    },
    folder,
  );
  const { heldOutProbes } = manifest;
  const hasHeldOut = probes.some(({ id }) => heldOutProbes.includes(id));
  const heldOutView = hasHeldOut && folder.problems.length === 0 && views["held-out"];
  const warnings = heldOutCoverageWarnings(manifest, contract, written.probes.items);
  return {
    evaluation,
    warnings: [...warnings].map((warning) => ({ file: FILES.manifest, ...warning })),
    ...(heldOutView && {
      heldOutDigest: await digestHeldOut(folder.path, heldOutProbes, written, heldOutView),
    }),
  };
}

async function locate(folder: Folder, { launch }: Manifest): Promise<Location | undefined> {
  const root = await realpath(resolve(folder.path, launch.root)).catch(() => undefined);
  if (!root) {
    const message = `${launch.root} does not exist, seen from this folder`;
    return void folder.report(FILES.manifest, [fault("missing-file", "launch.root", message)]);
  }
  // Hiding the whole folder would hide a project that lies inside it.
  const holdsRoot = isWithin(folder.path, root);
  const ownPaths = holdsRoot
    ? [...OWN_NAMES.map((name) => folder.resolve(name)), ...storedPaths(folder.path)]
    : [folder.path];
  return { folder: folder.path, file: FILES.manifest, root, ownPaths };
}
