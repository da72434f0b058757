import { digestJson } from "../digest.js";
import { loadEvaluator } from "../evaluator/load.js";
import {
  MAPPING_FILE,
  mappingFaults,
  needsMapping,
  readMapping,
  toKeyMapping,
} from "../evaluator/mapping.js";
import type { Folder } from "../folder.js";
import {
  type Case,
  type Criterion,
  type EvaluatorSettings,
  type Expectation,
  isConversation,
  type ModelSettings,
  rubricsOf,
  type Target,
} from "../model/index.js";
import { digestContract } from "./contract-digest.js";
import type { Entry } from "./entry.js";
import type { Settings } from "./schema.js";
import { INTERFACE_ID } from "./targets/subject.js";

const MAX_TOOL_CALLS = 10;

/** Without `cases`, only the evaluator's keys for rubrics are read. */
export async function readEvaluator(
  top: Entry,
  settings: Settings,
  { criteria, cases, target }: { criteria: Criterion[]; cases?: Case[]; target?: Target },
  folder: Folder,
): Promise<EvaluatorSettings> {
  const judge = modelOfJudge(settings.judge);
  const block = settings.evaluator;
  if (block.kind === "deterministic") return { kind: block.kind, judge };
  if (criteria.some(({ compares }) => compares)) {
    const message = `need the built-in judge, but the evaluator is of the kind ${block.kind}; remove one of them`;
    top.at("preferences").report(message);
  }
  // Any other is made for the one target that it calls, or whose records it hands in.
  const lacksVariants = block.kind !== "command" && top.at("variants").items().length > 0;
  const unsupported = lacksVariants
    ? "variants"
    : beyondEvaluator(block.kind, criteria, cases ?? []);
  if (unsupported)
    top.at("evaluator").report(`is of the kind ${block.kind}, which takes no ${unsupported}`);

  const written = needsMapping(block) ? await readMapping(folder) : undefined;
  const rows = written?.filter((row) => cases !== undefined || !("oracleId" in row)) ?? [];
  const expectations = cases?.flatMap((testCase) => testCase.expectations) ?? [];
  const judged = { expectations, criteria: rubricsOf({ criteria }) };
  if (written) folder.report(MAPPING_FILE, mappingFaults(rows, judged));
  const contractDigest = digestContract(cases ?? [], target);
  const ids = rows.flatMap((row) => ("oracleId" in row ? row.oracleId : []));
  const labels = criteria.map((criterion) => criterion.labels);
  return loadEvaluator(folder, block, {
    declaredIn: top.place.file,
    judge,
    qualification: settings.evaluatorQualification,
    mapping: toKeyMapping(rows, judged),
    brief: {
      schemaVersion: 2,
      contractDigest,
      behaviors: ids.map((id) => ({ id, description: settings.description ?? "", oracles: [id] })),
      directions: ids.map((oracleId) => ({ oracleId, text: directionOf(oracleId, expectations) })),
      permittedInterfaces: [{ logicalId: INTERFACE_ID }],
      probeStepBound: MAX_TOOL_CALLS,
    },
    maxToolCalls: MAX_TOOL_CALLS,
    contractDigest,
    labelsDigest: labels.length > 0 ? digestJson(labels) : undefined,
  });
}

export function modelOfJudge(judge: Settings["judge"]): ModelSettings {
  const { minimumAgreement, everyLevel, minimumLowerBound, minimumKappa, ...model } = judge;
  return model;
}

/** An evaluator answers each rubric once, and only a command is given the trial's own transcript. */
function beyondEvaluator(kind: string, criteria: Criterion[], cases: Case[]): string | false {
  const uses = cases.flatMap(({ expectations }) =>
    expectations.filter((one) => one.kind === "criterion"),
  );
  if (uses.some(({ id, criterionKey }) => id !== criterionKey)) return "rubric twice in one case";
  if (kind === "command") return false;
  if (cases.some(isConversation)) return "conversation";
  return (
    (criteria.some(({ show }) => show) || uses.some(({ evidence }) => evidence)) &&
    "rubric with show or path"
  );
}

/** One brief serves every case, so it can only say what holds of them all. */
function directionOf(id: string, expectations: Expectation[]): string {
  const texts = new Set(expectations.filter((one) => one.id === id).map((one) => one.description));
  const [text] = texts;
  return texts.size === 1 && text ? text : "The answer is right for the case's input.";
}
