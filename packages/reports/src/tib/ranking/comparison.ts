import {
  type Closing,
  formatInterval,
  formatNumber,
  formatPValue,
  formatSigned,
  numeric,
  plural,
  type View,
} from "@plumbline/display";
import type { Comparison, Difference, TaskStatus } from "@plumbline/tib-judge";
import { judgeCautions, STATUS_WORDS } from "../report/wording.js";
import type { Screen } from "../screen.js";
import { outdatedNote, oversizedNote } from "./notes.js";

const SIDES = ["a", "b"] as const;
const TASKS_NAMED = 3;
const signed = (value: number | null): string => formatSigned(value, 1);

/** `reports` are the files of each side. */
export function comparisonScreen(
  comparison: Comparison,
  reports: { a: readonly string[]; b: readonly string[] },
  next?: string,
): Screen {
  const { audited_quality: audited, quality } = comparison;
  const decisive = audited ?? quality;
  const doubts = doubtsOf(comparison);
  return {
    details: tables(comparison),
    closing: {
      ...verdict(decisive, audited ? "audited quality" : "quality"),
      ...(doubts.length > 0 && { tone: "warn" }),
      items: [...doubts, ...notesOf(comparison, decisive), ...widestGaps(comparison)],
      facts: SIDES.map((side) => [side.toUpperCase(), reports[side].join(", ")]),
      next,
    },
  };
}

function tables({ coverage, quality, audited_quality }: Comparison): View {
  const statuses = Object.keys(STATUS_WORDS) as TaskStatus[];
  const counts = SIDES.map((side) => [
    side.toUpperCase(),
    ...statuses.map((status) => coverage[side][status]),
  ]);
  const row = (name: string, one: Difference): (string | number)[] => [
    name,
    one.paired_tasks,
    formatNumber(one.mean_a, 1),
    formatNumber(one.mean_b, 1),
    signed(one.difference),
    formatInterval(one.interval, signed),
    formatPValue(one.p),
  ];
  const figures = numeric("tasks", "A", "B", "A - B", "95% interval", "sign-flip test");
  const rows = [
    ...(audited_quality ? [row("audited", audited_quality)] : []),
    row("quality", quality),
  ];
  return [
    { heading: "Coverage" },
    { table: [["", ...numeric(...Object.values(STATUS_WORDS))], counts] },
    { heading: "Paired tasks, with abstained, invalid and missing ones at 0" },
    { table: [["", ...figures], rows] },
  ];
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
