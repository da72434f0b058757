import { sumBy } from "@plumbline/helpers";
import type { Corpus } from "../data/corpus.js";
import { fieldValues, perCorpus } from "../data/fields.js";
import { isJsonNumber, type Json } from "../json/value.js";
import { messageForm, scalarForm } from "../json/write.js";
import { compareCodePoints, isBlank } from "../text.js";
import { addTo, effect, type Figure, figure, type Outcome, pooled, type Tally } from "./tally.js";

export const AXES = ["entity_id", "rating", "report_year"] as const;
export const MIN_ARM_ROWS = 5;

export type Axis = (typeof AXES)[number];

/** What the judge is shown of one axis. */
export type AxisAudit = {
  comparable_strata: { stratum: string; arm0_n: number; arm1_n: number; delta_pp: Figure }[];
  removed_stratum: string | null;
  universe_n: number;
  missing_metadata_n: number;
};

/** The population's rows that share a value of an axis. `position` is that of one such row. */
export type Stratum = { name: string; position: number; rows: number; tally: Tally };

/** Python's `str()` of the value, so 5 and "5" share a stratum and 5.0 is another. */
export function stratumName(value: Json): string | undefined {
  if (value === null) return undefined;
  if (typeof value === "string") return isBlank(value) ? undefined : value;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number" && !Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  return isJsonNumber(value) ? scalarForm(value) : messageForm(value);
}

/** Whether an effect survives within the strata of one axis. `outcomes` follows `population`. */
export function auditAxis(
  axis: Axis,
  corpus: Corpus,
  population: readonly number[],
  outcomes: readonly (Outcome | undefined)[],
): { statistics: Record<string, Figure>; audit: AxisAudit; strata: Stratum[] } {
  const { strata, missing } = stratify(axis, corpus, population, outcomes);
  const eligible = strata.filter(({ tally }) => isComparable(tally)).sort(byName);
  const largest = strata.reduce<Stratum | undefined>(larger, undefined);
  const named = pool(strata);
  const covered = pool(eligible);
  const rest = pool(strata.filter((stratum) => stratum !== largest));
  const effects = eligible.map(({ tally }) => effect(tally));
  const weighted = sumBy(eligible, ({ tally }) => known(tally) * effect(tally));
  const mostHits = strata.reduce((most, { tally }) => Math.max(most, hits(tally)), 0);

  const statistics = {
    strata_n: strata.length,
    missing_metadata_n: missing.rows,
    eligible_strata_n: eligible.length,
    covered_known_n: known(covered),
    excluded_known_n: known(named) + known(missing.tally) - known(covered),
    standardized_delta_pp: figure(weighted / known(covered)),
    covered_crude_delta_pp: figure(effect(covered)),
    min_stratum_delta_pp: figure(effects.reduce((a, b) => Math.min(a, b), Infinity)),
    max_stratum_delta_pp: figure(effects.reduce((a, b) => Math.max(a, b), -Infinity)),
    drop_largest_n: largest?.rows ?? 0,
    drop_largest_arm0_n: rest.n0,
    drop_largest_arm1_n: rest.n1,
    drop_largest_delta_pp: isComparable(rest) ? figure(effect(rest)) : null,
    support_missing_metadata_n: hits(missing.tally),
    max_support_share: figure(mostHits / hits(named)),
  };
  const audit = {
    comparable_strata: eligible.map(({ name, tally }) => ({
      stratum: name,
      arm0_n: tally.n0,
      arm1_n: tally.n1,
      delta_pp: figure(effect(tally)),
    })),
    removed_stratum: largest?.name ?? null,
    universe_n: population.length,
    missing_metadata_n: missing.rows,
  };
  return { statistics, audit, strata };
}

export function isComparable({ n0, n1 }: Tally): boolean {
  return Math.min(n0, n1) >= MIN_ARM_ROWS;
}

function stratify(
  axis: Axis,
  corpus: Corpus,
  population: readonly number[],
  outcomes: readonly (Outcome | undefined)[],
): { strata: Stratum[]; missing: Stratum } {
  const { names, indexes } = strataOf(corpus, axis);
  const [strata, missing] = [names.map(empty), empty("")];
  for (let at = 0; at < population.length; at += 1) {
    const position = population[at] ?? 0;
    const stratum = strata[indexes[position] ?? names.length] ?? missing;
    const outcome = outcomes[at];
    stratum.position = position;
    stratum.rows += 1;
    if (outcome !== undefined) addTo(stratum.tally, outcome);
  }
  return { strata: strata.filter(({ rows }) => rows > 0), missing };
}

/** The names of an axis's strata, and for each row the index of its own. */
const strataOf = perCorpus((corpus, axis) => {
  const indexOf = new Map<string, number>();
  const indexes: (number | undefined)[] = [];
  for (const value of fieldValues(corpus, axis)) {
    const name = stratumName(value);
    if (name !== undefined && !indexOf.has(name)) indexOf.set(name, indexOf.size);
    indexes.push(name === undefined ? undefined : indexOf.get(name));
  }
  return { names: [...indexOf.keys()], indexes };
});

function larger(best: Stratum | undefined, next: Stratum): Stratum {
  return best && (next.rows - best.rows || byName(best, next)) < 0 ? best : next;
}

const empty = (name: string): Stratum => ({ name, position: 0, rows: 0, tally: pooled([]) });
const byName = (a: Stratum, b: Stratum): number => compareCodePoints(a.name, b.name);
const pool = (strata: Stratum[]): Tally => pooled(strata.map((stratum) => stratum.tally));
const known = ({ n0, n1 }: Tally): number => n0 + n1;
const hits = ({ hits0, hits1 }: Tally): number => hits0 + hits1;
