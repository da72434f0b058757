import { fieldDays, fieldValues, toNumber, WholeFloat } from "./tib-data.mjs";

/** Thousands of contrasts are tried, so the bar stands well above the usual 2. */
const MIN_Z = 4.5;
const VALUES_PER_FIELD = 4;
const MAX_OVERLAP = 0.5;
/** Two conditions that nearly always come together are one. */
const SAME_CONDITION = 0.85;

/**
 * @typedef {import("./finding.mjs").Condition} Condition
 * @typedef {{ comparison: object | null, names: string[], arms: (0 | 1 | undefined)[] }} Split
 * @typedef {Split & { conditions: Condition[], z: number }} Contrast
 */

/**
 * The clearest contrasts for a task, about different documents.
 * @returns {Contrast[]}
 */
export function strongestContrasts(task, corpus, conditions) {
  const ranked = [...candidates(task, corpus, conditions)].sort(
    (a, b) => b.z - a.z || b.conditions[0].subject.length - a.conditions[0].subject.length,
  );
  const chosen = [];
  for (const contrast of ranked) {
    if (contrast.z < MIN_Z || chosen.length === task.max_findings) break;
    const used = chosen.flatMap(({ conditions }) => conditions);
    const isNew = (condition) => used.every((other) => overlap(condition, other) < MAX_OVERLAP);
    if (contrast.conditions.every(isNew)) chosen.push(contrast);
  }
  return chosen;
}

/** The two sides that have most documents to compare. Without metadata, two arbitrary halves. */
export function evenestSplit(task, corpus) {
  const smaller = ({ arms }) => Math.min(...countArms(arms, arms.keys()));
  const [evenest] = [...splitsOf(task, corpus)].sort((a, b) => smaller(b) - smaller(a));
  const arms = corpus.rows.map((_, position) => position % 2);
  return evenest ?? { comparison: null, names: ["one half", "the other half"], arms };
}

function splitsOf(task, corpus) {
  return task.kind === "temporal_change" ? dateSplits(corpus) : groupSplits(task, corpus);
}

function* candidates(task, corpus, conditions) {
  if (task.kind === "compound_association") return yield* associations(corpus.rows, conditions);
  for (const split of splitsOf(task, corpus)) {
    const sizes = countArms(split.arms, split.arms.keys());
    if (Math.min(...sizes) < task.min_group_n) continue;
    for (const condition of conditions) {
      yield {
        ...split,
        conditions: [condition],
        z: Math.abs(zScore(split.arms, sizes, condition)),
      };
    }
  }
}

function* groupSplits(task, corpus) {
  for (const field of task.allowed_metadata_fields.filter((name) => name !== "timestamp")) {
    const values = fieldValues(corpus, field).map(groupValue);
    const commonest = commonestOf(values).slice(0, VALUES_PER_FIELD);
    for (const [a, b] of pairsOf(commonest)) {
      const armOf = new Map([a, b].map((value, arm) => [value, arm]));
      const arms = values.map((value) => armOf.get(value));
      const names = [a, b].map((value) => `with ${field} ${value}`);
      yield { comparison: { field, groups: [[a], [b]] }, names, arms };
    }
  }
}

function* dateSplits(corpus) {
  const days = fieldDays(corpus, "timestamp");
  const sorted = days.filter(Boolean).sort();
  const monthAt = (share) => sorted[Math.floor(sorted.length * share)]?.slice(0, 7);
  for (const month of new Set([0.2, 0.35, 0.5, 0.55, 0.65, 0.8].map(monthAt).filter(Boolean))) {
    const cutoff = `${month}-01`;
    const arms = days.map((day) => day && Number(day >= cutoff));
    const names = [`dated before ${cutoff}`, "dated later"];
    yield { comparison: { field: "timestamp", cutoff }, names, arms };
  }
}

function* associations(rows, conditions) {
  for (const [at, a] of conditions.entries()) {
    const arms = rows.map((_, row) =>
      a.unknown.has(row) ? undefined : Number(a.positive.has(row)),
    );
    const sizes = countArms(arms, arms.keys());
    const names = [`without ${a.subject}`, `with ${a.subject}`];
    for (const b of conditions.slice(at + 1)) {
      const z = zScore(arms, sizes, b);
      const sharesWords = b.words?.some((word) => a.words.includes(word));
      if (z < MIN_Z || sharesWords || overlap(a, b) > SAME_CONDITION) continue;
      yield { comparison: null, names, arms, conditions: [a, b], z };
    }
  }
}

/** The two-proportion z statistic of a condition's rate in arm 1 against arm 0. */
function zScore(arms, sizes, { positive, unknown }) {
  const [hits0, hits1] = countArms(arms, positive);
  const [n0, n1] = countArms(arms, unknown).map((count, arm) => sizes[arm] - count);
  // Fewer hits make the approximation worthless, and a finding needs three documents to quote.
  if (Math.max(hits0, hits1) < 8 || (hits1 < 3 && hits1 / n1 > hits0 / n0)) return 0;
  const rate = (hits0 + hits1) / (n0 + n1);
  return (hits1 / n1 - hits0 / n0) / Math.sqrt(rate * (1 - rate) * (1 / n0 + 1 / n1)) || 0;
}

function countArms(arms, positions) {
  const counts = [0, 0];
  for (const position of positions) if (arms[position] !== undefined) counts[arms[position]] += 1;
  return counts;
}

/** The share of the rarer condition's documents that have the other too. */
function overlap(a, b) {
  const shared = [...a.positive].filter((position) => b.positive.has(position)).length;
  return shared / Math.min(a.positive.size, b.positive.size);
}

function groupValue(value) {
  if (value instanceof WholeFloat) return toNumber(value);
  if (typeof value === "boolean") return Number(value);
  return typeof value === "string" || typeof value === "number" ? value : undefined;
}

function commonestOf(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  counts.delete(undefined);
  return [...counts].sort(([, a], [, b]) => b - a).map(([value]) => value);
}

function pairsOf(items) {
  return items.flatMap((a, at) => items.slice(at + 1).map((b) => [a, b]));
}
