import type { Stats } from "node:fs";
import { lstat, readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import {
  errorMessage,
  InputError,
  isWithin,
  type Problem,
  parseJson,
  readText,
} from "@plumbline/io";
import type { z } from "zod";
import { canonicalJson } from "./digest.js";
import type { Faults } from "./faults.js";
import { exactTextOf, withExactLiterals } from "./model/index.js";
import { parseLeniently } from "./schemas/parse.js";

/** An evaluation's folder. It gathers the faults of every file, so that one pass lists them all. */
export class Folder {
  readonly problems: Problem[] = [];
  /** The text of each file that `JSON.parse` does not keep whole. */
  private readonly exactTexts = new Map<string, string | undefined>();

  constructor(readonly path: string) {}

  resolve(file: string): string {
    return join(this.path, file);
  }

  report(file: string, faults: Faults): void {
    for (const fault of faults) this.problems.push({ file, ...fault });
  }

  /** Links are not followed. */
  stat(file: string): Promise<Stats | undefined> {
    return lstat(this.resolve(file)).catch(() => undefined);
  }

  /** Whether `file` is a regular file in the folder, reached through no link. */
  async holdsFile(file: string): Promise<boolean> {
    const path = this.resolve(file);
    if (!isWithin(this.path, path) || !(await this.stat(file))?.isFile()) return false;
    return (await realpath(path)) === path;
  }

  /** Keeps what `read` finds wrong with the user's input, under `rule` unless it names one. */
  async attempt<T>(rule: string, read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) this.problems.push({ rule, ...problem });
      return undefined;
    }
  }

  async readJson(file: string): Promise<unknown> {
    const rule = (await this.stat(file)) ? "json" : "missing-file";
    return this.attempt(rule, async () => {
      const text = await readText(this.resolve(file), { name: file });
      const json = parseJson(text, file);
      this.exactTexts.set(file, exactTextOf(text));
      try {
        canonicalJson(json);
      } catch (cause) {
        throw new InputError({ file, message: `cannot be hashed: ${errorMessage(cause)}` });
      }
      return json;
    });
  }

  /** A faulty value still comes back while its types are sound, so that later rules see it. */
  parse<T>(file: string, json: unknown, schema: z.ZodType<T>, rule = "schema"): T | undefined {
    if (json === undefined) return undefined;
    const { value, faults } = parseLeniently(schema, json, rule);
    this.report(file, faults);
    return withExactLiterals(value, this.exactTexts.get(file));
  }

  async read<T>(file: string, schema: z.ZodType<T>, rule?: string): Promise<T | undefined> {
    return this.parse(file, await this.readJson(file), schema, rule);
  }

  async readIfPresent<T>(
    file: string,
    schema: z.ZodType<T>,
    rule?: string,
  ): Promise<T | undefined> {
    return (await this.stat(file)) ? this.read(file, schema, rule) : undefined;
  }

  /** All but the directories under `directory`, sorted. Links are listed and never followed. */
  async list(
    directory: string,
    skip: (file: string) => boolean = () => false,
  ): Promise<{ file: string; regular: boolean }[]> {
    const stats = skip(directory) ? undefined : await this.stat(directory);
    if (!stats) return [];
    if (!stats.isDirectory()) return [{ file: directory, regular: stats.isFile() }];
    const names = await readdir(this.resolve(directory)).catch((cause) => {
      throw new InputError({ file: directory, message: errorMessage(cause) }, { cause });
    });
    const entries = await Promise.all(names.map((name) => this.list(`${directory}/${name}`, skip)));
    return entries.flat().sort((a, b) => (a.file < b.file ? -1 : 1));
  }
}
