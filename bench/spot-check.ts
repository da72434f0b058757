// What repeating `run` does to a judge that is noisy, repaired or worse.
// Seeded, so every run gives the same tables. Argument: the number of judges in each setting.
import {
  type Erring,
  type Reruns,
  rerunMany,
} from "../packages/judge-calibration/src/calibration/spot-check.fixtures.js";
import { seededRandom } from "../packages/judge-calibration/src/index.js";
import { percent } from "./support/numbers.js";

const judges = Number(process.argv[2] ?? 300);
const random = seededRandom(1);
const LABELS = [8, 20, 40, 100];

const noisy =
  (rate: number): Erring =>
  () =>
    rate;
const lenient: Erring = ({ expected }) => 1 - expected;
const share = (all: Reruns[], key: "changed" | "trusted"): string =>
  all.length === 0 ? "none" : percent(all.filter((one) => one[key]).length / all.length);
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

const unchanged = new Map<string, { failed: Reruns[]; passed: Reruns[] }>();
for (const minimumAgreement of [0.8, 0.9, 0.95])
  for (const noise of [0.02, 0.05, 0.1, 0.2])
    for (const labels of LABELS) {
      const place = ["Under", "At", "Over"][
        Math.sign(Math.round((1 - noise - minimumAgreement) * 100)) + 1
      ];
      const group = unchanged.get(`${place} the gate`) ?? { failed: [], passed: [] };
      const setting = { labels, minimumAgreement, before: noisy(noise), after: noisy(noise) };
      group.failed.push(...(await rerunMany(judges, { ...setting, runs: 10 }, random, "failed")));
      group.passed.push(...(await rerunMany(judges, { ...setting, runs: 1 }, random, "passed")));
      unchanged.set(`${place} the gate`, group);
    }

row(
  "Unchanged judge",
  "Failed",
  "Called changed in ten reruns",
  "Let in",
  "Grades a rerun",
  "Passed",
  "Called changed in one",
);
row(...Array<string>(7).fill("---"));
for (const [name, { failed, passed }] of unchanged) {
  const grades = failed.reduce((total, one) => total + one.gradesPerRun, 0) / failed.length;
  row(
    name,
    failed.length,
    share(failed, "changed"),
    share(failed, "trusted"),
    grades.toFixed(0),
    passed.length,
    share(passed, "changed"),
  );
}

const CHANGES: [string, Erring, Erring, minimumAgreement: number, "failed" | "passed"][] = [
  ["Passed everything, now right; 90% gate", lenient, noisy(0), 0.9, "failed"],
  ["Passed everything, now 2% noise; 90% gate", lenient, noisy(0.02), 0.9, "failed"],
  ["30% noise, now 5%; 80% gate", noisy(0.3), noisy(0.05), 0.8, "failed"],
  ["Passed everything, now 10% noise; 95% gate", lenient, noisy(0.1), 0.95, "failed"],
  ["5% noise, now passes everything; 80% gate", noisy(0.05), lenient, 0.8, "passed"],
  ["Right, now 30% noise; 90% gate", noisy(0), noisy(0.3), 0.9, "passed"],
];
console.log("\nThe share that is trusted after one run, and after ten.\n");
row("Changed judge", ...LABELS.map((labels) => `${labels} labels`));
row(...Array<string>(LABELS.length + 1).fill("---"));
for (const [name, before, after, minimumAgreement, only] of CHANGES) {
  const cells: string[] = [];
  for (const labels of LABELS) {
    const trusted = async (runs: number): Promise<string> =>
      share(
        await rerunMany(judges, { labels, minimumAgreement, before, after, runs }, random, only),
        "trusted",
      );
    cells.push(`${await trusted(1)}, ${await trusted(10)}`);
  }
  row(name, ...cells);
}
