import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError, type Problem, readText } from "@plumbline/io";
import { unquoted } from "../faults.js";
import { HOW_TO_GET_LABELS } from "../labels/label-file.js";
import { IN_CODE } from "../locate.js";
import { isJsonObject, type Json } from "../model/index.js";
import { outlineOf, tablesOf } from "../own-files/outline.js";
import { nearest } from "./nearest.js";
import { ShortForm } from "./schema.js";

const KEYS = Object.keys(ShortForm.shape);
const HELD_OUT_PLACE = /^(?:cases[.[]|(?:expect|defects|rubrics|preferences)\b)/;
/** Their messages quote a line or a header, wherever they point. */
const QUOTING_RULES: readonly (string | undefined)[] = ["yaml", "column"];
const FILE_NAME = /\.(?:csv|tsv|jsonl?|ndjson|gz|xlsx|parquet)$/i;
const NO_SUCH_TABLE =
  "cases or labels holds a text that names no file; write a list or a file's name";
const SAYS_HELD_OUT = /^[^#\n]*\bheldOut["']?\s*:\s*true\b/im;

/** The faults of the short form at `path`, quoting no case, check, rubric, label or defect if it is held out. */
export async function withholdFaults(
  error: InputError,
  path: string,
  keysInCode: object = {},
): Promise<InputError> {
  // Its syntax may be the fault, so it cannot be loaded to ask.
  const text = await readText(path).catch(() => "");
  const outline: Json = { ...Object(outlineOf(text)), ...keysInCode };
  const isUnparsed = error.problems.some(({ rule }) => rule === "yaml");
  if (!saysHeldOut(outline) && !(isUnparsed && SAYS_HELD_OUT.test(text))) return error;
  const pathOf = (file: string): string => resolve(dirname(path), file);
  const tables = tablesOf(outline).map(pathOf).filter(existsSync);
  const strayText = tablesOf(outline).filter((name) => !FILE_NAME.test(name));
  const withhold = (problem: Problem): Problem => {
    if ([basename(path), IN_CODE].includes(problem.file)) return withholdInline(problem);
    // The file that a defect cannot be planted in is named by the defect.
    if (problem.rule === "mutation")
      return unquoted({ ...problem, file: basename(path), line: undefined }, "defects");
    // A case or label that lacks its dash and key reads as the name of a file.
    if (strayText.map(pathOf).includes(pathOf(problem.file)) && !existsSync(pathOf(problem.file)))
      return { file: basename(path), rule: problem.rule, message: NO_SUCH_TABLE };
    // A place in a table is a column's name, which without a header is a case's text.
    return tables.includes(pathOf(problem.file)) ? unquoted(problem) : problem;
  };
  return new InputError(error.problems.map(withhold));
}

/** A misspelt `heldOut` may be among the faults. */
function saysHeldOut(outline: Json | undefined): boolean {
  return Object.entries(isJsonObject(outline) ? outline : {}).some(
    ([key, value]) => value && nearest(key, KEYS) === "heldOut",
  );
}

function withholdInline(problem: Problem): Problem {
  const { rule, place = "", message } = problem;
  // Every new rubric lacks labels, and asking for them names only levels.
  if (message.endsWith(HOW_TO_GET_LABELS))
    return { ...problem, place: place.startsWith("preferences") ? "preferences" : "rubrics" };
  if (QUOTING_RULES.includes(rule) || HELD_OUT_PLACE.test(place)) {
    return unquoted(
      problem,
      /^(?:cases|expect|defects|rubrics|preferences)\b(?:\[\d+\])?/.exec(place)?.[0],
    );
  }
  // A line of a case that has lost its indentation reads as a key.
  const [key = ""] = place.split(/[.[]/);
  return key === "" || nearest(key, KEYS) ? problem : { ...problem, place: undefined };
}
