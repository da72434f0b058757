import type { Problem } from "@plumbline/io";
import { Folder } from "../folder.js";
import { evaluationName, locateEvaluation } from "../locate.js";
import type { LoadedEvaluation } from "../model/index.js";
import { findingsFileName } from "../own-files/findings-paths.js";
import { CitedFiles } from "./cited-files.js";
import { measurementFaults, sharedRunFaults } from "./measurement-rules.js";
import { breach, findingFaults, idFaults } from "./rules.js";
import { type TargetFinding, TargetFindingsFile } from "./schema.js";
import type { FindingSubjects } from "./subjects.js";

export type ReadFindings = {
  file: string;
  /** Left out where there is no file, or it cannot be read. */
  findings?: TargetFinding[];
  problems: Problem[];
};

/** Reads an evaluation's findings file, and applies every rule that needs no run. */
export async function readTargetFindings(
  { evaluation, location }: LoadedEvaluation,
  subjects: FindingSubjects,
): Promise<ReadFindings> {
  const folder = new Folder(location.folder);
  const file = findingsFileName(evaluation.name);
  const written = await folder.readIfPresent(file, TargetFindingsFile);
  if (!written) return { file, problems: folder.problems };

  const { evaluationId, findings } = written;
  if (evaluationId !== evaluation.id)
    folder.report(file, [breach("evaluationId", `must be ${evaluation.id}, this evaluation's ID`)]);
  folder.report(file, idFaults(findings));
  const files = new CitedFiles(folder);
  for (const [index, finding] of findings.entries()) {
    const faults = [
      ...findingFaults(finding, subjects),
      ...measurementFaults(finding, subjects),
      ...(await files.faultsOf(finding)),
    ];
    folder.report(
      file,
      faults.map((one) => ({ ...one, place: `findings[${index}].${one.place}` })),
    );
  }
  folder.report(file, sharedRunFaults(findings, subjects));
  return { file, findings, problems: folder.problems };
}

/** All that can be said of the findings file of an evaluation that does not load. */
export async function findingsSchemaProblems(evaluationPath: string): Promise<Problem[]> {
  const place = await locateEvaluation(evaluationPath).catch(() => undefined);
  if (!place) return [];
  const folder = new Folder(place.folder);
  await folder.readIfPresent(findingsFileName(evaluationName(place.file)), TargetFindingsFile);
  return folder.problems;
}
