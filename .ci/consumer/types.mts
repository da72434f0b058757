// Only compiled: what `evaluate()` must infer, and what it must refuse.
import { test } from "node:test";
import {
  type CheckFunction,
  type EvaluateOptions,
  evaluate,
  InputError,
  TargetError,
  testEvaluation,
} from "plumbline";

declare function agent(question: string, options?: { signal: AbortSignal }): Promise<string>;

const run = await evaluate({
  target: ({ input, columns, signal }) => agent(input + columns.limit.toFixed(), { signal }),
  cases: [
    { input: "a", limit: 1 },
    { input: "b", limit: 2, tier: "gold", expect: [({ columns }) => columns.tier.length > 0] },
  ],
  expect: [
    { matches: /yes/i },
    { not: { contains: ["no", "never"] } },
    { id: "short", script: async ({ output, columns }) => output.length < columns.limit },
    ({ toolCalls }) => ({ pass: toolCalls?.[0]?.name === "look_up", reason: "no look-up" }),
    // @ts-expect-error: one case lacks it
    ({ columns }) => columns.tier.length > 0,
    // @ts-expect-error: no case has it
    ({ columns }) => columns.limt > 0,
    // @ts-expect-error: a score is no verdict
    () => 0.5,
    // @ts-expect-error: misspelt
    { contain: "yes" },
  ],
});
run.verdict satisfies "PASS" | "CONCERNS" | "FAIL" | "Invalid" | null;
run.cases satisfies { id: string; passed: boolean; failures: { id: string; reason: string }[] }[];
// @ts-expect-error: the result is not `any`
run.verdct;

type Row = { input: { question: string }; tags: string[] };
declare const rows: readonly Row[];
const isTagged: CheckFunction<Row> = ({ columns }) => columns.tags.length > 0;
await evaluate({ target: ({ input }) => input.question, cases: rows, expect: isTagged });
await evaluate<Row[]>({ target: ({ input }) => input.question, cases: "a.jsonl" });
await evaluate({ target: ({ input, columns }) => agent(`${input}${columns.any}`), cases: "a.csv" });

const rubrics = {
  polite: {
    question: "Polite?",
    levels: { 0: "No", 1: "Yes" },
    labels: [{ response: "a", level: 1 }],
  },
} as const;
const options: EvaluateOptions = { target: { command: ["node", "a.js"] }, rubrics, version: 1 };
await evaluate({ ...options, judge: { model: "m" }, resume: true });
await evaluate({
  target: {
    function: async () => ({
      output: "a",
      context: ["b"],
      usage: { inputTokens: 1, outputTokens: 2 },
    }),
    timeout: "5s",
  },
});
// @ts-expect-error: no output
await evaluate({ target: async () => ({ text: "a" }), cases: rows });
// @ts-expect-error: misspelt
await evaluate({ target: "recorded", minimumPasRate: 1 });

await testEvaluation(test, { file: "evals/refund" });
new TargetError("down") satisfies Error;
new InputError([]).problems satisfies readonly { place?: string }[];
