import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  createObservation,
  digestJson,
  EvaluatorConfiguration,
  ForbiddenInput,
  type LoadedEvaluation,
  SealedRunRecord,
} from "@plumbline/contracts";
import { checkShape, writeJson } from "@plumbline/io";
import { calibrationStamp, scorerDigest } from "./calibration.js";
import { sealJudgment } from "./convert.js";
import { checkHarnessRun, digestMutation, type HarnessRun, SOURCE } from "./harness-run.js";
import {
  CONFIGURATION_FILE,
  JUDGMENTS_FILE,
  MANIFEST_FILE,
  type RecordsFolder,
  recordsFolder,
} from "./layout.js";

const NOTHING_WATCHED = {
  violation: null,
  allowedMounts: [],
  observedMounts: [],
  networkAllowlist: [],
  observedNetworkTargets: [],
  toolAllowlist: [],
  observedToolCalls: [],
};

const RECORD_FILE = /^record-(?:.+-)?\d+\.json$/;

/**
 * Writes a harness's trials into the evaluation's records folder, with every digest worked out.
 * They replace the earlier records of the same probes. A fault in `given` rejects with an
 * `InputError` that names its place, and nothing is written.
 */
export async function sealRecords(loaded: LoadedEvaluation, given: HarnessRun): Promise<void> {
  const { evaluation } = loaded;
  const folder = recordsFolder(loaded);
  const run = checkHarnessRun(evaluation, given);
  const sealedBriefDigest = digestJson(folder.brief);
  const configuration = checkShape(
    {
      schemaVersion: 1,
      ...run.evaluator,
      sealedBriefDigest,
      decodingParameters: {
        ...run.evaluator.decodingParameters,
        ...calibrationStamp(evaluation, folder),
      },
    },
    EvaluatorConfiguration,
    { file: SOURCE },
  );
  const binding = {
    runId: randomUUID(),
    contractDigest: folder.contractDigest,
    evaluatorConfigurationDigest: digestJson(configuration),
  };
  const accounting = ForbiddenInput.options.map((one) => [
    one,
    { withheld: run.withheld.includes(one) },
  ]);
  const manifest = {
    schemaVersion: 1,
    ...NOTHING_WATCHED,
    ...run.isolation,
    ...binding,
    forbiddenInputAccounting: Object.fromEntries(accounting),
  };

  // Every file is checked before any is written, so that a fault leaves earlier records whole.
  const files = new Map<string, object>([[folder.path(CONFIGURATION_FILE), configuration]]);
  for (const [position, trial] of run.trials.entries()) {
    const { probeId, caseId, index, observations, judgment } = trial;
    const record = {
      schemaVersion: 8,
      ...binding,
      sealedBriefDigest,
      mode: "contract-scoring",
      conditionArm: trial.armId,
      mutationDigest: digestMutation(evaluation, trial.armId),
      caseId,
      trialIndex: index,
      observations: observations.map((one, at) => createObservation({ sequence: at + 1, ...one })),
      ...sealJudgment(judgment, { probeId, case: trial.case, criteria: evaluation.criteria }),
    };
    const name = ["record", caseId ?? [], index].flat().join("-");
    const sealed = checkShape(record, SealedRunRecord, { file: `${SOURCE}, trials[${position}]` });
    files.set(folder.path(probeId, `${name}.json`), sealed);
    files.set(folder.path(probeId, MANIFEST_FILE), manifest);
  }
  if (run.calibration) {
    const scorerConfigurationDigest = scorerDigest(configuration);
    const judgments = { schemaVersion: 1, scorerConfigurationDigest, items: run.calibration };
    files.set(folder.path(JUDGMENTS_FILE), judgments);
  }
  for (const [path, content] of files) await writeJson(path, content);
  for (const probeId of new Set(run.trials.map((trial) => trial.probeId)))
    await removeEarlierRecords(folder, probeId, files);
}

/** Such as those of a case that is gone. A run would refuse them, as records of another run. */
async function removeEarlierRecords(
  folder: RecordsFolder,
  probeId: string,
  written: ReadonlyMap<string, unknown>,
): Promise<void> {
  for (const name of await readdir(folder.path(probeId))) {
    // A name on disk is escaped already.
    const path = join(folder.path(probeId), name);
    if (RECORD_FILE.test(name) && !written.has(path)) await rm(path);
  }
}
