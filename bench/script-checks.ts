// What 10,000 calls to a script add to a run, beside a built-in check. Argument: repeats.
import { type Cost, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { times } from "./support/numbers.js";
import { measure, TEA_EVALUATE } from "./support/programs.js";

const CASES = 10_000;
const MOST_SECONDS = 3;
const REPEATS = Number(process.argv[2] ?? 5);

const rows = times(CASES, (n) => `Refund ${n}?,${n},We will refund ${n}.`);

function runWith(expectation: object): Promise<Cost> {
  const evaluation = { target: "recorded", cases: "cases.csv", expect: [expectation] };
  const folder = scratchFolder({
    "evaluation.yaml": JSON.stringify(evaluation),
    "cases.csv": ["input,amount,output", ...rows].join("\n"),
    "checks.py": `def ok(case):\n    return "refund" in case["output"]\n`,
    "checks.ts": `export const ok = ({ output }: { output: string }) => output.includes("refund");`,
  });
  return measure(TEA_EVALUATE, "run", "--evaluation", folder);
}

const { builtIn, ...scripts } = await medians(REPEATS, {
  builtIn: () => runWith({ contains: "refund" }),
  Python: () => runWith({ script: "checks.py:ok" }),
  TypeScript: () => runWith({ script: "checks.ts:ok" }),
});

show("run of 10,000 built-in checks, seconds", builtIn.seconds, undefined, describe(builtIn));
for (const [language, cost] of Object.entries(scripts)) {
  show(
    `seconds added by ${language}`,
    cost.seconds - builtIn.seconds,
    MOST_SECONDS,
    describe(cost),
  );
  show(`time with ${language} / built-in`, cost.seconds / builtIn.seconds);
}
