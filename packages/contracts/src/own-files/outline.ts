import { parseDocument } from "yaml";
import { type Json, valueAt } from "../model/index.js";
import { criteriaIn, filesOf } from "./peek.js";

/** Beyond this, a list of cases is too slow to parse for nothing. */
const LONG_SECTION = 4096;

/** What can be read of a YAML file that may have faults, less any long list of cases. */
export function outlineOf(yaml: string): Json | undefined {
  // The rest may use an anchor that the cases define.
  return parse(withoutCases(yaml)) ?? parse(yaml);
}

/** The files of cases and of labels that a short form names. */
export function tablesOf(outline: Json | undefined): string[] {
  const labels = criteriaIn(outline).flatMap(filesOf);
  return [valueAt(outline, ["cases"]), ...labels].filter((name) => typeof name === "string");
}

function withoutCases(yaml: string): string {
  const isLongList = (section: string): boolean =>
    section.length > LONG_SECTION && /^cases:\s*(?:#.*\n\s*)*[-[]/.test(section);
  return yaml
    .split(/^(?=[^\s#\]-])/m)
    .map((section) => (isLongList(section) ? "cases: []\n" : section))
    .join("");
}

function parse(yaml: string): Json | undefined {
  const document = parseDocument(yaml, { uniqueKeys: false, merge: true, logLevel: "error" });
  try {
    return document.toJS();
  } catch {
    return undefined;
  }
}
