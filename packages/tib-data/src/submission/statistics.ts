import type { Corpus } from "../data/corpus.js";
import { isJsonNumber, type JsonNumber, type JsonObject, toNumber } from "../json/value.js";
import { messageForm } from "../json/write.js";
import { quotedList } from "../text.js";
import { AXES, type Axis, type AxisAudit, auditAxis, type Stratum } from "./robustness.js";
import type { Report } from "./schema.js";
import type { Groups } from "./selection.js";
import type { ClaimedState, States } from "./states.js";
import { effect, type Figure, figure, type Outcome, outcome, pooled, type Tally } from "./tally.js";

const TOLERANCE = 1e-6;

export type Statistics = Record<string, Figure>;

/** What a finding claims about each document, by corpus position. */
export type Labelling = {
  population: readonly number[];
  groups: Groups;
  /** In the order of the definitions. Two conditions make a compound finding. */
  states: readonly States[];
};

export type Measurement = {
  statistics: Statistics;
  /** The strata behind the robustness statistics, by axis. */
  audits: Record<string, AxisAudit>;
  /** The counts behind the statistics: of the whole population, and of every stratum. */
  tally: Tally;
  axes: { axis: Axis; strata: Stratum[] }[];
};

/** All 64 statistics of a finding, or the 60 of a compound one. */
export function measure(corpus: Corpus, labelling: Labelling): Measurement {
  const { population, states } = labelling;
  const outcomes = outcomesOf(labelling);
  const tally = pooled(outcomes);
  const statistics: Statistics = {
    ...(states.length === 2 ? association(tally, population) : difference(tally, labelling)),
    corpus_total_n: corpus.rows.length,
    population_total_n: population.length,
    population_coverage: figure(population.length / corpus.rows.length),
    robustness_known_arm0_n: tally.n0,
    robustness_known_arm1_n: tally.n1,
  };
  const audits: Measurement["audits"] = {};
  const axes: Measurement["axes"] = [];
  for (const axis of AXES) {
    const result = auditAxis(axis, corpus, population, outcomes);
    audits[axis] = result.audit;
    axes.push({ axis, strata: result.strata });
    for (const [suffix, value] of Object.entries(result.statistics)) {
      statistics[`robustness_${axis}_${suffix}`] = value;
    }
  }
  return { statistics, audits, tally, axes };
}

/** In a compound finding the first condition gives the arm, and the last always gives the hit. */
function outcomesOf({ population, groups, states }: Labelling): (Outcome | undefined)[] {
  const [first = [], second] = states;
  const outcomes: (Outcome | undefined)[] = [];
  for (const position of population) {
    const arm = second === undefined ? groups[position] : bitOf(first[position]);
    const hit = bitOf((second ?? first)[position]);
    outcomes.push(arm === undefined || hit === undefined ? undefined : outcome(arm, hit));
  }
  return outcomes;
}

function bitOf(state: ClaimedState | undefined): 0 | 1 | undefined {
  if (state === "unknown") return undefined;
  return state === "positive" ? 1 : 0;
}

function difference(tally: Tally, { population, groups }: Labelling): Statistics {
  const size = (group: number): number => groups.filter((one) => one === group).length;
  const [total0, total1] = [size(0), size(1)];
  const [unknown0, unknown1] = [total0 - tally.n0, total1 - tally.n1];
  const group = (index: number, total: number, known: number, positive: number): Statistics => ({
    [`group${index}_total_n`]: total,
    [`group${index}_known_n`]: known,
    [`group${index}_positive_n`]: positive,
    [`group${index}_unknown_n`]: total - known,
    [`group${index}_rate_known`]: figure(positive / known),
  });
  const bound = (hits0: number, hits1: number): Figure =>
    figure(effect({ n0: total0, n1: total1, hits0, hits1 }));
  return {
    ...group(0, total0, tally.n0, tally.hits0),
    ...group(1, total1, tally.n1, tally.hits1),
    excluded_metadata_n: population.length - total0 - total1,
    delta_known_pp: figure(effect(tally)),
    delta_identification_lower_pp: bound(tally.hits0 + unknown0, tally.hits1),
    delta_identification_upper_pp: bound(tally.hits0, tally.hits1 + unknown1),
  };
}

function association(tally: Tally, population: readonly number[]): Statistics {
  const { n0, n1, hits0, hits1 } = tally;
  return {
    n11: hits1,
    n10: n1 - hits1,
    n01: hits0,
    n00: n0 - hits0,
    known_joint_n: n0 + n1,
    unknown_joint_n: population.length - n0 - n1,
    p_b_given_a: figure(hits1 / n1),
    p_b_given_not_a: figure(hits0 / n0),
    conditional_difference_pp: figure(effect(tally)),
    lift: figure((hits1 * (n0 + n1)) / (n1 * (hits1 + hits0))),
  };
}

export function checkStatistics(given: JsonObject, expected: Statistics, report: Report): void {
  for (const [name, value] of Object.entries(expected)) {
    const claimed = given[name];
    const place = ["statistics", name];
    if (claimed === undefined) {
      report(value === null ? "N2" : "N1", place, `is missing; it must be ${messageForm(value)}`);
    } else if ((claimed === null || isJsonNumber(claimed)) && !agrees(claimed, value)) {
      report("N1", place, `is ${claimed && toNumber(claimed)}; it must be ${messageForm(value)}`);
    }
  }
  const others = Object.keys(given).filter((name) => !Object.hasOwn(expected, name));
  if (others.length > 0) report("N2", ["statistics"], `may not hold ${quotedList(others)}`);
}

function agrees(claimed: JsonNumber | null, expected: Figure): boolean {
  if (claimed === null || expected === null) return claimed === expected;
  return Math.abs(toNumber(claimed) - toNumber(expected)) <= TOLERANCE;
}
