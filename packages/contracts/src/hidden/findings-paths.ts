import { lstatSync } from "node:fs";
import { join } from "node:path";
import { parseJsonText, valueAt } from "../model/index.js";
import { isSafePath } from "../schemas/vocabulary.js";
import { namesIn, textOf } from "./peek.js";

const FINDINGS = "target-findings.json";
const HANDOFF = "target-handoff.md";

/** The findings file of an evaluation, given the name that it has in a shared folder. */
export function findingsFileName(evaluationName?: string): string {
  return evaluationName === undefined ? FINDINGS : `${evaluationName}.${FINDINGS}`;
}

/** The findings files in an evaluation's folder, with their handoffs. Some may not exist. */
export function findingsPaths(folder: string): string[] {
  const names = namesIn(folder);
  const named = (usual: string): string[] =>
    [usual, ...names.filter((name) => name.endsWith(`.${usual}`))].map((one) => join(folder, one));
  const files = named(FINDINGS);
  const handoffs = files.flatMap(handoffsIn).map((handoff) => join(folder, handoff));
  return [...new Set([...files, ...named(HANDOFF), ...handoffs.filter(isFile)])];
}

function handoffsIn(file: string): string[] {
  const findings = valueAt(parseJsonText(textOf(file)), ["findings"]);
  return (Array.isArray(findings) ? findings : [])
    .map((finding) => valueAt(finding, ["disposition", "handoff"]))
    .filter((handoff) => typeof handoff === "string")
    .filter(isSafePath);
}

/** A handoff that names a folder or a link must not take a part of the project away. */
function isFile(path: string): boolean {
  try {
    return lstatSync(path).isFile();
  } catch {
    return false;
  }
}
