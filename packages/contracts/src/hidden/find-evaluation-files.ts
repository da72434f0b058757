import { basename, dirname, join } from "node:path";
import { headOf } from "../own-files/peek.js";
import { JOURNAL_START, pathsOfRun, SNAPSHOT_FILE } from "../own-files/stored-paths.js";
import { longFormPaths, shortFormPaths } from "./written-paths.js";

const REPORT_FILES = ["report.html", "junit.xml", "summary.md"];
/** The first columns of `label --export`, as a table's header or as the keys of a JSON line. */
const SHEET = /^\W*item(?:\W+question\W+anchors\W|":.*,"question":.*,"anchors":)/;

/**
 * The paths that belong to the evaluations among `files`: their cases, labels, runs, baselines,
 * reports and exported sheets. Each is known by its content or by the evaluation that names it,
 * never by its name alone. Some of the paths may not exist.
 */
export async function findEvaluationFiles(files: Iterable<string>): Promise<string[]> {
  const found: string[] = [];
  for (const file of files) found.push(...(await pathsRevealedBy(file)));
  return [...new Set(found)];
}

function pathsRevealedBy(file: string): string[] | Promise<string[]> {
  const name = basename(file);
  if (/\.ya?ml$/i.test(name)) return shortFormPaths(file);
  if (name === "evaluation.json") return longFormPaths(file);
  if (name === SNAPSHOT_FILE) return pathsOfRun(dirname(file));
  if (name === "report.html" && /<title>[^<]*tea-evaluate/.test(headOf(file)))
    return REPORT_FILES.map((report) => join(dirname(file), report));
  if (!/\.(?:csv|tsv|jsonl|ndjson)$/i.test(name)) return [];
  const head = headOf(file);
  return head.startsWith(JOURNAL_START) || SHEET.test(head) ? [file] : [];
}
