import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { evaluate } from "../index.js";

const call = (name, args = {}) => ({ name, arguments: args });
const [LOOKUP, REFUND] = [
  call("lookup", { order: "A1" }),
  call("refund", { order: "A1", amount: 5 }),
];

/** Why one answer fails one expectation. Nothing, where it passes. */
async function reasonOf(expectation, result, columns = {}) {
  const target = () => ({ output: "Done.", ...result });
  const run = await evaluate({ target, cases: [{ input: "x", ...columns }], expect: expectation });
  expect(run.verdict).toBe(run.cases[0].passed ? "PASS" : "FAIL");
  return run.cases[0].failures[0]?.reason;
}

const refusalOf = (expectation, more) =>
  evaluate({ target: () => "a", cases: [{ input: "x" }], expect: expectation, ...more }).then(
    expect.unreachable,
    (error) => error.message,
  );

describe("calls", () => {
  test.for([
    [{ calls: "refund" }, [LOOKUP, REFUND], true],
    [{ calls: "refund" }, [LOOKUP], false],
    [{ calls: ["lookup", "refund"] }, [LOOKUP, call("log"), REFUND], true],
    [{ calls: ["lookup", "refund"] }, [REFUND, LOOKUP], false],
    [{ calls: ["lookup", "lookup"] }, [LOOKUP], false],
    [{ calls: ["lookup", "refund"], exactly: true }, [LOOKUP, REFUND], true],
    [{ calls: ["lookup", "refund"], exactly: true }, [LOOKUP, REFUND, REFUND], false],
    [{ calls: [], exactly: true }, [], true],
    [{ calls: [], exactly: true }, [LOOKUP], false],
    [{ calls: call("refund", { amount: 5 }) }, [REFUND], true],
    [{ calls: call("refund", { amount: 50 }) }, [REFUND], false],
    [
      { calls: call("a", { to: { city: "Oslo" } }) },
      [call("a", { to: { city: "Oslo", zip: 1 } })],
      true,
    ],
    [{ calls: call("a", { to: ["x"] }) }, [call("a", { to: ["x", "everyone"] })], false],
    [{ calls: call("refund", { order: "a1" }), ignoreCase: true }, [REFUND], true],
    [{ calls: "refund", not: true }, [], true],
    [{ not: { calls: "refund" } }, [LOOKUP, REFUND], false],
    [{ calls: ["wipe", "refund"], not: true }, [REFUND], false],
    [{ calls: call("refund", { amount: 50 }), not: true }, [REFUND], true],
  ])("%j of %j: %s", async ([expectation, toolCalls, passes]) => {
    expect((await reasonOf(expectation, { toolCalls })) === undefined).toBe(passes);
  });

  test.for([
    ["no list", "refund", undefined],
    ["a null list", "refund", null],
    ["malformed arguments", "refund", [{ name: "refund", arguments: '{"order": "A' }]],
    ["another type", call("refund", { amount: "5" }), [REFUND]],
    ["another letter case", call("refund", { order: "a1" }), [REFUND]],
    ["a server's prefix", "issue_refund", [call("mcp__shop__issueRefund")]],
    ["a name alone", call("refund", { amount: 5 }), ["refund"]],
  ])("%s passes neither with nor without not", async ([, calls, toolCalls]) => {
    expect(await reasonOf({ calls }, { toolCalls })).toBeDefined();
    expect(await reasonOf({ calls, not: true }, { toolCalls })).toBeDefined();
  });

  test("a failure shows the calls made beside those expected, or what to add", async () => {
    const calls = ["lookup", call("refund", { order: "{{order}}" })];
    expect(await reasonOf({ calls }, { toolCalls: [REFUND] }, { order: "B2" })).toBe(
      'expected calls to lookup, then refund({"order":"B2"}); got refund({"order":"A1","amount":5})',
    );
    expect(await reasonOf({ calls: "refund", not: true }, {})).toContain(
      "no list of tool calls; return toolCalls beside output",
    );
  });

  test("a CSV cell matches its text or its number, with every digit, and may hold the list", async () => {
    const rows = [
      'a,17,"[""refund""]"',
      "b,18,refund",
      "c,9007199254740992,refund",
      "d,9007199254740993,refund",
    ];
    const folder = tempFolder({ "cases.csv": ["input,order,tools", ...rows].join("\n") });
    const sent = { a: "17", b: '"18"', c: "9007199254740993", d: "9007199254740993" };
    const run = await evaluate({
      folder,
      cases: "cases.csv",
      target: ({ input }) => ({
        output: "",
        toolCalls: [call("refund", `{"order": ${sent[input]}}`)],
      }),
      expect: [{ calls: call("refund", { order: "{{order}}" }) }, { calls: "{{tools}}" }],
    });
    expect(run.cases.map(({ passed }) => passed)).toEqual([true, true, false, true]);
  });

  test.for([
    [{ calls: [] }, "is an empty list"],
    [{ calls: "lookup, refund", not: true }, "must be a tool's name"],
    [{ calls: { name: "a", args: {} } }, "has the key args"],
    [{ calls: "a", exactly: true, not: true }, "exactly goes beside calls"],
    [{ calls: "a", path: "b" }, "takes no path"],
  ])("%j is refused", async ([expectation, message]) => {
    expect(await refusalOf(expectation)).toContain(message);
  });
});

