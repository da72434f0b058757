import { existsSync } from "node:fs";
import { join } from "node:path";
import { INVOCATION_ID, type LoadedEvaluation } from "@plumbline/contracts";
import { InputError, readJson } from "@plumbline/io";
import {
  BaselineFolder,
  isScorable,
  Manifest,
  RUN_FORMAT,
  RunFile,
  RunFolder,
  readRun,
  runDirectories,
  runsFolder,
} from "@plumbline/runs";
import * as z from "zod";
import { RunEvidence } from "./run-evidence.js";

/** `unverified`: nothing can be told of the run. `refused`: it cannot serve as evidence. */
export type CitedRun =
  { status: "found"; evidence: RunEvidence } | { status: "unverified" | "refused"; reason: string };

/** What our `run.json` shares with the original tool's, and what tells the two apart. */
const Stamp = z.object({ invocationId: z.string(), format: z.string().optional() });

/** The runs of one evaluation, under `runs/` or as its baseline. Each is read at most once. */
export class CitedRuns {
  readonly #folder: string;
  readonly #baseline: BaselineFolder;
  readonly #opened = new Map<string, Promise<CitedRun>>();

  constructor(
    evaluationPath: string,
    private readonly loaded: LoadedEvaluation,
  ) {
    this.#folder = loaded.location.folder;
    this.#baseline = new BaselineFolder(evaluationPath);
  }

  open(id: string): Promise<CitedRun> {
    const cited = this.#opened.get(id) ?? this.#open(id).catch((error) => damaged(id, error));
    this.#opened.set(id, cited);
    return cited;
  }

  /** The ID of the newest run of `command` that `fits`, passing over damaged ones and the original tool's. */
  async newest(
    fits: (manifest: Manifest) => boolean,
    command: Manifest["command"] = "run",
  ): Promise<string | undefined> {
    for await (const manifest of this.#manifests()) {
      if (manifest.command === command && fits(manifest)) return manifest.invocationId;
    }
    return undefined;
  }

  /** The runs and preflights that called the target after run `id` and have ended, newest first. */
  async *since(id: string): AsyncIterable<RunEvidence> {
    for await (const { invocationId, outcome, outputsOf } of this.#manifests()) {
      if (invocationId <= id) return;
      const cited = outcome && !outputsOf ? await this.open(invocationId) : undefined;
      if (cited?.status === "found") yield cited.evidence;
    }
  }

  /** Whether there is a baseline or a scored run, be it ours or the original tool's. */
  async hasScore(): Promise<boolean> {
    return (
      (this.#baseline.original() ?? this.#baseline.locate()) !== undefined ||
      runDirectories(this.#folder).some((directory) => existsSync(join(directory, "scores"))) ||
      (await this.newest((manifest) => isScorable({ manifest }))) !== undefined
    );
  }

  async *#manifests(): AsyncIterable<Manifest> {
    for (const directory of runDirectories(this.#folder)) {
      const manifest = await manifestIn(directory, Manifest);
      if (manifest && manifest.evaluationName === this.loaded.evaluation.name) yield manifest;
    }
  }

  async #open(id: string): Promise<CitedRun> {
    const inRuns = INVOCATION_ID.test(id) ? [join(runsFolder(this.#folder), id)] : [];
    for (const directory of [...inRuns, this.#baseline.directory]) {
      const stamp = await manifestIn(directory, Stamp);
      if (stamp?.invocationId !== id) continue;
      if (stamp.format === RUN_FORMAT.format) return this.#read(directory);
      return unverified(id, "was made by the original tool, whose records Plumbline cannot read");
    }
    return unverified(id, "is neither under runs/ nor the baseline");
  }

  async #read(directory: string): Promise<CitedRun> {
    const folder = await RunFolder.open(directory);
    const { invocationId, command, evaluationName } = folder.manifest;
    const refused = (why: string): CitedRun => ({
      status: "refused",
      reason: `run ${invocationId} ${why}`,
    });
    if (command !== "run" && command !== "preflight")
      return refused(`was made by \`${command}\`; cite one made by \`run\``);
    const run = await readRun(folder);
    const { id, name } = this.loaded.evaluation;
    if (evaluationName !== name || run.evaluation.id !== id)
      return refused(`is of another evaluation, ${run.evaluation.id}`);
    return { status: "found", evidence: new RunEvidence(run) };
  }
}

function manifestIn<T>(directory: string, schema: z.ZodType<T>): Promise<T | undefined> {
  return readJson(join(directory, RunFile.manifest), schema).catch(() => undefined);
}

function unverified(id: string, why: string): CitedRun {
  return { status: "unverified", reason: `run ${id} ${why}` };
}

function damaged(id: string, error: unknown): CitedRun {
  if (!(error instanceof InputError)) throw error;
  return { status: "refused", reason: `run ${id} cannot be read: ${error.message.split("\n")[0]}` };
}
