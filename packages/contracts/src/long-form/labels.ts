import { readBytes } from "@plumbline/io";
import { digestBytes } from "../digest.js";
import { pairOf } from "../evaluator/mapping.js";
import { type Fault, fault, listed, notAmong, unquoted } from "../faults.js";
import { Folder } from "../folder.js";
import {
  type CriterionLabels,
  distinctLabels,
  type WrittenLabel,
} from "../labels/distinct-labels.js";
import { HOW_TO_GET_LABELS, readLabels } from "../labels/label-file.js";
import { type Criterion, type Label, parseEvidencePointer } from "../model/index.js";
import { exampleObservation } from "./calibration-example.js";
import { judgedBy } from "./expectations.js";
import type { Views } from "./partitions.js";
import type { Contract } from "./schemas/contract.js";
import { type LabelItem, LabelsFile } from "./schemas/policy.js";

const RULE = "judge-calibration";
const JSON_FILE = "policy/judge-calibration.json";
const LINES_FILE = "policy/judge-calibration.jsonl";
const LABEL_FILES = [JSON_FILE, "policy/judge-calibration.csv", LINES_FILE];

type Row = LabelItem & { line?: number; place?: string };

export type Labels = { file: string; digest: string; byCriterion: Map<string, CriterionLabels> };

/** With `optional`, there may be no labels yet; `file` then names where they will go. */
export async function loadLabels(
  folder: Folder,
  views: Views,
  optional: boolean,
): Promise<Labels | undefined> {
  const found = await Promise.all(LABEL_FILES.map((name) => folder.stat(name)));
  return optional && !found.some(Boolean)
    ? { file: LINES_FILE, digest: digestBytes(""), byCriterion: new Map() }
    : readLabelFile(folder, views, optional);
}

/** One file holds the labels of every partition. Those of an unread plan are passed over. */
async function readLabelFile(
  folder: Folder,
  views: Views,
  optional: boolean,
): Promise<Labels | undefined> {
  const contract = views.both ?? views.development;
  const { criteria } = judgedBy(contract);
  const file = await findLabelFile(folder, criteria.length > 0, views.both !== undefined);
  const mayHoldOut = !views.both || Boolean(views.plan?.rubrics.length);
  const rows = file && (await readRows(folder, file, criteria, mayHoldOut));
  if (!file || !rows) return undefined;
  const written = new Map(criteria.map(({ key }): [string, WrittenLabel[]] => [key, []]));
  for (const row of rows) {
    const criterion = criteria.find(({ key }) => key === pairOf(row));
    if (!criterion && !views.both) continue;
    const label = criterion
      ? toLabel(row, file, criterion, contract)
      : notAmong(pairOf(row), "the criteria", written.keys());
    const place = { file, line: row.line, place: row.place, rule: RULE };
    if (typeof label === "string") folder.problems.push({ ...place, message: label });
    else written.get(pairOf(row))?.push({ label, place, afterJudge: row.afterJudge });
  }
  const byCriterion = new Map(
    criteria.map((one) => [
      one.key,
      distinctLabels(one, written.get(one.key) ?? [], folder.problems),
    ]),
  );
  folder.report(
    file,
    criteria.flatMap((criterion) => (optional ? [] : unlabelledLevels(criterion, rows))),
  );
  return { file, digest: digestBytes(await readBytes(folder.resolve(file))), byCriterion };
}

async function findLabelFile(
  folder: Folder,
  needed: boolean,
  allKnown: boolean,
): Promise<string | undefined> {
  const found = await Promise.all(LABEL_FILES.map((name) => folder.stat(name)));
  const [file, rival] = LABEL_FILES.filter((_, index) => found[index]);
  const refuse = (message: string): undefined => {
    folder.report(file ?? JSON_FILE, [fault(RULE, "", message)]);
  };
  if (!file)
    return needed
      ? refuse(`is required: a rubric needs labelled examples; ${HOW_TO_GET_LABELS}`)
      : undefined;
  if (!needed) return allKnown ? refuse("is unused: the contract has no rubric") : undefined;
  if (rival) return refuse(`stands beside ${rival}; keep the labels in one file`);
  return found.some((stats) => stats?.isFile()) ? file : refuse("must be a regular file");
}

