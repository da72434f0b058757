// What each check of an agent costs beside `contains`, and a turn beside a case. Argument: repeats.
import { pathToFileURL } from "node:url";
import { type Cost, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { times } from "./support/numbers.js";
import { fromRoot, measure, TEA_EVALUATE } from "./support/programs.js";

const SIZES = [1_000, 100_000];
const MOST_RATIO = 1.5;
const REPEATS = Number(process.argv[2] ?? 1);
const LIBRARY = pathToFileURL(fromRoot("apps/tea-evaluate/dist/library.js"));

const REPLY = {
  type: "object",
  required: ["order", "text"],
  properties: { order: { type: "string", pattern: "^A\\d+$" }, text: { type: "string" } },
};

function recordedCase(n: number): string {
  const order = `A${n}`;
  const call = (name: string): object => ({ name, arguments: { order }, result: { ok: true } });
  return JSON.stringify({
    order,
    input: `Please refund ${order}.`,
    output: JSON.stringify({ order, text: `I have refunded ${order}.` }),
    toolCalls: ["search_help", "lookup_order", "issue_refund"].map(call),
    usage: { inputTokens: 500 + (n % 100), outputTokens: 40, costUsd: 0.002 },
    durationMs: 900 + (n % 500),
  });
}

function check(cases: string, expectation: object): Promise<Cost> {
  const evaluation = { target: "recorded", cases: "cases.jsonl", expect: [expectation] };
  const folder = scratchFolder({
    "evaluation.yaml": JSON.stringify(evaluation),
    "cases.jsonl": cases,
  });
  return measure(TEA_EVALUATE, "run", "--evaluation", folder);
}

/** `caseOf` is the source of a function from a number to a case. */
function talk(count: number, caseOf: string): Promise<Cost> {
  const program = `
    import { evaluate } from "${LIBRARY}";
    const run = await evaluate({
      target: ({ messages }) => ({ output: "Turn " + messages.length, toolCalls: ["search_help"] }),
      cases: Array.from({ length: ${count} }, (_, n) => (${caseOf})(n)),
      expect: { calls: "search_help" },
    });
    process.exitCode = run.exitCode;`;
  return measure("--input-type=module", "--eval", program);
}

for (const size of SIZES) {
  const cases = times(size, recordedCase).join("\n");
  const refund = { name: "issue_refund", arguments: { order: "{{order}}" } };
  const { contains, ...checks } = await medians(REPEATS, {
    contains: () => check(cases, { contains: "refunded {{order}}" }),
    calls: () => check(cases, { calls: ["lookup_order", refund] }),
    schema: () => check(cases, { schema: REPLY }),
    budgets: () => check(cases, { maxDuration: "5s", maxTokens: 2000, maxCost: 0.01 }),
  });
  show(`${size} cases, contains, CPU seconds`, contains.cpuSeconds, undefined, describe(contains));
  for (const [name, cost] of Object.entries(checks))
    show(`${name} / contains`, cost.cpuSeconds / contains.cpuSeconds, MOST_RATIO, describe(cost));

  const { single, twoTurns } = await medians(REPEATS, {
    single: () => talk(size, `(n) => ({ input: "It is A" + n })`),
    twoTurns: () => talk(size, `(n) => ({ turns: ["A refund, please.", "It is A" + n] })`),
  });
  show("one call a case, CPU seconds", single.cpuSeconds, undefined, describe(single));
  show("two turns / one call", twoTurns.cpuSeconds / single.cpuSeconds, 2, describe(twoTurns));
}
