import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { baselineName } from "@plumbline/contracts";
import { InputError, isWithin, writeAtomic } from "@plumbline/io";
import * as z from "zod";
import { evaluationFolder } from "../store/find-run.js";
import { RUN_FORMAT, Selection } from "../store/manifest.js";
import { EVIDENCE_FILES, RunFile } from "../store/run-folder.js";

/** A whole new baseline. While it exists it is the baseline, whatever state the rest is in. */
const NEXT = ".plumbline-next";
/** Never read. What a kill leaves here, the next accept removes. */
const SCRATCH = ".plumbline-scratch";
const ATTRIBUTES = ".gitattributes";
const ORIGINAL_INDEX = "baseline.json";

const OurManifest = z.object({
  format: z.literal(RUN_FORMAT.format),
  evidence: z.record(z.string(), z.unknown()),
});

/** Many projects have a `baseline.json` of their own, with other keys. */
const OriginalIndex = z.union([
  z.object({
    schemaVersion: z.literal(1),
    acceptedRun: z.string(),
    evalQualityVersion: z.string(),
    partition: Selection.shape.partition.optional().catch(undefined),
    files: z.record(z.string(), z.unknown()),
  }),
  z
    .strictObject({ schemaVersion: z.literal(1) })
    .transform(() => ({ partition: undefined, files: {} })),
]);
type OriginalIndex = z.infer<typeof OriginalIndex>;

export type BaselineFiles = ReadonlyMap<string, () => string | Readable>;

/** `baseline/`, of which only the files that a baseline lists are ever replaced or removed. */
export class BaselineFolder {
  readonly directory: string;
  readonly #name: string;

  constructor(evaluationPath: string) {
    this.#name = baselineName(evaluationPath);
    this.directory = join(evaluationFolder(evaluationPath), this.#name);
  }

  /** Where the accepted run lies, if one does. Throws for a folder that is someone else's. */
  locate(): string | undefined {
    if (existsSync(this.#path(NEXT))) return this.#path(NEXT);
    if (this.#ourFiles()) return this.directory;
    if (this.#originalFiles()) {
      throw this.#refusal(
        "was not made by Plumbline; replace it with `tea-evaluate run`, then `tea-evaluate compare --accept`",
      );
    }
    this.#checkUnused();
    return undefined;
  }

  /** The index of the original tool's baseline, if that is what the folder holds. */
  original(): OriginalIndex | undefined {
    return existsSync(this.#path(NEXT)) || this.#ourFiles() ? undefined : this.#originalIndex();
  }

  /** Throws unless files of these names would replace only those of an earlier baseline. */
  checkRoomFor(names: Iterable<string>): void {
    if (existsSync(this.#path(NEXT))) return;
    const original = this.#originalFiles();
    const ours = original ? [...original, RunFile.manifest] : (this.#ourFiles() ?? []);
    if (ours.length === 0) this.#checkUnused();
    const taken = [...names].find((name) => !ours.includes(name) && existsSync(this.#path(name)));
    if (taken) throw this.#refusal(`holds a ${taken} that is not the baseline's; move it`);
  }

  /** One rename decides, so a kill leaves the old baseline or the new. Needs a lock. */
  async replace(files: BaselineFiles): Promise<void> {
    await this.#settle();
    this.checkRoomFor(files.keys());
    for (const [name, content] of files) await writeAtomic(this.#path(SCRATCH, name), content());
    await rename(this.#path(SCRATCH), this.#path(NEXT));
    await this.#settle();
  }

  /** Copies the next baseline into place. Each step can be repeated after a kill. */
  async #settle(): Promise<void> {
    const clearScratch = (): Promise<void> =>
      rm(this.#path(SCRATCH), { recursive: true, force: true });
    await clearScratch();
    if (!existsSync(this.#path(NEXT))) return;
    const put = async (name: string, content: string | Readable): Promise<void> => {
      await writeAtomic(this.#path(SCRATCH, name), content);
      await rename(this.#path(SCRATCH, name), this.#path(name));
    };
    const names = readdirSync(this.#path(NEXT));
    const replaced = this.#originalFiles() ?? this.#ourFiles() ?? [];
    for (const name of replaced.filter((one) => !names.includes(one))) await this.#remove(name);
    for (const name of names) await put(name, createReadStream(this.#path(NEXT, name)));
    // Digests cover these bytes, so git must not convert their line ends.
    if (!existsSync(this.#path(ATTRIBUTES))) await put(ATTRIBUTES, "* -text\n");
    await clearScratch();
    await rename(this.#path(NEXT), this.#path(SCRATCH));
    await clearScratch();
  }

  /** With the folders that it leaves empty. */
  async #remove(name: string): Promise<void> {
    await rm(this.#path(name), { force: true });
    for (let folder = dirname(name); folder !== "."; folder = dirname(folder))
      await rmdir(this.#path(folder)).catch(() => {});
  }

  #checkUnused(): void {
    const stats = statSync(this.directory, { throwIfNoEntry: false });
    const isHidden = (name: string): boolean => name.startsWith(".");
    if (!stats || (stats.isDirectory() && readdirSync(this.directory).every(isHidden))) return;
    throw this.#refusal(
      "holds other files than a baseline's; move them, or give the evaluation a folder of its own",
    );
  }

  #ourFiles(): string[] | undefined {
    const manifest = this.#read(RunFile.manifest, OurManifest);
    // A manifest that was damaged, as by a merge conflict, must stay replaceable.
    if (!manifest && !existsSync(this.#path(RunFile.evaluation))) return undefined;
    const evidence = EVIDENCE_FILES.filter((name) => !manifest || name in manifest.evidence);
    return [RunFile.manifest, RunFile.score, ...evidence];
  }

  /** The index comes last, since it names the rest. */
  #originalFiles(): string[] | undefined {
    const index = this.#originalIndex();
    const isInside = (name: string): boolean =>
      isWithin(this.directory, resolve(this.directory, name));
    return index && [...Object.keys(index.files).filter(isInside), ORIGINAL_INDEX];
  }

  #originalIndex(): OriginalIndex | undefined {
    if (existsSync(this.#path(RunFile.evaluation))) return undefined;
    return this.#read(ORIGINAL_INDEX, OriginalIndex);
  }

  #read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    try {
      return schema.parse(JSON.parse(readFileSync(this.#path(name), "utf8")));
    } catch {
      return undefined;
    }
  }

  #path(...names: string[]): string {
    return join(this.directory, ...names);
  }

  #refusal(message: string): InputError {
    return new InputError({ file: this.#name, rule: "baseline-file", message });
  }
}
