// How often `run` and `mutate` call a harmless change caught, and how often a real defect.
// Seeded, so every run gives the same table. Argument: a factor for the number of runs.
import { seededRandom } from "../packages/judge-calibration/src/index.js";
import {
  NOISES,
  type Noise,
  noisy,
  Simulation,
  simulatedEvaluation,
} from "../packages/trials/src/execution/simulation.fixtures.js";
import { percent } from "./support/numbers.js";

const MOST_FALSE = 0.05;
const LEAST_TRUE = 0.9;
/** By the number of cases, since every run scores all its trials. */
const RUNS = { 1: 1000, 5: 1000, 50: 200, 500: 50, 5000: 20 } as const;
const SCALE = Number(process.argv[2] ?? 1);

type Setting = {
  name: string;
  cases: keyof typeof RUNS;
  trials?: number;
  runs?: number;
  noise: (random: () => number) => Noise;
  /** Whether a real defect must be caught in `LEAST_TRUE` of the runs. */
  mustCatch?: boolean;
};

const COMMANDS = {
  run: async (simulation: Simulation) => (await simulation.runTrials()).isCaught(),
  mutate: async (simulation: Simulation) => (await simulation.mutate()).status === "killed",
};

async function report(setting: Setting): Promise<void> {
  const { name, cases, trials = 1, noise, mustCatch } = setting;
  const evaluation = await simulatedEvaluation(cases, trials);
  const runs = Math.ceil(SCALE * (setting.runs ?? RUNS[cases]));
  const measure = async (catches: typeof COMMANDS.run, isReal: boolean) => {
    let [caught, extraCalls] = [0, 0];
    for (let run = 0; run < runs; run++) {
      const seed = `${name} ${cases} ${trials} ${isReal} ${run}`;
      const random = seededRandom(seed);
      const broken = isReal ? Math.floor(random() * cases) : undefined;
      const simulation = new Simulation(evaluation, noisy(noise(random), broken), seed);
      caught += Number(await catches(simulation));
      extraCalls += simulation.extraCalls;
    }
    return { rate: caught / runs, extraCalls: Math.round(extraCalls / runs) };
  };

  const cells = [name, cases, trials, runs];
  for (const catches of Object.values(COMMANDS)) {
    const [harmless, real] = [await measure(catches, false), await measure(catches, true)];
    if (harmless.rate > MOST_FALSE || (mustCatch && real.rate < LEAST_TRUE)) process.exitCode = 1;
    cells.push(
      percent(harmless.rate),
      percent(real.rate),
      `${harmless.extraCalls} / ${real.extraCalls}`,
    );
  }
  console.log(`| ${cells.join(" | ")} |`);
}

const failing = (rate: number, cases: Setting["cases"], trials = 1): Setting => ({
  name: rate === 0 ? "None" : `${100 * rate}% wrong answers`,
  cases,
  trials,
  noise: () => NOISES.wrongAnswers(rate),
  mustCatch: rate <= 0.1,
});
const SIZES = [1, 5, 50, 500, 5000] as const;
const FEW_SIZES = [1, 50] as const;

const settings: Setting[] = [
  ...FEW_SIZES.map((cases) => failing(0, cases)),
  ...SIZES.map((cases) => failing(0.1, cases)),
  ...[2, 5].map((trials) => failing(0.1, 50, trials)),
  failing(0.2, 50),
  ...SIZES.map((cases) => failing(0.3, cases)),
  failing(0.3, 50, 2),
  { name: "10% crashes", cases: 50, runs: 100, noise: () => NOISES.crashes(0.1), mustCatch: true },
  ...FEW_SIZES.map((cases) => ({
    name: "Every tenth case a coin flip",
    cases,
    runs: cases > 1 ? 100 : undefined,
    noise: NOISES.coinFlips,
    mustCatch: cases > 1,
  })),
  ...[1, 2].map((trials) => ({
    name: "10% wrong grades, either way",
    cases: 5 as const,
    runs: 500,
    trials,
    noise: () => NOISES.wrongBothWays(0.1),
    mustCatch: trials > 1,
  })),
  ...([1, 5] as const).map((cases) => ({
    name: "10% wrong answers, then an outage",
    cases,
    runs: 500,
    noise: (random: () => number) =>
      NOISES.outage(1 + random() * (2 * cases + 8), NOISES.wrongAnswers(0.1)),
  })),
];

console.log(
  "| Noise | Cases | Trials | Runs | Harmless, caught | Real, caught | Extra calls | Harmless, killed | Real, killed | Extra calls |",
);
console.log(`|---|${"--:|".repeat(9)}`);
for (const setting of settings) await report(setting);