/** A row that cannot be parsed does not say whose it is, so it may be a held-out criterion's. */
async function readRows(
  folder: Folder,
  file: string,
  criteria: Criterion[],
  mayHoldOut: boolean,
): Promise<Row[] | undefined> {
  const quiet = new Folder(folder.path);
  const rows = await (file === JSON_FILE ? readItems(quiet) : readTableRows(quiet, file, criteria));
  for (const problem of quiet.problems) {
    folder.problems.push(mayHoldOut && !problem.place ? unquoted(problem) : problem);
  }
  return rows;
}

async function readTableRows(
  folder: Folder,
  file: string,
  criteria: Criterion[],
): Promise<Row[] | undefined> {
  const { rows, problems } = await readLabels(folder.resolve(file), file);
  for (const problem of problems) folder.problems.push({ rule: RULE, ...problem });
  if (rows.length === 0 && problems.length > 0) return undefined;
  return rows.flatMap(({ level, criterion = "", ...row }) => {
    // A row need only say as much as it takes to single out its criterion.
    const [rubricPart, criterionPart] = criterion.startsWith("RC-")
      ? [undefined, criterion]
      : criterion.split("/");
    const rubricId = row.rubricId ?? (rubricPart || undefined);
    const criterionId = row.criterionId ?? criterionPart;
    const [only, rival] = criteria.filter(
      (one) =>
        one.rubricId === (rubricId ?? one.rubricId) &&
        one.criterionId === (criterionId ?? one.criterionId),
    );
    if (!rival) {
      const named = { rubricId: rubricId ?? "", criterionId: criterionId ?? "" };
      const ids = only ? { rubricId: only.rubricId, criterionId: only.criterionId } : named;
      return { ...row, ...ids, expectedLevel: level };
    }
    const message = `must name its criterion, one of ${listed(criteria.map(({ key }) => key))}`;
    folder.problems.push({ file, line: row.line, rule: RULE, place: "criterion", message });
    return [];
  });
}

async function readItems(folder: Folder): Promise<Row[] | undefined> {
  const labels = await folder.read(JSON_FILE, LabelsFile, RULE);
  return labels?.items.map((item, index) => ({ ...item, place: `items[${index}]` }));
}

function toLabel(row: Row, file: string, criterion: Criterion, view: Contract): Label | string {
  const { response, expectedLevel, input, reference, drawnFrom, line } = row;
  const levels = criterion.levels.map(({ level }) => level);
  if (!levels.includes(expectedLevel)) return notAmong(expectedLevel, "the levels", levels);
  const evidence = parseEvidencePointer(criterion.evidence);
  const step = view.interactionPlan.find(({ stepId }) => stepId === evidence?.stepId);
  const called = step ?? { interfaceId: "calibration", operationId: "calibration" };
  const observation = evidence ? exampleObservation(row, evidence, called) : "has no channel";
  if (typeof observation === "string") return `the response ${observation}`;
  const example = { observation, input, reference };
  return { example, response, expectedLevel, source: { file, line }, drawnFrom };
}

function unlabelledLevels({ key, levels }: Criterion, rows: Row[]): Fault[] {
  const blind = rows.filter((row) => pairOf(row) === key && !row.afterJudge);
  const given = new Set(blind.map((row) => row.expectedLevel));
  const bare = levels.map(({ level }) => level).filter((level) => !given.has(level));
  const message = `${key} needs an example of every level, and has none of ${listed(bare)}`;
  return bare.length > 0 ? [fault(RULE, "", message)] : [];
}
