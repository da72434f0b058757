import {
  CHOICE_NAMES,
  type Criterion,
  fillCriterion,
  type Json,
  type Label,
  materialOf,
  type Pair,
  readableText,
  type Shown,
} from "@plumbline/contracts";
import { placeOf } from "./calibration/index.js";

type Output = { criterion: Criterion; evidence: Json; pair?: Pair; row: Shown };

export type ItemToLabel = Output & { unfilled: Criterion };

export type Part = [heading: string, text: string];

/** The label that a file has for an output, where another level was given. */
export type Kept = Pick<Label, "source"> & { level: number };

export const AFTER_UNDO = {
  undone: "Undone.",
  "still-labelled":
    "Your label is taken back, but that output was labelled in another tab or terminal too, and that label stays.",
  "nothing-to-undo": "There is nothing to undo.",
  "file-edited": "The label file was edited since; change the label there.",
  calibrated: "The judge was calibrated since, so a new level would not be blind.",
};

export function describeSaving(
  { compares }: Criterion,
  level: number,
  kept?: Kept | "rubric-changed",
): string {
  if (kept === "rubric-changed")
    return "Not saved: the rubric has changed. Read it, and label this output again.";
  const nameOf = (one: number): string => (compares ? `${CHOICE_NAMES[one]}` : `level ${one}`);
  if (!kept) return `Saved ${nameOf(level)}.`;
  return `Not saved: ${placeOf(kept.source)} has ${nameOf(kept.level)} for that output already. If ${nameOf(level)} is right, change it there.`;
}

export function isOneKey({ levels }: Criterion): boolean {
  return levels.every(({ level }) => level >= 0 && level <= 9);
}

/** All that the judge is shown of an output. The output, or the two answers, come last. */
export function partsToLabel({ criterion, row, evidence, pair }: Output): Part[] {
  const parts: [string, Json | undefined][] = [
    ["Input", row.input],
    ["Reference", row.reference],
    ...Object.entries(materialOf(criterion, row)),
    ["Output", pair ? undefined : evidence],
    ["First answer", pair?.first],
    ["Second answer", pair?.second],
  ];
  return parts.flatMap(([heading, value]): Part[] =>
    value === undefined ? [] : [[heading, readableText(value)]],
  );
}

/** Each with its own question and anchors, where it fills them otherwise than the item does. */
export function workedExamples({
  criterion,
  unfilled,
}: ItemToLabel): { title: string; parts: Part[] }[] {
  const anchorsOf = ({ levels }: Criterion): string =>
    levels.map(({ level, anchor }) => `${level}: ${anchor}`).join("\n");
  return (unfilled.examples ?? []).map(({ response, level, note, ...row }) => {
    const own = fillCriterion(unfilled, row);
    const parts: (Part | false)[] = [
      own.question !== criterion.question && ["Question", own.question],
      anchorsOf(own) !== anchorsOf(criterion) && ["Anchors", anchorsOf(own)],
      ...partsToLabel({ criterion, row, evidence: response }),
      !!note && ["Why", note],
    ];
    return { title: `Example of level ${level}`, parts: parts.filter((part) => part !== false) };
  });
}
