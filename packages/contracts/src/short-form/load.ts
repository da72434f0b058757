import { basename, dirname, resolve } from "node:path";
import { formatProblem, InputError, type Problem } from "@plumbline/io";
import { Folder } from "../folder.js";
import type { LoadOptions } from "../load-options.js";
import { evaluationName, IN_CODE } from "../locate.js";
import {
  type Case,
  DEFAULT_THRESHOLDS,
  type Evaluation,
  isJsonObject,
  type Json,
  type LoadedEvaluation,
  type ModelSettings,
} from "../model/index.js";
import { criteriaIn, filesOf } from "../own-files/peek.js";
import { storedPaths } from "../own-files/stored-paths.js";
import { modelFaults } from "../schemas/model-settings.js";
import type { Readers } from "./cases.js";
import type { Entry } from "./entry.js";
import { modelOfJudge, readEvaluator } from "./evaluator.js";
import { FunctionReader } from "./expectations/functions.js";
import { SchemaReader } from "./expectations/json-schema.js";
import { digestHeldOutCases, holdOut } from "./held-out.js";
import { withholdFaults } from "./held-out-faults.js";
import { suggest } from "./nearest.js";
import { readObject } from "./object.js";
import { readPreferences } from "./preferences.js";
import { findProject, requirePath } from "./project.js";
import { readRubrics } from "./rubrics.js";
import { Settings, ShortForm } from "./schema.js";
import { NO_TRIALS, readTrials } from "./trials.js";
import { readYaml } from "./yaml.js";

/** Keys that are written in code. They stand alone where the file's name is `IN_CODE`. */
type Code = { keys: object; otherKeys: string[] };

/** With `rubricsOnly`, the target, cases and defects are neither needed nor read. */
export function loadShortForm(
  path: string,
  options: LoadOptions = {},
  code?: Code,
): Promise<LoadedEvaluation> {
  return readShortForm(path, options, code).catch(async (error: unknown) => {
    throw error instanceof InputError ? await withholdFaults(error, path, code?.keys) : error;
  });
}

async function readShortForm(
  path: string,
  { partition = "both", rubricsOnly = false, labelsOptional = false }: LoadOptions,
  code: Code | undefined,
): Promise<LoadedEvaluation> {
  const folder = new Folder(dirname(path));
  const top = await readTop(folder, basename(path), code);
  const settings = readSettings(top, code?.otherKeys ?? []);
  if (partition === (settings.heldOut ? "development" : "held-out")) {
    const message = settings.heldOut
      ? "is all held out, so it has no development partition"
      : "holds nothing out; name the file of held-out cases, which says heldOut: true";
    throw new InputError({ file: top.place.file, rule: "held-out", message });
  }
  const project = findProject(folder.path, top.at("root"), settings.root);
  const criteria = [
    ...(await readRubrics(top.at("rubrics"), folder, labelsOptional)),
    ...(await readPreferences(top, folder, labelsOptional)),
  ];
  const functions = new FunctionReader(project);
  const readers = { functions, schemas: new SchemaReader(folder) };
  // Only the cases show which scripts there are.
  const ownPaths = (): string[] => ownPathsOf(top, settings, readers, folder);
  const trials = rubricsOnly
    ? NO_TRIALS
    : await readTrials(top, project, ownPaths, readers, folder);
  const { targets, read, cases, arms, defects, variants } = trials;
  const listed = rubricsOnly || settings.include.length === 0 ? [] : top.at("include").items();
  const include = listed.flatMap((entry) => requirePath(project, entry) ?? []);
  const judged = rubricsOnly ? { criteria } : { criteria, cases, target: targets[0] };
  const evaluator = await readEvaluator(top, settings, judged, folder);
  const checks = functions.withSettings(settings, top);
  if (folder.problems.length > 0) throw new InputError(inOrder(folder.problems));

  const name = evaluationName(path);
  const { minimumAgreement, everyLevel, minimumLowerBound, minimumKappa } = settings.judge;
  const evaluation: Evaluation = {
    id: settings.id ?? name ?? "evaluation",
    name,
    partition: "both",
    workspace: { kind: "working-tree", provision: [], include, confined: settings.confinement },
    targets,
    cases,
    arms,
    defects,
    ...(variants && { variants }),
    ...DEFAULT_THRESHOLDS,
    minimumPassRate: settings.minimumPassRate,
    trials: settings.trials,
    groupBy: settings.groupBy,
    clusterBy: settings.clusterBy,
    read,
    simulatedUser: simulatedUserOf(
      settings,
      [trials, ...(variants?.others ?? [])].flatMap((one) => one.cases),
    ),
    criteria,
    calibration: { minimumAgreement, everyLevel, minimumLowerBound, minimumKappa },
    evaluator,
  };
  const loaded = {
    location: { ...project, file: top.place.file, ownPaths: ownPaths() },
    functions: { ...trials.functions, checks },
  };
  if (!settings.heldOut) return { ...loaded, evaluation };
  return {
    ...loaded,
    evaluation: holdOut(evaluation),
    heldOutDigest: digestHeldOutCases(evaluation),
  };
}

async function readTop(folder: Folder, file: string, code: Code | undefined): Promise<Entry> {
  const inCode = code && readObject(code.keys, folder.problems);
  if (folder.problems.length > 0) throw new InputError(folder.problems);
  if (inCode && file === IN_CODE) return inCode;
  const top = await readYaml(folder, file);
  if (isJsonObject(top.raw)) return inCode ? top.overlaidWith(inCode) : top;
  throw new InputError({ ...top.place, message: "must hold keys such as target and cases" });
}

/** A faulty setting takes its default, so that the rest of the file is still checked. */
function readSettings(top: Entry, otherKeys: string[]): Settings {
  const known = Object.keys(ShortForm.shape);
  for (const key of Object.keys(Object(top.raw)).filter((name) => !known.includes(name))) {
    top.at(key).report(`unknown key; ${suggest(key, [...known, ...otherKeys], "keys")}`);
  }
  const sound = Object.entries(Settings.shape).filter(
    ([key, schema]) => top.at(key).raw !== null && top.at(key).parse<unknown>(schema) !== undefined,
  );
  const settings = Settings.parse(Object.fromEntries(sound.map(([key]) => [key, top.at(key).raw])));
  top.reportFaults(modelFaults(settings.judge, "judge"));
  top.reportFaults(modelFaults(settings.simulatedUser ?? {}, "simulatedUser"));
  return settings;
}

function ownPathsOf(
  top: Entry,
  { evaluator }: Settings,
  { functions }: Readers,
  folder: Folder,
): string[] {
  const cases = top.at("cases").raw;
  const paths = [
    [top.place.file, ...storedPaths(folder.path)],
    typeof cases === "string" ? cases : [],
    criteriaIn(top.raw as Json).flatMap(filesOf),
    [...functions.scripts.keys()],
    evaluator.kind === "deterministic" ? [] : "evaluator",
    evaluator.kind === "records" ? evaluator.records : [],
  ];
  return [...new Set(paths.flat().map((own) => resolve(folder.path, own)))];
}

function simulatedUserOf(
  { simulatedUser, judge }: Settings,
  cases: Case[],
): ModelSettings | undefined {
  if (!cases.some(({ steps }) => steps.some(({ turn }) => turn && "goal" in turn)))
    return undefined;
  return simulatedUser ?? modelOfJudge(judge);
}

/** By file and line. A label file that several rubrics share has each fault once. */
function inOrder(problems: Problem[]): Problem[] {
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].sort(
    (a, b) => a.file.localeCompare(b.file, "en") || (a.line ?? 0) - (b.line ?? 0),
  );
}
