import {
  type Closing,
  formatInterval,
  formatNumber,
  formatPValue,
  formatSigned,
  plural,
} from "@plumbline/display";
import {
  type Comparison,
  compareReports,
  type Difference,
  TASK_STATUSES,
} from "@plumbline/tib-judge";
import { ExitCode } from "../exit-code.js";
import { printLine, terminal, tibCommand } from "../output.js";
import { outdatedNote, oversizedNote } from "../ranking/notes.js";
import { numeric } from "../report/tables.js";
import { judgeCautions, STATUS_WORDS } from "../report/wording.js";
import type { Context } from "../usage/define.js";

type Flags = { repeatA?: string[]; repeatB?: string[]; json?: boolean };

const SIDES = ["a", "b"] as const;
const TASKS_NAMED = 3;
const signed = (value: number | null): string => formatSigned(value, 1);

export default async function compare(flags: Flags, { operands }: Context): Promise<ExitCode> {
  const [a = "", b = ""] = operands;
  const { repeatA = [], repeatB = [] } = flags;
  const comparison = await compareReports([a, ...repeatA], [b, ...repeatB]);
  const { tasks, coverage, audited_quality: audited } = comparison;
  const measure = audited ? "audited_quality" : "quality";
  const decisive = audited ?? comparison.quality;
  const { paired_tasks, difference, interval, p, result } = decisive;
  const line = { tasks, paired_tasks, difference, interval, p, coverage, measure, result };
  printLine(flags.json ? comparison : line);

  printTables(comparison);
  const doubts = doubtsOf(comparison);
  terminal.err.closing({
    ...verdict(decisive, measure.replace("_", " ")),
    ...(doubts.length > 0 && { tone: "warn" }),
    items: [...doubts, ...notesOf(comparison, decisive), ...widestGaps(comparison)],
    facts: [
      ["A", [a, ...repeatA].join(", ")],
      ["B", [b, ...repeatB].join(", ")],
    ],
    next: flags.json ? undefined : tibCommand(...process.argv.slice(2), "--json"),
  });
  return ExitCode.ok;
}

function printTables({ coverage, quality, audited_quality }: Comparison): void {
  terminal.err.heading("Coverage");
  terminal.err.table(
    ["", ...numeric(...TASK_STATUSES.map((status) => STATUS_WORDS[status]))],
    SIDES.map((side) => [
      side.toUpperCase(),
      ...TASK_STATUSES.map((status) => coverage[side][status]),
    ]),
  );
  const row = (name: string, one: Difference): (string | number)[] => [
    name,
    one.paired_tasks,
    formatNumber(one.mean_a, 1),
    formatNumber(one.mean_b, 1),
    signed(one.difference),
    formatInterval(one.interval, signed),
    formatPValue(one.p),
  ];
  terminal.err.heading("Paired tasks, with abstained, invalid and missing ones at 0");
  terminal.err.table(
    ["", ...numeric("tasks", "A", "B", "A - B", "95% interval", "sign-flip test")],
    [...(audited_quality ? [row("audited", audited_quality)] : []), row("quality", quality)],
  );
}

function verdict({ paired_tasks, difference, result }: Difference, measure: string): Closing {
  if (difference === null) {
    return {
      tone: "warn",
      result: "NO COMPARISON",
      summary: "No task is settled in both reports.",
    };
  }
  const gap = `${signed(difference)} points of ${measure} over ${plural(paired_tasks, "task")}`;
  if (result === "unsettled") {
    const summary = `${gap}, but the result would be another if the open tasks scored 0.`;
    return { tone: "warn", result: "UNSETTLED", summary };
  }
  if (result === "no-clear-difference") {
    return { tone: "neutral", result: "NO CLEAR DIFFERENCE", summary: `${gap} could be noise.` };
  }
  const summary = `${gap} is more than noise, on these corpora and for this judge.`;
  return { tone: "good", result: result === "a-ahead" ? "A IS AHEAD" : "B IS AHEAD", summary };
}

/** What may make the verdict wrong, and so keeps it from looking good. */
function doubtsOf(comparison: Comparison): string[] {
  const { outdated_reports: outdated, counted_as_zero: zeroed } = comparison;
  return [
    ...judgeCautions(comparison),
    ...outdated.map(outdatedNote),
    ...SIDES.flatMap((side) => oversizedNote(side.toUpperCase(), zeroed[side])),
  ];
}

function notesOf(comparison: Comparison, { open_tasks, bounds, result }: Difference): string[] {
  const { quality, audited_quality: audited, counted_as_zero: zeroed } = comparison;
  const vague = SIDES.filter((side) => audited !== null && zeroed[side].uncertain > 0);
  return [
    open_tasks > 0 &&
      `The judge left ${plural(open_tasks, "task")} open; with any scores there, A - B over all tasks lies within ${formatInterval(bounds, signed)}.`,
    ...vague.map(
      (side) =>
        `${side.toUpperCase()} gets an audited 0 for ${plural(zeroed[side].uncertain, "task")} that its own findings left uncertain.`,
    ),
    quality.result !== result && "The benchmark's own quality gives another verdict.",
  ].filter((note) => note !== false);
}

function widestGaps({ audited_task_scores, task_scores }: Comparison): string[] {
  return (audited_task_scores ?? task_scores)
    .flatMap(({ task_id, a, b }) =>
      a === null || b === null || a === b ? [] : { task_id, gap: a - b },
    )
    .sort((one, other) => Math.abs(other.gap) - Math.abs(one.gap))
    .slice(0, TASKS_NAMED)
    .map(({ task_id, gap }) => `${task_id}: ${signed(gap)}`);
}