describe("budgets", () => {
  const usage = { prompt_tokens: 1500, completion_tokens: 500, cost: 0.1 + 0.2 };

  test.for([
    [{ maxTokens: 2000, maxCost: 0.3, maxDuration: "1m" }, { usage }, undefined],
    [{ maxTokens: 1999 }, { usage }, "expected at most 1,999 tokens; got 2,000 tokens"],
    [{ maxCost: 0.25 }, { usage }, "expected at most $0.25; got $0.3"],
    [{ maxTokens: 5 }, {}, expect.stringContaining("no usage; return usage beside output")],
    [{ maxCost: 5 }, { usage: { total_tokens: 9 } }, expect.stringContaining("add costUsd")],
  ])("%j of %j", async ([budget, result, reason]) => {
    expect(await reasonOf(budget, result)).toEqual(reason);
  });

  test("a recorded time is held against maxDuration, and a missing one fails", async () => {
    const cases = [{ durationMs: 5000 }, { durationMs: 5001 }, {}].map((one) => ({
      output: "a",
      ...one,
    }));
    const run = await evaluate({ target: "recorded", cases, expect: { maxDuration: "5s" } });
    expect(run.cases.map(({ failures }) => failures[0]?.reason)).toEqual([
      undefined,
      "expected at most 5 s; got 5.001 s",
      expect.stringContaining("give the case a column durationMs"),
    ]);
  });

  test.for([{ maxDuration: 5 }, { maxTokens: "many" }, { maxCost: 1, not: true }])(
    "%j is refused",
    async (budget) => expect(await refusalOf(budget)).toMatch(/must be|takes no not/),
  );
});

