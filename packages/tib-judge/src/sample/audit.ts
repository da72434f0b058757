import { count } from "@plumbline/helpers";
import {
  type Assignment,
  type CheckedFinding,
  type ClaimedState,
  digest,
  OUTSIDE,
  STATES,
  type State,
  type ValidSubmission,
} from "@plumbline/tib-data";
import type { Definition, Document } from "../blind/request.js";
import { positionsOf, where } from "../lists.js";
import { type Cell, cellsOf } from "./cells.js";
import { drawSample, type Sample, type Sampling } from "./draw.js";

/**
 * All that judging and scoring need of one task once its corpus is let go. It is small, and can
 * pass between threads. A document is named by its position in `documents`.
 */
export type Audit = {
  documents: (Document & { quoted: boolean })[];
  findings: AuditFinding[];
};

export type AuditFinding = {
  id: string;
  supporting: number[];
  conditions: AuditCondition[];
  cells: Cell[];
};

export type AuditCondition = Definition & {
  id: string;
  /** The benchmark's name for it. Ids that hold a slash can give two conditions the same one. */
  key: string;
  /** Its place among all conditions of the submission, and so in each annotation. */
  column: number;
  claimed: ClaimedState[];
  strata: Stratum[];
  sides: Side[];
};

/** The quoted documents, or the others of one claimed state, and those that stand for them. */
export type Stratum = { name: State | "quoted"; size: number; sampled: number[] };

/** One side of a finding's comparison, as one condition labels it. */
export type Side = {
  size: number;
  positive: number;
  unknown: number;
  /** Its documents claimed unknown that chance put in the sample. */
  sampledUnknown: number[];
};

/** What ties a stored result to the inputs it was made from. */
export type Binding = { task_sha256: string; submission_sha256: string; corpus_sha256: string };

export function bindingOf({ task, sha256 }: ValidSubmission): Binding {
  return {
    task_sha256: digest(task),
    submission_sha256: sha256,
    corpus_sha256: task.corpus_sha256,
  };
}

/** Draws a submission's sample and notes what it claims of each sampled document. */
export function drawAudit(valid: ValidSubmission, sampling: Sampling): Audit {
  const { task, corpus, submission } = valid;
  const corpusIds = corpus.rows.map((row) => row.doc_id);
  const sample = drawSample(
    { taskId: task.task_id, corpusIds, findings: submission.findings },
    sampling,
  );
  const inCorpus = sample.documentIds.flatMap((id) => corpus.positions.get(id) ?? []);
  const documents = inCorpus
    .flatMap((position) => corpus.rows[position] ?? [])
    .map(({ doc_id, text }) => ({ doc_id, text, quoted: sample.quoted.has(doc_id) }));
  const quoted = positionsOf(documents, (document) => document.quoted);
  const drawn = documents.map(({ doc_id, quoted }, at) => ({
    position: inCorpus[at] ?? -1,
    quoted,
    chance: sample.chances.get(doc_id) ?? 1,
  }));

  let columns = 0;
  const findings = valid.findings.map((checked) => {
    const { finding_id, definitions, assignments, evidence } = checked.finding;
    const supporting = evidence.filter(({ role }) => role === "supporting").map((s) => s.doc_id);
    const conditions = definitions.map(({ condition_id: id, inclusion, exclusion }, at) => {
      const claimed = inCorpus.map((position) => checked.states[at]?.[position] ?? OUTSIDE);
      const assignment = assignments.find(({ condition_id }) => condition_id === id);
      const atRandom = drawnByChance(sample, assignment);
      return {
        id,
        key: `${finding_id}/${id}`,
        column: columns++,
        inclusion,
        exclusion,
        claimed,
        strata: strataOf(assignment, claimed, quoted, atRandom),
        sides: sidesOf(checked, at, inCorpus, atRandom),
      };
    });
    const isSupporting = (id: string): boolean => supporting.includes(id);
    return {
      id: finding_id,
      supporting: positionsOf(sample.documentIds, isSupporting),
      conditions,
      cells: cellsOf(checked, drawn),
    };
  });
  return { documents, findings };
}

export function conditionsOf(audit: Audit): AuditCondition[] {
  return audit.findings.flatMap(({ conditions }) => conditions);
}

/** Claims as the benchmark files them: of two conditions with one key, the later stands for both. */
export function claimsByKey(audit: Audit): Map<string, ClaimedState[]> {
  return new Map(conditionsOf(audit).map(({ key, claimed }) => [key, claimed]));
}

/** A simple random sample of each list. A participant can steer which others are sampled. */
function drawnByChance(sample: Sample, assignment: Assignment | undefined): number[] {
  const drawn = assignment && sample.representative.get(assignment);
  return positionsOf(sample.documentIds, (id) => drawn?.has(id) === true && !sample.quoted.has(id));
}

function strataOf(
  assignment: Assignment | undefined,
  claimed: readonly ClaimedState[],
  quoted: readonly number[],
  atRandom: readonly number[],
): Stratum[] {
  const census = quoted.filter((at) => claimed[at] !== OUTSIDE);
  const strata = STATES.map((name) => {
    const isClaimed = (at: number): boolean => claimed[at] === name;
    const size = (assignment?.[`${name}_doc_ids`].length ?? 0) - count(quoted, isClaimed);
    return { name, size, sampled: atRandom.filter(isClaimed) };
  });
  return [{ name: "quoted", size: census.length, sampled: census }, ...strata];
}

/** The two groups. In a compound finding: each state of the other condition, and the whole. */
function sidesOf(
  { population, groups, states }: CheckedFinding,
  condition: number,
  inCorpus: readonly number[],
  atRandom: readonly number[],
): Side[] {
  const own = states[condition] ?? [];
  const other = states[1 - condition];
  const sides = other
    ? [where(population, other, "positive"), where(population, other, "negative"), population]
    : [where(population, groups, 0), where(population, groups, 1)];
  return sides.map((members) => {
    const unknown = new Set(where(members, own, "unknown"));
    return {
      size: members.length,
      positive: where(members, own, "positive").length,
      unknown: unknown.size,
      sampledUnknown: atRandom.filter((at) => unknown.has(inCorpus[at] ?? -1)),
    };
  });
}
