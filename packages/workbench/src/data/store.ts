import { hash } from "node:crypto";
import { basename } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import { isLocked } from "@plumbline/io";
import {
  findWholeRun,
  hasDrawnLabels,
  isScorable,
  type LatestRates,
  type Run,
  RunFolder,
  ratesUnder,
  readBaseline,
  readRun,
  scoreRecords,
  statusAt,
  UsageError,
  withoutHeldOut,
} from "@plumbline/runs";
import { LRUCache } from "lru-cache";
import { faultsOf } from "../frame/problems.js";
import { BASELINE, Catalog, type Damaged, type Entry, stampOf } from "./catalog.js";
import { type Figures, figuresOf, figuresSoFar } from "./figures.js";
import { Later, type LaterCalibration, laterCalibrations } from "./later.js";
import { OpenRun } from "./open-run.js";

/** Counted in trials, so that memory holds nine small runs, or two large ones and a calibration. */
const ROOM = { all: 270_000, least: 30_000, most: 120_000 };
/** The characters of its cases that a run may keep for searching, for each trial that it counts as. */
const TEXT_A_TRIAL = 1000;

/** `lacksLabels`: more labels would repair them all. */
type Faults = { all: string[]; lacksLabels: boolean };

/** Reads runs, and keeps what it has read until their files change. It writes nothing. */
export class RunStore {
  readonly catalog: Catalog;
  readonly #open = new LRUCache<string, Promise<OpenRun>>({ maxSize: ROOM.all });
  readonly #figures = new LRUCache<string, Promise<Figures | Damaged>>({ max: 5000 });
  readonly #rates = new WeakMap<Run, WeakMap<Run, LatestRates | undefined>>();
  readonly #progress = restful(async (directory) => figuresSoFar(await statusAt(directory)));
  readonly #faults = restful(faultsAt);

  constructor(
    private readonly evaluation: string,
    private readonly signal: AbortSignal,
  ) {
    this.catalog = new Catalog(evaluation);
  }

  /**
   * A run of any command, such as `findCalibration` or `findOutputsFolder` names. It has what is
   * held out. Rejects, naming the faults, where the list would call it damaged.
   */
  async read({ directory, manifest }: Pick<RunFolder, "directory" | "manifest">): Promise<Run> {
    const id = basename(directory);
    const entry = await this.catalog.find(id, manifest.command);
    const run = entry?.manifest ? await this.open(entry) : entry;
    if (run instanceof OpenRun) return run.whole;
    throw new UsageError(`run ${id} cannot be read: ${run?.faults.join("; ") ?? "it is gone"}`);
  }

  /** The latest whole run's rates under a calibration, as `calibrate` prints them. */
  async latestRates(calibration: RunFolder): Promise<LatestRates | undefined> {
    const calibrated = await this.read(calibration);
    const folder = hasDrawnLabels(calibrated) && (await findWholeRun(this.evaluation));
    return folder ? this.#ratesUnder(await this.read(folder), calibrated) : undefined;
  }