describe("schema", () => {
  const schema = {
    type: "object",
    required: ["total"],
    properties: {
      total: { type: "number" },
      items: { type: "array", items: { $ref: "#/$defs/sku" } },
    },
    $defs: { sku: { type: "string", pattern: "^[A-Z]{2}$" } },
  };

  test.for([
    ['Here:\n```json\n{"total": 5, "items": ["AB"]}\n```', undefined],
    ['{"items": []}', 'required property "total"'],
    ['{"total": 5, "items": ["AB", "abc"]}', "at items[1]: String does not match pattern"],
    ['{"total": "x", "total": 5}', "repeats the key"],
    ["Five.", '"Five."'],
  ])("%s", async ([output, reason]) => {
    expect(await reasonOf({ schema }, { output })).toEqual(
      reason && expect.stringContaining(reason),
    );
  });

  test("it takes a path and not, which text that is no JSON does not pass", async () => {
    const expectation = { path: "a", schema: { type: "string" }, not: true };
    expect(await reasonOf(expectation, { output: '{"a": 1}' })).toBeUndefined();
    expect(await reasonOf(expectation, { output: "a" })).toBeDefined();
  });

  test.for([
    [{ type: "object", require: ["a"] }, "did you mean required?"],
    [{ properties: { a: { typ: "string" } } }, "schema.properties.a.typ: unknown key"],
    [{ $ref: "#/$defs/gone" }, "must point into this schema"],
    [{ $schema: "http://json-schema.org/draft-07/schema#", prefixItems: [true] }, "unknown key"],
    [{ format: "emial" }, "format"],
    [{ title: "Reply" }, "checks nothing"],
    ["gone.json", "gone.json does not exist"],
  ])("%j is refused, since it would check less than it says", async ([written, message]) => {
    expect(await refusalOf({ schema: written })).toContain(message);
  });

  test("a file is read, and a fault in it has its line", async () => {
    const folder = tempFolder({
      "a.json": { required: ["a"] },
      "b.yaml": "type: object\nrequired: a",
    });
    const run = await evaluate({
      folder,
      target: () => "{}",
      cases: [{ input: "x" }],
      expect: { schema: "a.json" },
    });
    expect(run.verdict).toBe("FAIL");
    expect(await refusalOf({ schema: "b.yaml" }, { folder })).toContain("b.yaml:2");
  });
});

describe("paths", () => {
  const output = JSON.stringify({
    items: [
      { id: "a", price: 5 },
      { id: "b", price: 50 },
    ],
  });

  test.for([
    [{ path: "items[-1].id", equals: "b" }, true],
    [{ path: "items[*].id", equals: ["a", "b"] }, true],
    [{ path: "items[*].id", contains: "c", not: true }, true],
    [{ path: "items[*].name", contains: "c", not: true }, false],
    [{ path: "items[-3].id", equals: "c", not: true }, false],
    [{ path: "items[*].price", lessThan: 51 }, true],
    [{ path: "items[*].price", lessThan: 50 }, false],
    [{ path: "items[*].price", greaterThan: 10, not: true }, false],
  ])("%j: %s", async ([expectation, passes]) => {
    expect((await reasonOf(expectation, { output })) === undefined).toBe(passes);
  });
});

describe("optional", () => {
  const expectation = { contains: "{{must}}", optional: true };

  test("is skipped where its column is empty, and its rate covers the other cases", async () => {
    const run = await evaluate({
      target: "recorded",
      cases: [{ must: "a" }, { must: "b" }, { must: " " }, { must: [] }, {}].map((one) => ({
        ...one,
        output: "a",
      })),
      expect: [expectation, { equals: "a" }],
    });
    expect(run.cases.map(({ passed }) => passed)).toEqual([true, false, true, true, true]);
    expect(run.expectations[0]).toMatchObject({ cases: 2, rate: 0.5 });
  });

  test("leaves no case without an expectation, and hides no misspelt column", async () => {
    const cases = [{ input: "x", must: "a" }, { input: "x" }];
    expect(await refusalOf(expectation, { cases })).toContain("cases[1]: skips every expectation");
    expect(await refusalOf(expectation)).toContain("no case gives the column must");
    expect(await refusalOf({ contains: "a", optional: true })).toContain("has no effect");
  });
});

test("a schema's pattern that backtracks leaves the trial unscored, and the run ends", async () => {
  const run = await evaluate({
    target: () => JSON.stringify({ word: `${"a".repeat(60)}!` }),
    cases: [{ input: "a" }],
    expect: { schema: { properties: { word: { pattern: "^(a+)+$" } } } },
  });
  expect(run.verdict).toBe("Invalid");
});
