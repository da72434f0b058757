import { plural } from "@plumbline/display";
import type { Corpus } from "../data/corpus.js";
import type { Task } from "../data/task.js";
import { quoted, quotedList } from "../text.js";
import { type Assignment, type Definition, type Report, repeatsIn } from "./schema.js";

export const STATES = ["positive", "negative", "unknown"] as const;
/** The state of a document that a finding's filters leave out. */
export const OUTSIDE = "outside_selected_population";
const TWICE = "twice";

export type State = (typeof STATES)[number];
export type ClaimedState = State | typeof OUTSIDE;

/** One condition's claimed state at each corpus position. */
export type States = readonly ClaimedState[];

/** The assignments in the order of the definitions, unless the two do not match. */
export function matchAssignments(
  definitions: readonly Definition[],
  assignments: readonly Assignment[],
  task: Task,
  report: Report,
): Assignment[] | undefined {
  const needed = task.kind === "compound_association" ? 2 : 1;
  for (const [key, { length }] of Object.entries({ definitions, assignments })) {
    if (length === needed) continue;
    report("A1", [key], `holds ${length}; a ${task.kind} finding has exactly ${needed}`);
  }
  const ids = definitions.map((definition) => definition.condition_id);
  const repeats = repeatsIn(ids);
  if (repeats.length > 0) {
    report("A2", ["definitions"], `use the condition_id ${quotedList(repeats)} twice`);
    return undefined;
  }
  const matched = ids.flatMap((id) => assignments.find((one) => one.condition_id === id) ?? []);
  if (matched.length !== ids.length || matched.length !== assignments.length) {
    const given = quotedList(assignments.map((assignment) => assignment.condition_id));
    report("A2", ["assignments"], `are for ${given}, but the definitions are ${quotedList(ids)}`);
    return undefined;
  }
  return matched.length === needed ? matched : undefined;
}

/** An assignment's states, unless its three lists fail to partition the population. */
export function readStates(
  assignment: Assignment,
  population: readonly number[],
  corpus: Corpus,
  reportFault: (rule: string, message: string) => void,
): States | undefined {
  const states = new Array<ClaimedState | undefined>(corpus.rows.length).fill(OUTSIDE);
  for (const position of population) states[position] = undefined;
  const faults = new Map<string, string[]>();
  const note = (fault: string, id: string): void => {
    const ids = faults.get(fault) ?? [];
    faults.set(fault, ids);
    ids.push(id);
  };

  for (const state of STATES) {
    for (const id of assignment[`${state}_doc_ids`]) {
      const fault = assign(states, corpus.positions.get(id), state);
      if (fault !== undefined) note(fault, id);
    }
  }
  for (const position of population) {
    if (states[position] !== undefined) continue;
    note("in the population but in no list", corpus.rows[position]?.doc_id ?? "");
  }

  for (const [fault, ids] of faults) {
    const message = `for ${quoted(assignment.condition_id)}, ${plural(ids.length, "document is", "documents are")} ${fault}: ${quotedList(ids)}`;
    reportFault(fault.endsWith(TWICE) ? "S1" : "A3", message);
  }
  return faults.size === 0 ? (states as States) : undefined;
}

/** Gives a document its state, or says why it cannot have it. */
function assign(
  states: (ClaimedState | undefined)[],
  position: number | undefined,
  state: State,
): string | undefined {
  if (position === undefined) return `${state} but not in the corpus`;
  const earlier = states[position];
  states[position] ??= state;
  if (earlier === undefined) return undefined;
  if (earlier === OUTSIDE) return `${state} but outside the population`;
  return earlier === state ? `${state} ${TWICE}` : `both ${earlier} and ${state}`;
}
