import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestBytes, digestJson, type Evaluation, type JsonObject } from "@plumbline/contracts";
import {
  checkShape,
  hashFile,
  InputError,
  readBytes,
  readJson,
  writeAtomic,
  writeJson,
} from "@plumbline/io";
import type { z } from "zod";
import { makeIgnoredFolder } from "./git-ignore.js";
import { Manifest, RUN_FORMAT, type Selection, totalSpending } from "./manifest.js";
import { evaluationFromVersion1 } from "./version-1-evaluation.js";

export const RunFile = {
  manifest: "run.json",
  evaluation: "evaluation.snapshot.json",
  calibration: "judge-calibration.json",
  judges: "judge-answers.json",
  preflight: "preflight-verdict.json",
  qualification: "evaluator-qualification.json",
  attempts: "attempts.jsonl",
  trials: "trials.jsonl",
  score: "score.json",
  mutation: "mutation.json",
} as const;

/** What a score rests on, and so what may not change once a run has finished. */
export const EVIDENCE_FILES: readonly string[] = [
  RunFile.evaluation,
  RunFile.calibration,
  RunFile.judges,
  RunFile.preflight,
  RunFile.qualification,
  RunFile.trials,
  RunFile.mutation,
];

export type NewRun = Selection &
  Pick<Manifest, "invocationId" | "command" | "provenance" | "target" | "heldOutDigest"> & {
    evaluator: JsonObject;
  };

export function runsFolder(evaluationFolder: string): string {
  return join(evaluationFolder, "runs");
}

/** UTC to the millisecond, so that names sort by time. */
export function newInvocationId(): string {
  return `${new Date().toISOString().replace(/[-:.]/g, "")}-${randomBytes(4).toString("hex")}`;
}

export function digestEvaluation(evaluation: Evaluation): string {
  return digestBytes(JSON.stringify(evaluation));
}

/** The files of one run. */
export class RunFolder {
  private constructor(
    readonly directory: string,
    public manifest: Manifest,
  ) {}

  static async create(
    evaluationFolder: string,
    evaluation: Evaluation,
    run: NewRun,
  ): Promise<RunFolder> {
    const folder = await RunFolder.draft(evaluationFolder, evaluation, run);
    await folder.update({});
    return folder;
  }

  /** Without a manifest, and so not found by any command, until its first `update`. */
  static async draft(
    evaluationFolder: string,
    evaluation: Evaluation,
    run: NewRun,
  ): Promise<RunFolder> {
    const runs = runsFolder(evaluationFolder);
    const snapshot = JSON.stringify(evaluation);
    const evaluationDigest = digestBytes(snapshot);
    const folder = new RunFolder(join(runs, run.invocationId), {
      ...RUN_FORMAT,
      ...run,
      evaluationName: evaluation.name,
      startedAt: new Date().toISOString(),
      durationMs: 0,
      stage: "calibration",
      evaluationDigest,
      scoringVersion: digestJson({ evaluationDigest, evaluator: run.evaluator }),
      refused: [],
      plannedTrials: 0,
      spending: totalSpending([]),
      servedModels: [],
      evidence: {},
    });
    await makeIgnoredFolder(folder.directory);
    await writeAtomic(folder.path(RunFile.evaluation), snapshot);
    return folder;
  }

  static async open(directory: string): Promise<RunFolder> {
    const file = join(directory, RunFile.manifest);
    const written = await readJson(file, Manifest.pick({ format: true }).loose());
    // Of another format or a later version, that is the one fault worth naming.
    checkShape(written, Manifest.pick({ version: true }), { file });
    return new RunFolder(directory, checkShape(written, Manifest, { file }));
  }

  path(name: string): string {
    return join(this.directory, name);
  }

  update(changes: Partial<Manifest>): Promise<void> {
    this.manifest = { ...this.manifest, ...changes };
    return this.write(RunFile.manifest, this.manifest);
  }

  write(name: string, value: unknown): Promise<void> {
    return writeJson(this.path(name), value);
  }

  async read<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    return existsSync(this.path(name)) ? readJson(this.path(name), schema) : undefined;
  }

  /** The evaluation as the run saw it. Its digest vouches for its shape. */
  async readEvaluation(): Promise<Evaluation> {
    const file = this.path(RunFile.evaluation);
    const bytes = await readBytes(file);
    if (digestBytes(bytes) !== this.manifest.evaluationDigest) throw new InputError(altered(file));
    const stored = JSON.parse(bytes.toString());
    return "defects" in stored ? stored : evaluationFromVersion1(stored);
  }

  async digestEvidence(): Promise<Record<string, string>> {
    const present = EVIDENCE_FILES.filter((name) => existsSync(this.path(name)));
    const digests = present.map(async (name) => [
      name,
      `sha256:${await hashFile(this.path(name))}`,
    ]);
    return Object.fromEntries(await Promise.all(digests));
  }

  async verifyEvidence(): Promise<void> {
    const found = await this.digestEvidence();
    const changed = Object.entries(this.manifest.evidence).filter(
      ([name, digest]) => found[name] !== digest,
    );
    if (changed.length > 0) throw new InputError(changed.map(([name]) => altered(this.path(name))));
  }
}

function altered(file: string): { file: string; rule: string; message: string } {
  return {
    file,
    rule: "evidence-digest",
    message: "is missing or differs from what the run wrote; restore it, or run again",
  };
}
