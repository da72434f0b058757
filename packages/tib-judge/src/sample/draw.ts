import { type Assignment, STATES } from "@plumbline/tib-data";
import { lowestRanked } from "./rank.js";

export const MIN_BUDGET = 60;
export const MAX_BUDGET = 2000;

/** The secret that fixes every draw, and the number of documents audited per task. */
export type Sampling = { seed: string; budget: number };

/** The part of a finding that the sampler reads. */
export type SampledFinding = {
  finding_id: string;
  assignments: readonly Assignment[];
  evidence: readonly { doc_id: string }[];
};

export type Sample = {
  /** In corpus order. */
  documentIds: string[];
  /** The documents that the participant chose, by quoting them. */
  quoted: Set<string>;
  /**
   * For each assignment, the sampled documents that chance alone picked from its lists. The rest
   * came in through another condition's lists, which favour that condition's rare states.
   */
  representative: Map<Assignment, Set<string>>;
  /** The chance that each sampled document had of being drawn, had it not been quoted. */
  chances: Map<string, number>;
};

/** The agent's doing, unlike any other fault in drawing a sample, and so it costs the task. */
export class TooManyQuotationsError extends RangeError {}

type List = { assignment: Assignment; key: string; ids: readonly string[] };

/**
 * Draws the audit sample of one task: every quoted document, an equal quota from each list of
 * each assignment, then the whole corpus up to the budget.
 *
 * @throws RangeError if the budget is out of range, or the quoted documents fill over half of it.
 */
export function drawSample(
  task: { taskId: string; corpusIds: readonly string[]; findings: readonly SampledFinding[] },
  { seed, budget }: Sampling,
): Sample {
  const quoted = new Set(task.findings.flatMap(({ evidence }) => evidence.map((s) => s.doc_id)));
  checkBudget(budget, quoted.size);

  const lists = task.findings.flatMap(listsOf);
  const quota = Math.max(1, Math.floor((budget - quoted.size) / (2 * lists.length)));
  const draws = lists.map(({ assignment, key, ids }) => ({
    assignment,
    ids: lowestRanked(ids, quota, seed, key),
  }));
  const chosen = new Set([...quoted, ...draws.flatMap(({ ids }) => ids)]);

  // Documents already chosen are ranked too: those the fill passes over are as random as the rest.
  const fill: string[] = [];
  for (const id of lowestRanked(task.corpusIds, budget, seed, task.taskId)) {
    if (chosen.size >= budget) break;
    chosen.add(id);
    fill.push(id);
  }

  const representative = new Map<Assignment, Set<string>>();
  for (const { assignment, ids } of draws) {
    representative.set(assignment, new Set([...(representative.get(assignment) ?? fill), ...ids]));
  }
  return {
    documentIds: task.corpusIds.filter((id) => chosen.has(id)),
    quoted,
    representative,
    chances: chancesOf(chosen, lists, quota, fill.length / task.corpusIds.length),
  };
}

/** Draws are independent, but lists whose keys collide rank their documents alike. */
function chancesOf(
  chosen: ReadonlySet<string>,
  lists: readonly List[],
  quota: number,
  fillChance: number,
): Map<string, number> {
  const byKey = new Map([...chosen].map((id) => [id, new Map<string, number>()]));
  for (const { key, ids } of lists) {
    const chance = Math.min(1, quota / ids.length);
    for (const id of ids) {
      const draws = byKey.get(id);
      draws?.set(key, Math.max(chance, draws.get(key) ?? 0));
    }
  }
  return new Map(
    [...byKey].map(([id, draws]) => [
      id,
      1 - [...draws.values()].reduce((missed, chance) => missed * (1 - chance), 1 - fillChance),
    ]),
  );
}

function listsOf({ finding_id, assignments }: SampledFinding): List[] {
  return assignments.flatMap((assignment) =>
    STATES.map((state) => ({
      assignment,
      key: `${finding_id}/${assignment.condition_id}/${state}`,
      ids: assignment[`${state}_doc_ids`],
    })).filter(({ ids }) => ids.length > 0),
  );
}

export function checkBudget(budget: number, quoted = 0): void {
  if (!Number.isInteger(budget) || budget < MIN_BUDGET || budget > MAX_BUDGET) {
    throw new RangeError(
      `the audit budget must be a whole number from ${MIN_BUDGET} to ${MAX_BUDGET}, not ${budget}`,
    );
  }
  if (quoted > Math.floor(budget / 2)) {
    throw new TooManyQuotationsError(
      `the findings quote ${quoted} documents, over half of the audit budget of ${budget}; this submission needs a budget of ${2 * quoted} or more`,
    );
  }
}
