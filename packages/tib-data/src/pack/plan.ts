import { sum } from "@plumbline/helpers";
import { type Documents, dateAdvice, unknownField } from "../raw/documents.js";
import { type Field, narrowed } from "../raw/field.js";
import { selectDocuments } from "../raw/filter.js";
import { findField, YEAR } from "../raw/names.js";
import { MIN_ARM_ROWS } from "../submission/robustness.js";
import type { Question } from "./questions.js";

/** Every finding's statistics are worked out within these, whether or not it may filter on them. */
export const AXIS_FIELDS: readonly string[] = ["entity_id", "rating", "timestamp"];

const EMAIL_ADDRESS = /\w@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2}/i;

/** What a question comes to on a given corpus. */
export type Plan = {
  question: Question;
  /** Which documents the task has. */
  positions: Int32Array;
  /** What a finding may filter and group by. */
  fields: string[];
  /** What the task's rows hold besides id and text. The judge is sent whole rows. */
  kept: string[];
  minPopulation: number;
  minGroup: number;
  notes: string[];
};

/** Why no valid finding could answer a question. */
export type PlanFault = { place: string; message: string };

/** The fields that the questions need. To one that names none, any could be of use. */
export function fieldsToRead(questions: readonly Question[], { origins }: Documents): string[] {
  if (questions.some(({ fields }) => fields === undefined)) return [...origins.keys()];
  const names = questions.flatMap(({ fields = [] }) => fields);
  return [...new Set([...AXIS_FIELDS, ...names].flatMap((name) => findField(name, origins) ?? []))];
}

/** The minimums default to the benchmark's: a tenth and a hundredth of the documents. */
export function planTask(question: Question, documents: Documents): Plan | PlanFault[] {
  const { origins } = documents;
  const selection = selectDocuments(
    question.where === undefined ? [] : [question.where],
    documents,
  );
  const unknown = (question.fields ?? [])
    .filter((name) => findField(name, origins) === undefined)
    .map((name) => ({ place: "fields", message: unknownField(name, documents) }));
  if ("message" in selection) return [{ place: "where", ...selection }, ...unknown];
  if (unknown.length > 0) return unknown;

  const { positions, notes } = selection;
  const inTask = (name: string): Field => narrowed(documents.column(name), positions);
  const named = question.fields?.flatMap((name) => findField(name, origins) ?? []);
  const fields = named
    ? [...new Set(named)]
    : [...origins.keys()].filter((name) => isUsable(inTask(name)));
  const wanted = new Set([...fields, ...AXIS_FIELDS, ...(named ? [] : ["title"])]);
  const plan = {
    question,
    positions,
    fields,
    kept: [...origins.keys()].filter((name) => name !== YEAR && wanted.has(name)),
    minPopulation: question.min_population_n ?? Math.ceil(positions.length / 10),
    minGroup: question.min_group_n ?? Math.max(MIN_ARM_ROWS, Math.ceil(positions.length / 100)),
    notes,
  };
  const faults = planFaults(plan, documents, inTask);
  return faults.length > 0 ? faults : plan;
}

/**
 * Names and free text differ from row to row, so no group could be made of them. E-mail addresses
 * repeat where customers write again, and are sent only to a question that names them.
 */
function isUsable(field: Field): boolean {
  if (field.values.some((value) => EMAIL_ADDRESS.test(String(value)))) return false;
  const distinct = field.values.length;
  const isOrdered = field.name === "timestamp" || (field.type === "number" && field.name !== YEAR);
  return distinct >= 2 && (isOrdered || distinct <= filledRows(field) / 2);
}

function planFaults(
  plan: Plan,
  documents: Documents,
  inTask: (name: string) => Field,
): PlanFault[] {
  const { question, positions, fields, minPopulation, minGroup } = plan;
  const canSplit = (name: string): boolean => {
    const field = inTask(name);
    return filledRows(field) >= 2 * minGroup && field.values.length >= 2;
  };
  const needs = `two groups of ${minGroup} rows or more`;
  const faults: PlanFault[] = [];
  if (minPopulation > positions.length) {
    faults.push({ place: "min_population_n", message: `exceeds the ${positions.length} rows` });
  }
  if (
    question.kind === "temporal_change" &&
    !(documents.origins.has("timestamp") && canSplit("timestamp"))
  ) {
    faults.push({
      place: "kind",
      message: `needs dates that make ${needs}; ${dateAdvice(documents)}`,
    });
  }
  if (
    question.kind === "group_difference" &&
    !fields.some((name) => name !== "timestamp" && canSplit(name))
  ) {
    faults.push({ place: "kind", message: `needs a field whose values make ${needs}` });
  }
  return faults;
}

function filledRows({ counts }: Field): number {
  return sum(counts);
}
