import { relative, resolve } from "node:path";
import { hashFile, InputError, writeAtomic } from "@plumbline/io";
import * as z from "zod";
import { canonicalJson, digestJson } from "../digest.js";
import { fault, listed } from "../faults.js";
import { Folder } from "../folder.js";
import { FILES } from "../layout.js";
import { locateEvaluation } from "../locate.js";

const CorpusIndex = z.array(z.strictObject({ path: z.string(), sha256: z.string() }));
type CorpusIndex = z.infer<typeof CorpusIndex>;

/** Writes `corpus-index.json`, and gives the corpus digest. */
export async function writeCorpusIndex(evaluationPath: string): Promise<string> {
  const { folder: path, file, form } = await locateEvaluation(evaluationPath);
  if (form === "short") throw new InputError({ file, message: "has no corpus to index" });
  const folder = new Folder(path);
  const index = await indexCorpus(folder, () => false);
  if (folder.problems.length > 0) throw new InputError(folder.problems);
  await writeAtomic(folder.resolve(FILES.index), `${canonicalJson(index)}\n`);
  return digestJson(index);
}

/** The digest of `file`, or `undefined` unless it is a regular file of the folder, by no link. */
export async function digestFolderFile(
  evaluationPath: string,
  file: string,
): Promise<string | undefined> {
  const { folder } = await locateEvaluation(evaluationPath);
  const path = resolve(folder, file);
  const isHeld = await new Folder(folder).holdsFile(relative(folder, path));
  return isHeld ? `sha256:${await hashFile(path)}` : undefined;
}

/** The index is optional, but one that is there must be true. */
export async function checkCorpus(folder: Folder, skip: (file: string) => boolean): Promise<void> {
  const written = await folder.readIfPresent(FILES.index, CorpusIndex, "stale-index");
  if (!written) return void (await corpusFiles(folder, skip));
  const recorded = written.filter(({ path }) => !skip(path));
  const actual = await indexCorpus(folder, skip);
  if (digestJson(recorded) === digestJson(actual)) return;
  const [before, now] = [recorded, actual].map(
    (index) => new Map(index.map(({ path, sha256 }) => [path, sha256])),
  );
  const changed = [...recorded, ...actual]
    .map(({ path }) => path)
    .filter((path) => before?.get(path) !== now?.get(path));
  const message = `is out of date (changed: ${listed(changed.slice(0, 10))}); run tea-evaluate digest, or delete it`;
  folder.report(FILES.index, [fault("stale-index", "", message)]);
}

export async function indexCorpus(
  folder: Folder,
  skip: (file: string) => boolean,
): Promise<CorpusIndex> {
  const index: CorpusIndex = [];
  for (const path of await corpusFiles(folder, skip)) {
    index.push({ path, sha256: await hashFile(folder.resolve(path)) });
  }
  return index;
}

async function corpusFiles(folder: Folder, skip: (file: string) => boolean): Promise<string[]> {
  const lists = ["corpus", "mutations", "probes"].map((directory) => folder.list(directory, skip));
  const entries = (await Promise.all(lists)).flat();
  for (const { file } of entries.filter(({ regular }) => !regular)) {
    folder.report(file, [fault("corpus-file", "", "must be a regular file, not a link")]);
  }
  return entries.flatMap(({ file, regular }) => (regular ? file : []));
}