  #ratesUnder(run: Run, calibrated: Run): LatestRates | undefined {
    const known = this.#rates.get(run) ?? new WeakMap<Run, LatestRates | undefined>();
    this.#rates.set(run, known);
    if (!known.has(calibrated)) known.set(calibrated, ratesUnder(run, withoutHeldOut(calibrated)));
    return known.get(calibrated);
  }

  async open(entry: Entry): Promise<OpenRun | Damaged> {
    try {
      return await this.#opened(entry);
    } catch (error) {
      return this.catalog.damaged(entry.id, error);
    }
  }

  /** What a list shows of a run. With `keep`, the run stays in memory for its own screens. */
  async figures(entry: Entry, { keep = false } = {}): Promise<Figures | Damaged> {
    const damaged = (error: unknown): Damaged => this.catalog.damaged(entry.id, error);
    const read = async (stamp: string): Promise<Figures> =>
      keep || this.#open.has(stamp)
        ? (await this.#opened(entry)).figures
        : figuresOf(await this.#read(entry));
    try {
      const stamp = stampOf(entry);
      if (isRunning(entry)) return await this.#progress(entry.directory);
      return await memoize((key: string) => read(key).catch(damaged), this.#figures)(stamp);
    } catch (error) {
      return damaged(error);
    }
  }

  /** The runs and the calibrations, the newest first. */
  history(): Promise<(Entry | Damaged)[]> {
    return this.catalog.runs("run", "calibrate");
  }

  async laterCalibrations(
    entry: Entry,
    history?: readonly (Entry | Damaged)[],
  ): Promise<LaterCalibration[]> {
    return laterCalibrations(entry, history ?? (await this.history()), (one) => this.figures(one));
  }

  /** `open`, with `since` brought up to date. */
  async openWithLater(
    entry: Entry,
    history?: readonly (Entry | Damaged)[],
  ): Promise<OpenRun | Damaged> {
    const run = await this.open(entry);
    if (!(run instanceof OpenRun) || !run.whole.score || !run.whole.judges) return run;
    const found = await this.laterCalibrations(entry, history);
    const key = keyOf(found);
    if (key === run.since.key) return run;
    const calibrations = new Map<string, Run>();
    for (const { key, by } of found) calibrations.set(key, await this.read(by));
    run.since = { key, later: found[0] && new Later(run.whole, calibrations, found[0].by.id) };
    return run;
  }

  /** Changes when a run's pages would say something else. */
  async versionOf(entry: Entry | Damaged): Promise<string> {
    if (!entry.manifest) return "damaged";
    try {
      const stamp = stampOf(entry);
      return hash("sha1", stamp + keyOf(await this.laterCalibrations(entry))).slice(0, 12);
    } catch {
      return "damaged";
    }
  }

  /** Why the evaluation does not load as it now stands, if so. */
  faults(): Promise<Faults> {
    return this.#faults(this.evaluation);
  }

  #opened(entry: Entry): Promise<OpenRun> {
    const stamp = stampOf(entry);
    const kept = this.#open.get(stamp);
    if (kept) return kept;
    const size = Math.min(ROOM.most, Math.max(ROOM.least, entry.manifest.plannedTrials));
    const room = { characters: size * TEXT_A_TRIAL, signal: this.signal };
    const opened = this.#read(entry).then((run) => new OpenRun(entry.id, stamp, run, room));
    // A failure is kept too, or a page that waits for a damaged run would wait for ever.
    this.#open.set(stamp, opened, { size });
    return opened;
  }

  /** Scored as `compare` scores it: from its trials, as of when it was last scored. */
  async #read({ id, directory }: Entry): Promise<Run> {
    const baseline = id === BASELINE && (await readBaseline(this.evaluation));
    if (baseline) return baseline;
    const run = await readRun(await RunFolder.open(directory));
    return isScorable(run) ? { ...run, score: scoreRecords(run) } : run;
  }
}

function keyOf(found: readonly LaterCalibration[]): string {
  return found.map(({ subject, evidence, passed }) => [subject, evidence, passed]).join();
}

async function faultsAt(path: string): Promise<Faults> {
  const load = (labelsOptional: boolean): Promise<string[]> =>
    loadEvaluation(path, { labelsOptional }).then(() => [], faultsOf);
  const all = await load(false);
  return { all, lacksLabels: all.length > 0 && (await load(true)).length === 0 };
}

export function isRunning({ manifest, directory }: Entry): boolean {
  return !manifest.outcome && isLocked(directory);
}

/** Keeps a result for ten times as long as it took, so that polling leaves the cores to a run. */
function restful<T extends object>(read: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const recent = new LRUCache<string, T>({ max: 100 });
  return async (key) => {
    const kept = recent.get(key);
    if (kept) return kept;
    const started = Date.now();
    const value = await read(key);
    recent.set(key, value, { ttl: 1 + 10 * (Date.now() - started) });
    return value;
  };
}
