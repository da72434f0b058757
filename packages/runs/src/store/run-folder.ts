import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { digestBytes, digestJson, type Evaluation, type JsonObject } from "@plumbline/contracts";
import { checkShape, InputError, readBytes, readJson, writeAtomic, writeJson } from "@plumbline/io";
import type { z } from "zod";
import {
  altered,
  digestFile,
  type FormatReader,
  type RunRules,
  requireDigest,
} from "../format/format.js";
import { CURRENT_FORMAT } from "../format/reader.js";
import { snapshotOf } from "../format/snapshot.js";
import type { StoredScore } from "../format/stored-score.js";
import { VERSION_1 } from "../version-1/reader.js";
import { makeIgnoredFolder } from "./git-ignore.js";
import { Manifest, RUN_FORMAT, type Selection, totalSpending } from "./manifest.js";

export const RunFile = {
  manifest: "run.json",
  evaluation: "evaluation.snapshot.json",
  cases: "cases.snapshot.jsonl",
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
  RunFile.cases,
  RunFile.calibration,
  RunFile.judges,
  RunFile.preflight,
  RunFile.qualification,
  RunFile.trials,
  RunFile.mutation,
];

export type NewRun = Selection &
  Pick<
    Manifest,
    "invocationId" | "command" | "provenance" | "target" | "variants" | "heldOutDigest"
  > & {
    evaluator: JsonObject;
  };

export function runsFolder(evaluationFolder: string): string {
  return join(evaluationFolder, "runs");
}

/** UTC to the millisecond, so that names sort by time. */
export function newInvocationId(): string {
  return `${new Date().toISOString().replace(/[-:.]/g, "")}-${randomBytes(4).toString("hex")}`;
}

/** The files of one run. */
export class RunFolder {
  #evaluation: Promise<Evaluation> | undefined;

  private constructor(
    readonly directory: string,
    public manifest: Manifest,
  ) {}

  static async create(
    evaluationFolder: string,
    evaluation: Evaluation,
    run: NewRun,
  ): Promise<RunFolder> {
    const runs = runsFolder(evaluationFolder);
    const { text, caseLines } = snapshotOf(evaluation);
    const evaluationDigest = digestBytes(text);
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
    await writeAtomic(folder.path(RunFile.evaluation), text);
    await writeAtomic(folder.path(RunFile.cases), caseLines);
    await folder.update({});
    return folder;
  }

  /** A new run with these files of this one. No command finds it before its first `update`. */
  async fork(evaluationFolder: string, names: readonly string[]): Promise<RunFolder> {
    const invocationId = newInvocationId();
    const fork = new RunFolder(join(runsFolder(evaluationFolder), invocationId), {
      ...this.manifest,
      invocationId,
      startedAt: new Date().toISOString(),
    });
    await makeIgnoredFolder(fork.directory);
    for (const name of names.filter((one) => existsSync(this.path(one))))
      await writeAtomic(fork.path(name), await readBytes(this.path(name)));
    return fork;
  }

  static async open(directory: string): Promise<RunFolder> {
    const file = join(directory, RunFile.manifest);
    const written = await readJson(file, Manifest.pick({ format: true }).loose());
    // Of another format or a later version, that is the one fault worth naming.
    checkShape(written, Manifest.pick({ version: true }), { file });
    return new RunFolder(directory, checkShape(written, Manifest, { file }));
  }

  /** The only place that asks which version a run has. */
  get reader(): FormatReader {
    return this.manifest.version === 1 ? VERSION_1 : CURRENT_FORMAT;
  }

  get rules(): RunRules {
    return this.reader.rules;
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

  /** The evaluation as the run saw it. */
  readEvaluation(): Promise<Evaluation> {
    this.#evaluation ??= this.#readEvaluation();
    return this.#evaluation;
  }

  async #readEvaluation(): Promise<Evaluation> {
    const files = { evaluation: this.path(RunFile.evaluation), cases: this.path(RunFile.cases) };
    await requireDigest(files.evaluation, this.manifest.evaluationDigest);
    return this.reader.evaluation(JSON.parse(await readFile(files.evaluation, "utf8")), files);
  }

  readStoredScore(): Promise<StoredScore | undefined> {
    return this.read(RunFile.score, this.reader.score);
  }

  async digestEvidence(): Promise<Record<string, string>> {
    const present = EVIDENCE_FILES.filter((name) => existsSync(this.path(name)));
    const digests = present.map(async (name) => [name, await digestFile(this.path(name))]);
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
