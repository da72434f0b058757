import { existsSync } from "node:fs";
import { join } from "node:path";
import { evaluationName } from "@plumbline/contracts";
import {
  evaluationFolder,
  latestRunOf,
  RunFile,
  type RunFolder,
  runsFolder,
} from "@plumbline/runs";

/** The latest `run` or `calibrate` in which the judge graded the labels, however it ended. */
export function findCalibration(evaluation: string): Promise<RunFolder | undefined> {
  const folder = evaluationFolder(evaluation);
  return latestRunOf(
    { folder, name: evaluationName(evaluation) },
    { commands: ["run", "calibrate"] },
    ({ invocationId }) => existsSync(join(runsFolder(folder), invocationId, RunFile.judges)),
  );
}
