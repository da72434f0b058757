import { dirname, join, resolve } from "node:path";
import { namesIn } from "@plumbline/io";
import { FILES, OWN_FOLDERS } from "../layout.js";
import { type Json, parseJsonText, valueAt } from "../model/index.js";
import { criteriaIn, filesOf, textOf } from "../own-files/peek.js";
import { storedPaths } from "../own-files/stored-paths.js";
import { TARGET_KINDS } from "../short-form/targets/subject.js";

const LONG_FORM_PARTS = [...Object.values(FILES), ...OWN_FOLDERS];
/** Found in the text, since a long list of cases is not parsed. */
const SCRIPT_FILE = /\bscript["']?\s*:\s*["']?([^"'\n:]+\.(?:py|[cm]?[jt]s)):/g;

/** The files of the short form at `path`, if it is one. It may have any fault. */
export async function shortFormPaths(path: string): Promise<string[]> {
  const text = textOf(path);
  const hasKey = (name: string): boolean => new RegExp(`\\b${name}["']?\\s*:`).test(text);
  // Most YAML files are something else, and are not parsed.
  if (!((hasKey("(?:target|variants)") && hasKey("cases")) || hasKey("(?:rubrics|preferences)")))
    return [];
  const top = parseJsonText(text) ?? (await import("../own-files/outline.js")).outlineOf(text);
  const criteria = criteriaIn(top).filter(
    (rubric) => valueAt(rubric, ["question"]) && valueAt(rubric, ["labels"]),
  );
  const variants = Object.values<Json>(Object(valueAt(top, ["variants"])));
  const hasTarget = [valueAt(top, ["target"]), ...variants].some(
    (one) => one === "recorded" || [...TARGET_KINDS, "column"].some((kind) => valueAt(one, [kind])),
  );
  const cases = valueAt(top, ["cases"]);
  if (criteria.length === 0 && !(hasTarget && cases)) return [];

  const folder = dirname(path);
  const scripts = new Set(Array.from(text.matchAll(SCRIPT_FILE), ([, file]) => file));
  const named = [cases, ...criteria.flatMap(filesOf), ...scripts].filter(
    (one) => typeof one === "string",
  );
  return [
    path,
    ...[...named, ...evaluatorNames(top)].map((name) => resolve(folder, name)),
    ...storedPaths(folder),
  ];
}

/** The files of the long form whose `evaluation.json` is at `path`, if it is one. */
export function longFormPaths(path: string): string[] {
  const manifest = parseJsonText(textOf(path));
  if (!valueAt(manifest, ["registry"]) || !valueAt(manifest, ["launch"])) return [];
  const folder = dirname(path);
  const labels = namesIn(join(folder, "policy"))
    .filter((name) => name.startsWith("judge-calibration."))
    .map((name) => join("policy", name));
  return [
    ...[...LONG_FORM_PARTS, ...labels, ...evaluatorNames(manifest)].map((name) =>
      resolve(folder, name),
    ),
    ...storedPaths(folder),
  ];
}

function evaluatorNames(top: Json | undefined): string[] {
  const kind = valueAt(top, ["evaluator", "kind"]) ?? "deterministic";
  const records = valueAt(top, ["evaluator", "records"]);
  if (kind === "deterministic") return [];
  return typeof records === "string" ? ["evaluator", records] : ["evaluator"];
}
