import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeWorkload } from "../../packages/tib-judge/src/synthetic/workload.js";
import { writeRecordedEvaluation } from "../support/evaluations.js";
import { scratchFolder } from "../support/folders.js";
import { measure, TEA_EVALUATE, TIB } from "../support/programs.js";

/** Work for one program, which `command` begins or continues. */
export type Job = {
  /** Holds all that the program writes, but for temporary files. */
  folder: string;
  command(): string[];
  /** The exit codes that mean "unfinished". Any other but 0 is a wrong result. */
  unfinished: number[];
  /** Whether a question is one that the program asks again on purpose. */
  mayRepeat?(question: string): boolean;
  result(): Promise<unknown>;
};

const TARGET = `read -r amount
if [ "$amount" -le "$(cat limit.txt)" ]; then echo "$amount: accepted"; else echo "$amount: declined"; fi
if [ $((amount % 20)) = 7 ]; then echo "or perhaps declined"; fi
`;

const readJson = (...names: string[]): unknown => JSON.parse(readFileSync(join(...names), "utf8"));

/** A command target, a calibrated rubric and a planted defect. */
export async function teaEvaluateJob(baseUrl: string): Promise<Job> {
  const folder = writeRecordedEvaluation(0, baseUrl, {
    target: { command: "sh refund.sh" },
    confinement: false,
    cases: Array.from({ length: 120 }, (_, amount) => ({
      input: String(amount),
      expect: [{ contains: amount <= 40 ? "accepted" : "declined" }],
    })),
    defects: [{ file: "limit.txt", find: "40", replace: "39" }],
  });
  writeFileSync(join(folder, "refund.sh"), TARGET);
  writeFileSync(join(folder, "limit.txt"), "40");
  const runs = join(folder, "runs");
  mkdirSync(runs);
  const begun = (): string | undefined =>
    readdirSync(runs).find((name) => existsSync(join(runs, name, "run.json")));
  return {
    folder: runs,
    command: () => [TEA_EVALUATE, "run", "--evaluation", folder, ...(begun() ? ["--resume"] : [])],
    // An unscored trial, a label that the judge left unscored, and an outage.
    unfinished: [3, 11, 12],
    mayRepeat(question) {
      const amount = /"input": "(\d+)"/.exec(question)?.[1];
      // A resumed run spot-checks the labels, which have no input, and failing cases are confirmed.
      return amount === undefined || amount === "40" || Number(amount) % 20 === 7;
    },
    result: async () =>
      ["score.json", "judge-calibration.json"].map((name) => readJson(runs, begun() ?? "", name)),
  };
}

export async function tibJob(baseUrl: string): Promise<Job> {
  const kinds = ["group_difference", "temporal_change", "compound_association"] as const;
  const plans = [...kinds, ...kinds].map((kind) => ({ kind }));
  const { data, submissions } = await writeWorkload(scratchFolder(), plans);
  const inputs = ["--data", data, "--submissions", submissions];
  const judge = ["--base-url", baseUrl, "--model", "rule", "--audit-seed", "the seed of the soak"];
  const folder = scratchFolder();
  return {
    folder,
    command: () => [TIB, "judge", ...inputs, ...judge, "--output", folder],
    unfinished: [1],
    async result() {
      const report = join(scratchFolder(), "report.json");
      await measure(TIB, "evaluate", ...inputs, "--reviews", folder, "--output", report);
      const reviews = plans.map((_, at) => {
        // Receipts tell of the repairs, and so differ.
        const { provider_receipts, ...review } = Object(readJson(folder, `t${at + 1}.json`));
        return review;
      });
      return [readJson(report), reviews];
    },
  };
}
