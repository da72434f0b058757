import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import {
  type Case,
  digestJson,
  type Evaluation,
  type EvaluatorConfiguration,
  IsolationManifest,
  type RecordSetName,
  SealedRunRecord,
  type TrialRecord,
  transcriptOf,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { InputError, type Problem, readJson } from "@plumbline/io";
import type { z } from "zod";
import { criteriaOf } from "../criteria.js";
import { unsealJudgment } from "./convert.js";
import { casesById, digestMutation } from "./harness-run.js";
import { MANIFEST_FILE, type RecordsFolder } from "./layout.js";
import { type RecordSet, trustFaults, ungrantedPaths } from "./trust.js";

/** Reads a harness's files, and keeps every fault so that all are reported in one pass. */
export class RecordsReader {
  readonly problems: Problem[] = [];
  readonly #evaluation: Evaluation;
  readonly #folder: RecordsFolder;
  readonly #briefDigest: string;
  readonly #cases: Map<string | undefined, Case>;

  constructor(evaluation: Evaluation, folder: RecordsFolder) {
    this.#evaluation = evaluation;
    this.#folder = folder;
    this.#briefDigest = digestJson(folder.brief);
    this.#cases = casesById(evaluation);
  }

  /** Reads a file of the records folder, or of one probe's folder in it. */
  async read<T>(schema: z.ZodType<T>, file: string, probeId?: string): Promise<T | undefined> {
    const inside = probeId === undefined ? [] : [probeId];
    const name = `${this.#folder.name(...inside)}/${file}`;
    try {
      return await readJson(join(this.#folder.path(...inside), file), schema, { name });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.push(...error.problems.map((problem) => ({ rule: "records", ...problem })));
      return undefined;
    }
  }

  async recordsOf(
    probe: RecordSetName,
    configuration: EvaluatorConfiguration | undefined,
  ): Promise<TrialRecord[]> {
    const { contractDigest, path } = this.#folder;
    const manifest = existsSync(path(probe.id, MANIFEST_FILE))
      ? await this.read(IsolationManifest, MANIFEST_FILE, probe.id)
      : undefined;
    const set: RecordSet = { probeId: probe.id, contractDigest, manifest, records: [] };
    for (const name of await this.#recordNames(probe)) {
      const record = await this.read(SealedRunRecord, name, probe.id);
      if (!record) continue;
      set.records.push(record);
      const file = `${this.#folder.name(probe.id)}/${name}`;
      for (const [place, message] of this.#mismatches(record, set, probe, configuration)) {
        this.problems.push({ file, rule: "records", place, message });
      }
    }
    this.#reportMissingTrials(set);
    return set.records.flatMap((record) => this.#toTrialRecord(record, set, probe) ?? []);
  }

  /** A harness that leaves out its crashes would pass. A contract has its policy for too few trials. */
  #reportMissingTrials({ probeId, records }: RecordSet): void {
    const { trials, contract } = this.#evaluation;
    if (contract) return;
    for (const [theCase, own] of groupBy(records, ({ caseId }) => this.#cases.get(caseId))) {
      const { size } = new Set(own.map(({ trialIndex }) => trialIndex));
      if (!theCase || size >= trials) continue;
      const message = `has ${size} of the ${trials} trials of ${theCase.id}; seal every trial, failed calls too, or lower \`trials\``;
      this.problems.push({ file: this.#folder.name(probeId), rule: "records", message });
    }
  }

  async #recordNames({ id }: RecordSetName): Promise<string[]> {
    const names = (await readdir(this.#folder.path(id)).catch(() => []))
      .filter((name) => name.endsWith(".json") && name !== MANIFEST_FILE && !name.startsWith("."))
      .sort();
    if (names.length === 0) {
      const message = `must be a folder with one sealed record (*.json) for each trial of ${id}`;
      this.problems.push({ file: this.#folder.name(id), rule: "records", message });
    }
    return names;
  }

  *#mismatches(
    record: SealedRunRecord,
    { records: [first = record], contractDigest }: RecordSet,
    { armId }: RecordSetName,
    configuration: EvaluatorConfiguration | undefined,
  ): Generator<[place: string, message: string]> {
    // A brief's wording differs between tools, so another tool's brief of this contract will do.
    const isOfThisContract =
      record.sealedBriefDigest === this.#briefDigest || record.contractDigest === contractDigest;
    const expectedBrief = configuration?.sealedBriefDigest ?? record.sealedBriefDigest;
    if (!isOfThisContract || record.sealedBriefDigest !== expectedBrief) {
      const message = `must be ${this.#briefDigest}, here and in the configuration; run the harness again`;
      yield ["sealedBriefDigest", message];
    }
    const digest = configuration && digestJson(configuration);
    if (digest && record.evaluatorConfigurationDigest !== digest) {
      yield ["evaluatorConfigurationDigest", `must be ${digest}, the digest of the configuration`];
    }
    if (record.runId !== first.runId) {
      yield [
        "runId",
        `must be ${first.runId}, as in the first record; remove records of other runs`,
      ];
    }
    // A revision can be named in more than one way.
    const arm = (label: string): string => label.replace(/^historical:.*/, "historical");
    if (arm(record.conditionArm) !== arm(armId)) yield ["conditionArm", `must be ${armId}`];
    const planted = digestMutation(this.#evaluation, armId);
    if ((record.mutationDigest ?? planted) !== planted)
      yield [
        "mutationDigest",
        "is that of another change than the defect now makes; run the harness again",
      ];
    if (!this.#cases.has(record.caseId)) yield ["caseId", "must be the ID of one of the cases"];
  }

  #toTrialRecord(
    record: SealedRunRecord,
    set: RecordSet,
    probe: RecordSetName,
  ): TrialRecord | undefined {
    const theCase = this.#cases.get(record.caseId);
    if (!theCase) return undefined;
    return {
      importedFor: probe.id,
      armId: probe.armId,
      caseId: theCase.id,
      index: record.trialIndex,
      transcript: transcriptOf(record.observations),
      judgment: unsealJudgment(record, criteriaOf(this.#evaluation, theCase)),
      production: record.mode === "production",
      faults: trustFaults(record, set, theCase),
      ungrantedPaths: set.manifest && ungrantedPaths(set.manifest),
    };
  }
}
