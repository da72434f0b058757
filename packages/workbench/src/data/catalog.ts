import { lstatSync } from "node:fs";
import { join, sep } from "node:path";
import { evaluationName, INVOCATION_ID } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import { InputError, isLocked, isWithin, namesIn, realPath, statOrNothing } from "@plumbline/io";
import {
  BaselineFolder,
  evaluationFolder,
  type Manifest,
  RunFile,
  RunFolder,
  runsFolder,
} from "@plumbline/runs";
import { LRUCache } from "lru-cache";
import { faultsOf } from "../frame/problems.js";

/** In place of a run's ID, names the copy that was accepted. */
export const BASELINE = "baseline";
/** A run writes its `run.json` last, after the snapshot of its cases. */
const STARTING_MS = 60_000;

/** A folder whose `run.json` could be read. */
export type Entry = { id: string; directory: string; manifest: Manifest };
export type Damaged = { id: string; manifest?: undefined; faults: string[] };

/** The one way from an ID to a folder, so that nothing but this evaluation's runs is read. */
export class Catalog {
  readonly #folder: string;
  readonly #manifests = new LRUCache<string, Promise<Manifest>>({ max: 10_000 });

  constructor(readonly evaluation: string) {
    this.#folder = evaluationFolder(evaluation);
  }

  /** The newest first. Whose a damaged folder is cannot be told, so it is listed. */
  async runs(...commands: Manifest["command"][]): Promise<(Entry | Damaged)[]> {
    const found: (Entry | Damaged | undefined)[] = [];
    for (const id of namesIn(runsFolder(this.#folder)).sort().reverse())
      if (id !== BASELINE) found.push(await this.find(id, ...commands));
    return found.filter((one) => one !== undefined);
  }

  /** Only what `run` and `merge` made, unless commands are named. */
  async find(id: string, ...commands: Manifest["command"][]): Promise<Entry | Damaged | undefined> {
    try {
      const directory = id === BASELINE ? this.#baselineFolder() : this.#runFolder(id);
      if (directory === undefined) return undefined;
      const read = async (): Promise<Manifest> => (await RunFolder.open(directory)).manifest;
      const manifest = await memoize(
        read,
        this.#manifests,
      )(stampOfFile(directory, RunFile.manifest));
      const isOwn = id === BASELINE || manifest.evaluationName === evaluationName(this.evaluation);
      const counts =
        commands.length > 0 ? commands.includes(manifest.command) : manifest.command === "run";
      return isOwn && counts ? { id, directory, manifest } : undefined;
    } catch (error) {
      return this.damaged(id, error);
    }
  }

  damaged(id: string, error: unknown): Damaged {
    // A syntax error quotes the file, which may be held out.
    const shown = (fault: string): string =>
      fault.replace(/(is not valid JSON):.*/s, "$1").replaceAll(this.#folder + sep, "");
    return { id, faults: faultsOf(error).map(shown) };
  }

  #runFolder(id: string): string | undefined {
    if (!INVOCATION_ID.test(id)) return undefined;
    const runs = runsFolder(this.#folder);
    const directory = within(runs, join(runs, id));
    const stats = statOrNothing(directory);
    if (!stats?.isDirectory()) return undefined;
    const isStarting =
      Date.now() - stats.mtimeMs < STARTING_MS && !namesIn(directory).some(isWrittenLater);
    return isStarting ? undefined : directory;
  }

  #baselineFolder(): string | undefined {
    const baseline = new BaselineFolder(this.evaluation);
    within(this.#folder, baseline.directory);
    const directory = baseline.locate();
    return directory && within(this.#folder, directory);
  }
}

/** Changes whenever what the run would read as does. Throws if one of its files is a link. */
export function stampOf({ directory }: Entry): string {
  const files = Object.values(RunFile).map((name) => stampOfFile(directory, name));
  return [isLocked(directory), ...files].join("\n");
}

function stampOfFile(directory: string, name: string): string {
  const file = join(directory, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw new InputError({ file, message: "is a link or a folder; put the run's own file here" });
  return [file, stats?.ino, stats?.size, stats?.ctimeMs].join(" ");
}

function within(folder: string, path: string): string {
  if (!statOrNothing(path) || isWithin(realPath(folder), realPath(path))) return path;
  const message = "is a link that leads outside, and is not followed; copy the run here instead";
  throw new InputError({ file: path, message });
}

function isWrittenLater(name: string): boolean {
  return name === RunFile.manifest || name === RunFile.score;
}
