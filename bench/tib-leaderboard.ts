// How often a leaderboard's intervals cover, and how often it separates agents that are equally good.
import {
  rankByTasks,
  type ScoreBounds,
  seededRandom,
} from "../packages/judge-calibration/src/index.js";
import { percent } from "./support/numbers.js";

const RUNS = 2000;
const TASKS = [5, 10, 20, 50, 200];
const LEAST_COVERAGE = 0.94;
const MOST_FALSE_SEPARATIONS = 0.05;

/** An agent scores 0 with the chance `fails`, and otherwise evenly from `low` to `high`. */
type Agent = { fails: number; low: number; high: number; hides?: boolean };

const usual: Agent = { fails: 0.25, low: 60, high: 100 };
const FIELDS: Record<string, Agent[]> = {
  "2 alike": [usual, usual],
  "10 alike": Array(10).fill(usual),
  "3 alike that rarely score": Array(3).fill({ fails: 0.93, low: 60, high: 100 }),
  "2 alike, and one's zeros are open": [usual, { ...usual, hides: true }],
  "5, each 10 points apart": [1, 2, 3, 4, 5].map((step) => ({ ...usual, fails: 0.125 * step })),
};

/**
 * Equal in the mean alone: one is ahead on most tasks and now and then scores 0. Where no such task
 * is drawn, a paired test finds it ahead. These rows show how often, and have a target only for coverage.
 */
const UNLIKE_FIELDS: Record<string, Agent[]> = {
  "Equal means; one has 10% zeros": [
    { fails: 0, low: 57, high: 87 },
    { fails: 0.1, low: 65, high: 95 },
  ],
  "Equal means; one has 3% zeros; no other spread": [
    { fails: 0, low: 77, high: 78.2 },
    { fails: 0.03, low: 79, high: 81 },
  ],
};

const truthOf = ({ fails, low, high }: Agent): number => ((1 - fails) * (low + high)) / 2;

function drawScore({ fails, low, high, hides }: Agent, random: () => number): ScoreBounds {
  if (random() < fails) return [0, hides ? 100 : 0];
  const score = low + (high - low) * random();
  return [score, score];
}

function simulate(
  name: string,
  agents: readonly Agent[],
  tasks: number,
): { coverage: number; wrong: number; found: number } {
  const random = seededRandom(`${name}/${tasks}`);
  const truths = agents.map(truthOf);
  const covered = agents.map(() => 0);
  let [wrong, found] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const scores = agents.map((agent) =>
      Array.from({ length: tasks }, () => drawScore(agent, random)),
    );
    const standings = rankByTasks(scores, 100);
    const gaps = standings.flatMap(({ entrant, level, interval95: [low, high] }, at) => {
      if (low <= truths[entrant] && truths[entrant] <= high) covered[entrant] += 1;
      const beaten = standings.slice(at + 1).filter((other) => !level.includes(other.entrant));
      return beaten.map((other) => truths[entrant] - truths[other.entrant]);
    });
    if (gaps.some((gap) => gap < 1e-6)) wrong += 1;
    found += gaps.filter((gap) => gap >= 1e-6).length;
  }
  const pairs = (agents.length * (agents.length - 1)) / 2;
  return {
    coverage: Math.min(...covered) / RUNS,
    wrong: wrong / RUNS,
    found: found / RUNS / pairs,
  };
}

console.log(
  `${RUNS} runs a row\n\n| Agents | Tasks | Least coverage | Runs with a false separation | Pairs rightly separated |`,
);
for (const [name, agents] of Object.entries({ ...FIELDS, ...UNLIKE_FIELDS })) {
  for (const tasks of TASKS) {
    const { coverage, wrong, found } = simulate(name, agents, tasks);
    const isMet =
      coverage >= LEAST_COVERAGE && (name in UNLIKE_FIELDS || wrong <= MOST_FALSE_SEPARATIONS);
    console.log(
      `| ${name} | ${tasks} | ${[coverage, wrong, found].map((share) => percent(share)).join(" | ")} |${isMet ? "" : " MISSED"}`,
    );
    if (!isMet) process.exitCode = 1;
  }
}
