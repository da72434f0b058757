import { join } from "node:path";
import { escapeRegExp, namesIn } from "@plumbline/io";
import { parseJsonText, valueAt } from "../model/index.js";
import { isSafePath } from "../schemas/vocabulary.js";
import { headOf, textOf } from "./peek.js";

const FINDINGS = "target-findings.json";
const HANDOFF = "target-handoff.md";
const MAX_HANDOFF_BYTES = 2 ** 24;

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
  const handoffs = files.flatMap((file) => handoffsOf(file, folder));
  return [...new Set([...files, ...named(HANDOFF), ...handoffs])];
}

/** Whether a text holds the whole ID, so that `T-0010` is not taken for `T-001`. */
export function namesFinding(text: string, id: string): boolean {
  return new RegExp(`(?<![A-Za-z\\d-])${escapeRegExp(id)}(?![A-Za-z\\d])`).test(text);
}

/** Only true ones: a handoff that is named by mistake must not take a part of the project away. */
function handoffsOf(file: string, folder: string): string[] {
  const findings = valueAt(parseJsonText(textOf(file)), ["findings"]);
  return (Array.isArray(findings) ? findings : []).flatMap((finding) => {
    const [id, handoff] = [valueAt(finding, ["id"]), valueAt(finding, ["disposition", "handoff"])];
    if (typeof id !== "string" || typeof handoff !== "string" || !isSafePath(handoff)) return [];
    const path = join(folder, handoff);
    return namesFinding(headOf(path, MAX_HANDOFF_BYTES), id) ? path : [];
  });
}
