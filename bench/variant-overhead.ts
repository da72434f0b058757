// What variants cost beside runs of one target, through the CLI and `evaluate()`. Argument: repeats.
import { pathToFileURL } from "node:url";
import { type Cost, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { times } from "./support/numbers.js";
import { fromRoot, measure, TEA_EVALUATE } from "./support/programs.js";

const SIZES = [1_000, 100_000];
const RATES = { a: 70, b: 85, c: 50 };
const REPEATS = Number(process.argv[2] ?? 1);
const LIBRARY = pathToFileURL(fromRoot("apps/tea-evaluate/dist/library.js"));
const EXPECTED = { expect: { contains: "refunded" }, minimumPassRate: 0.5 };

function recordedCase(n: number): string {
  const answers = Object.entries(RATES).map(([id, rate]) => [
    id,
    `I have ${n % 100 < rate ? "refunded" : "kept"} order A${n}, says ${id}.`,
  ]);
  return JSON.stringify({ input: `Please refund A${n}.`, ...Object.fromEntries(answers) });
}

function recorded(cases: string, keys: object, ...flags: string[]): Promise<Cost> {
  const evaluation = JSON.stringify({ ...EXPECTED, cases: "cases.jsonl", ...keys });
  const folder = scratchFolder({ "evaluation.yaml": evaluation, "cases.jsonl": cases });
  return measure(TEA_EVALUATE, "run", "--evaluation", folder, ...flags);
}

/** `keys` is source code, in which `passing(rate)` makes a target. */
function inCode(count: number, keys: string): Promise<Cost> {
  const program = `
    import { evaluate } from "${LIBRARY}";
    const passing = (rate) => ({ input }) => (input % 100 < rate ? "refunded" : "kept");
    const cases = Array.from({ length: ${count} }, (_, n) => ({ input: String(n) }));
    const run = await evaluate({ ...${JSON.stringify(EXPECTED)}, cases, ${keys} });
    process.exitCode = run.exitCode;`;
  return measure("--input-type=module", "--eval", program);
}

function report(
  name: string,
  { one, three, early }: Record<"one" | "three" | "early", Cost>,
): void {
  show(`${name}, one target, CPU seconds`, one.cpuSeconds, undefined, describe(one));
  show("three variants / one target", three.cpuSeconds / one.cpuSeconds, 3, describe(three));
  show("until decided / all cases", early.cpuSeconds / three.cpuSeconds, 1, describe(early));
}

for (const size of SIZES) {
  const cases = times(size, recordedCase).join("\n");
  const variants = Object.fromEntries(Object.keys(RATES).map((column) => [column, { column }]));
  report(
    `${size} recorded cases`,
    await medians(REPEATS, {
      one: () => recorded(cases, { target: "recorded", columns: { output: "a" } }),
      three: () => recorded(cases, { variants }),
      early: () => recorded(cases, { variants }, "--until-decided"),
    }),
  );
  const functions = `variants: { ${Object.entries(RATES).map(([id, rate]) => `${id}: passing(${rate})`)} }`;
  report(
    `${size} cases in evaluate()`,
    await medians(REPEATS, {
      one: () => inCode(size, `target: passing(${RATES.a})`),
      three: () => inCode(size, functions),
      early: () => inCode(size, `${functions}, untilDecided: true`),
    }),
  );
}
