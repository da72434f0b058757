import { join } from "node:path";
import {
  type Closing,
  excerpt,
  type Facts,
  formatCount,
  numeric,
  plural,
  styled,
  type View,
} from "@plumbline/display";
import type {
  CheckPlan,
  CheckResult,
  ConditionResult,
  Definition,
  Preview,
  Refused,
  UnfinishedError,
} from "@plumbline/tib-judge";
import { calibrationClosing, confusionView } from "../judging/calibration.js";
import { costFacts, type Usage, usageFacts } from "../judging/spending.js";
import { type Screen, warnings } from "../screen.js";
import { checkCaveats, conditionCaveats, ungroupedCaveat } from "./caveats.js";
import { groupsTable, strataTable } from "./tables.js";
import { answerLines, correctedLines, verdictOf } from "./wording.js";

const STRATA_SHOWN = 8;
const EXAMPLES_SHOWN = 5;
const EXAMPLE_LENGTH = 240;
const BLANK: View = { line: "" };
const PREVIEW_NOTE =
  "No rate is given for so few. If the model reads these as you would, run the check, which reuses their labels. If not, reword the --condition or add an --exclude.";

/** `next` is the command that follows a dry run or a preview. */
export function checkScreen(
  result: CheckPlan | CheckResult | Preview | Refused,
  output: string,
  next: string,
): Screen {
  if (result.status === "planned") return planScreen(result, next);
  const { notes, calibration, usage } = result;
  const lead = [warnings(notes), calibration && confusionView(calibration)];
  if (result.status === "not-calibrated") {
    const refusal = calibrationClosing(result.calibration, output);
    const summary = `${refusal.summary} The sample was not labelled. Reword the condition, or use a stronger model.`;
    return { details: lead, closing: { ...refusal, summary, facts: usageFacts(usage) } };
  }
  const passed = calibration && {
    closing: { ...calibrationClosing(calibration, output), items: [], facts: [] },
  };
  if (result.status === "previewed") {
    return {
      details: [lead, passed, result.conditions.map(previewView)],
      closing: {
        tone: "neutral",
        result: "PREVIEW",
        summary: PREVIEW_NOTE,
        facts: usageFacts(usage),
        next,
      },
    };
  }
  const conditions = result.conditions.map((condition) => conditionView(result.by, condition));
  return {
    details: [lead, passed, conditions, BLANK],
    answer: answerView(result),
    closing: checkClosing(result, output),
  };
}

function definitionView({ inclusion, exclusion }: Definition): View {
  return [
    { heading: inclusion },
    exclusion ? { paragraph: styled("dim", `Excluded: ${exclusion}`) } : null,
  ];
}

function conditionView(by: string | null, condition: ConditionResult): View {
  const { difference } = condition;
  const caveats = conditionCaveats(condition);
  return [
    definitionView(condition),
    BLANK,
    { table: groupsTable(by, condition) },
    difference?.within?.difference && [
      BLANK,
      { table: strataTable(difference, difference.within, STRATA_SHOWN) },
    ],
    caveats.length > 0 && [BLANK, { list: caveats }],
  ];
}

/** Among several conditions, each line starts with its own. */
function answerView({ conditions }: CheckResult): View {
  return conditions.map((condition) => {
    const subject = conditions.length > 1 ? `${excerpt(condition.inclusion, 200)} ` : "";
    return [...answerLines(condition), ...correctedLines(condition)].map((line) => ({
      line: subject + line,
    }));
  });
}

function checkClosing(result: CheckResult, output: string): Closing {
  const [first, ...others] = result.conditions;
  const verdict = first && others.length === 0 ? verdictOf(first) : undefined;
  const verdicts = result.conditions.map(
    (one) => [verdictOf(one).result, excerpt(one.inclusion)] as const,
  );
  return {
    ...(verdict ?? { tone: "neutral", result: "CHECKED" }),
    items: checkCaveats(result),
    facts: [...(verdict ? [] : verdicts), ...outputFacts(result.usage, output)],
  };
}

export function outputFacts(usage: Usage, output: string): Facts {
  return [
    ...usageFacts(usage),
    ["Report", join(output, "report.html")],
    ["Labels", join(output, "labels.csv")],
  ];
}

function previewView({ examples, ...definition }: Preview["conditions"][number]): View {
  const lists = ["positive", "negative", "unknown", "unreadable"].map((label): View => {
    const alike = examples.filter((example) => example.label === label);
    if (alike.length === 0 && label === "unreadable") return null;
    const list = alike.map(({ id, quotation, text }) => [
      styled("dim", `${id} `),
      quotation ? `"${excerpt(quotation, Infinity)}"` : excerpt(text, EXAMPLE_LENGTH),
    ]);
    const line = `${label}: ${formatCount(alike.length)} of ${formatCount(examples.length)}`;
    return [BLANK, { line }, { list, limit: EXAMPLES_SHOWN }];
  });
  return [definitionView(definition), lists];
}

export function planScreen(plan: CheckPlan, next: string, remarks: string[] = []): Screen {
  const columns = [plan.by ?? "", ...numeric("Documents", "Sampled")];
  const rows = plan.groups.map(({ value, documents, sampled }) => [
    String(value),
    formatCount(documents),
    formatCount(sampled),
  ]);
  return {
    details: [warnings(plan.notes), BLANK, { table: [columns, rows] }],
    closing: {
      tone: "neutral",
      result: "DRY RUN",
      summary: "Nothing was sent or written. Labels that are already paid for are not counted.",
      items: [...remarks, ...(plan.ungrouped > 0 ? [ungroupedCaveat(plan)] : [])],
      facts: costFacts(plan),
      next,
    },
  };
}

export function unfinishedScreen({ texts, reasons, usage }: UnfinishedError, next: string): Screen {
  return {
    closing: {
      tone: "bad",
      result: "INCOMPLETE",
      summary: `${formatCount(texts.missing)} of ${plural(texts.labelled + texts.missing, "text")} still ${texts.missing === 1 ? "lacks" : "lack"} a label, so there is no result. Paid labels are kept; running again asks only for the rest.`,
      items: reasons,
      facts: usageFacts(usage),
      next,
    },
  };
}
