import { join } from "node:path";
import {
  type Closing,
  excerpt,
  formatCount,
  type Printer,
  plural,
  styled,
} from "@plumbline/display";
import type {
  CheckPlan,
  CheckResult,
  ConditionResult,
  Definition,
  Preview,
  UnfinishedError,
} from "@plumbline/tib-judge";
import { costFacts } from "../judging/closing.js";
import { usageFacts } from "../judging/traffic.js";
import { sameCommand } from "../next-step.js";
import { terminal } from "../output.js";
import { numeric } from "../report/tables.js";
import { checkCaveats, conditionCaveats, ungroupedCaveat } from "./caveats.js";
import { groupsTable, strataTable } from "./tables.js";
import { answerLines, correctedLines, verdictOf } from "./wording.js";

const STRATA_SHOWN = 8;
const EXAMPLES_SHOWN = 5;
const EXAMPLE_LENGTH = 240;

function printDefinition({ inclusion, exclusion }: Definition): void {
  terminal.err.heading(inclusion);
  if (exclusion) terminal.err.paragraph(styled("dim", `Excluded: ${exclusion}`));
}

/** A condition's tables and caveats, for people. */
export function printCondition(by: string | null, condition: ConditionResult): void {
  const { err } = terminal;
  printDefinition(condition);
  err.line();
  err.table(...groupsTable(by, condition));
  const { difference } = condition;
  if (difference?.within?.difference) {
    err.line();
    err.table(...strataTable(difference, difference.within, STRATA_SHOWN));
  }
  const caveats = conditionCaveats(condition);
  if (caveats.length > 0) err.line();
  err.list(caveats);
}

/** The answer itself. Among several conditions, each line starts with its own. */
export function printAnswers({ conditions }: CheckResult, printer: Printer): void {
  terminal.err.line();
  for (const condition of conditions) {
    const subject = conditions.length > 1 ? `${excerpt(condition.inclusion, 200)} ` : "";
    for (const line of [...answerLines(condition), ...correctedLines(condition)]) {
      printer.line(subject + line);
    }
  }
}

export function checkClosing(result: CheckResult, output: string): Closing {
  const [first, ...others] = result.conditions;
  const verdict = first && others.length === 0 ? verdictOf(first) : undefined;
  const verdicts = result.conditions.map(
    (one) => [verdictOf(one).result, excerpt(one.inclusion)] as const,
  );
  return {
    ...(verdict ?? { tone: "neutral", result: "CHECKED" }),
    items: checkCaveats(result),
    facts: [
      ...(verdict ? [] : verdicts),
      ...usageFacts(result.usage),
      ["Report", join(output, "report.html")],
      ["Labels", join(output, "labels.csv")],
    ],
  };
}

export function printPreview({ conditions, usage }: Preview): void {
  const { err } = terminal;
  for (const { examples, ...definition } of conditions) {
    printDefinition(definition);
    for (const label of ["positive", "negative", "unknown", "unreadable"]) {
      const alike = examples.filter((example) => example.label === label);
      if (alike.length === 0 && label === "unreadable") continue;
      err.line();
      err.line(`${label}: ${formatCount(alike.length)} of ${formatCount(examples.length)}`);
      const lines = alike.map(({ id, quotation, text }) => [
        styled("dim", `${id} `),
        quotation ? `"${excerpt(quotation, Infinity)}"` : excerpt(text, EXAMPLE_LENGTH),
      ]);
      err.list(lines, EXAMPLES_SHOWN);
    }
  }
  err.closing({
    tone: "neutral",
    result: "PREVIEW",
    summary:
      "No rate is given for so few. If the model reads these as you would, run the check, which reuses their labels. If not, reword the --condition or add an --exclude.",
    facts: usageFacts(usage),
    next: sameCommand("--preview"),
  });
}

export function printPlan(plan: CheckPlan, remarks: string[] = []): void {
  terminal.err.line();
  terminal.err.table(
    [plan.by ?? "", ...numeric("Documents", "Sampled")],
    plan.groups.map((one) => [
      String(one.value),
      formatCount(one.documents),
      formatCount(one.sampled),
    ]),
  );
  terminal.err.closing({
    tone: "neutral",
    result: "DRY RUN",
    summary: "Nothing was sent or written. Labels that are already paid for are not counted.",
    items: [...remarks, ...(plan.ungrouped > 0 ? [ungroupedCaveat(plan)] : [])],
    facts: costFacts(plan),
    next: sameCommand(),
  });
}

export function unfinishedClosing({ texts, reasons, usage }: UnfinishedError): Closing {
  return {
    tone: "bad",
    result: "INCOMPLETE",
    summary: `${formatCount(texts.missing)} of ${plural(texts.labelled + texts.missing, "text")} still ${texts.missing === 1 ? "lacks" : "lack"} a label, so there is no result. Paid labels are kept; running again asks only for the rest.`,
    items: reasons,
    facts: usageFacts(usage),
    next: sameCommand(),
  };
}
