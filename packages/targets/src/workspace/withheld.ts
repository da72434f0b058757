import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { findEvaluationFiles, type Location } from "@plumbline/contracts";
import { isWithin, realPath } from "@plumbline/io";

type Tree = {
  /** Where the files lie, and the folder that they stand for: a checkout, and its repository. */
  from: string;
  original: string;
  location: Location;
  /** One may hold the judge's key, and a rotated key in it must not change the project's digest. */
  envFiles: string[];
  /** Paths that the evaluation asks for by name, as when a target's data are another's cases. */
  wanted: string[];
};

/** What belongs to other evaluations, given a tree's files by their paths from its top. */
export async function withheldPaths(
  files: string[],
  { from, original, location, envFiles, wanted }: Tree,
): Promise<string[]> {
  // The evaluation's neighbours count even where git ignores them, or the root does not hold them.
  const neighbours = readdirSync(location.folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(location.folder, name))
    .filter((path) => !location.ownPaths.includes(path));
  const found = await findEvaluationFiles(
    new Set([...files.map((path) => join(from, path)), ...neighbours]),
  );
  return [...found, ...envFiles]
    .flatMap((path) => [path, realPath(path)])
    .map((path) => (isWithin(from, path) ? join(original, relative(from, path)) : path))
    .filter((path) => ![location.root, ...wanted].some((kept) => isWithin(path, kept)));
}
