import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainCheck, resolveCheck } from "../index.js";

const body = { pointer: "/interactions/s/response-body" };
const answering = (responseBody) => ({ observations: { s: { responseBody } } });
const resolve = (check, value) => resolveCheck(check, answering(value)).resolution;
const compared = (op, literal, extra = {}) => ({ op, operands: [body, { literal }], ...extra });
const regex = (pattern, extra = {}) => ({ op: "regex", operands: [body], pattern, ...extra });
const not = (check) => ({ op: "not", operands: [check] });
const each = (predicate) => ({ op: "for-all", collection: body, predicate });
const shape = { requiredKeys: ["a"], permittedKeys: ["a"], types: { a: "number" } };
const count = {
  op: "count-tolerance",
  operands: [body],
  expected: 0,
  tolerance: 0,
  relative: false,
};
const ordering = { op: "ordering", operands: [body], key: "n", order: "descending" };
const seeded = { seed: 7, numRuns: 200 };

test.each([
  [compared("equality", { a: 1, b: 2 }), { b: 2, a: 1 }, "true"],
  [compared("equality", 1), "1", "false"],
  [compared("equality", null), JSON.parse("1e999"), "false"],
  [compared("equality", ["a"]), ["\ud800"], "false"],
  [compared("equality", { k: "Yes" }, { ignoreCase: true }), { k: "YES" }, "true"],
  [compared("equality", { k: 1 }, { ignoreCase: true }), { K: 1 }, "false"],
  [compared("containment", "ΟΣ", { ignoreCase: true }), "κόσμοσα οσα", "true"],
  [compared("containment", "Yes"), "yes", "false"],
  [compared("containment", [2, 1]), [1, 2, 3], "true"],
  [compared("containment", "a"), [], "insufficient-evidence"],
  [compared("set-membership", ["open"], { ignoreCase: true }), "Open", "true"],
  [compared("less-than", 5), 4.9, "true"],
  [compared("less-than", 5), 5, "false"],
  [compared("less-than", 5), "4", "false"],
  [compared("less-than", 5), null, "false"],
  [compared("greater-than", 5), 6, "true"],
  [regex("^(?!.*no).*$"), "yes", "true"],
  [regex("^ok$", { ignoreCase: true }), "OK", "true"],
  [regex("^ok$"), "ok\n", "false"],
  [count, [], "true"],
  [ordering, [{ n: 2 }, { n: 2 }, { n: 1 }], "true"],
  [ordering, [{ n: 2 }, { n: "1" }], "false"],
  [{ op: "shape", operands: [body], descriptor: shape }, { a: 1 }, "true"],
  [{ op: "shape", operands: [body], descriptor: shape }, { a: 1, b: 2 }, "false"],
])("%j on %j is %s", (check, value, expected) => {
  expect(resolve(check, value)).toBe(expected);
});

test("a step named like an inherited property has no observation", () => {
  const operands = [{ pointer: "/interactions/constructor/exit-code" }];
  expect(resolve({ op: "absence", operands }, null)).toBe("true");
});

test("in a short-form answer an empty list is compared like any value", () => {
  const operands = [{ pointer: "/interactions/s/output-json/tags" }, { literal: [] }];
  const evidence = { observations: { s: { output: '{"tags": []}' } } };
  expect(resolveCheck({ op: "equality", operands }, evidence).resolution).toBe("true");
});

test("a pattern that backtracks without end is undecided, however it is combined", () => {
  const runaway = regex("^(a|a)*$");
  const evidence = answering(`${"a".repeat(80)}!`);
  const either = { op: "any", operands: [runaway, regex("^a")] };
  for (const check of [runaway, not(runaway), either, regex("^(a|a)*$", { ignoreCase: true })]) {
    expect(resolveCheck(check, evidence)).toMatchObject({
      resolution: "insufficient-evidence",
      overran: true,
    });
  }
  expect(resolve(regex("^(b+)+$"), "bbb")).toBe("true");
});

describe("for any answer", () => {
  const leaves = fc.oneof(
    fc
      .tuple(
        fc.constantFrom("equality", "containment", "less-than", "greater-than"),
        fc.jsonValue({ maxDepth: 1 }),
      )
      .map(([op, literal]) => compared(op, literal)),
    fc.constantFrom(count, ordering, regex("^\\w*$"), each(regex("^a"))),
  );
  const OPPOSITE = {
    true: "false",
    false: "true",
    "insufficient-evidence": "insufficient-evidence",
  };

  test("`not` swaps true and false, and never decides what was undecided", () => {
    const swaps = fc.property(leaves, fc.jsonValue(), (check, value) => {
      expect(resolve(not(check), value)).toBe(OPPOSITE[resolve(check, value)]);
    });
    fc.assert(swaps, seeded);
  });

  test("the order of a connective's operands does not matter", () => {
    const ops = fc.constantFrom("all", "any");
    const commutes = fc.property(ops, leaves, leaves, fc.jsonValue(), (op, a, b, value) => {
      expect(resolve({ op, operands: [a, b] }, value)).toBe(
        resolve({ op, operands: [b, a] }, value),
      );
    });
    fc.assert(commutes, seeded);
  });

  test("on ASCII a pattern matches exactly as in JavaScript, guarded or not", () => {
    const parts = fc.constantFrom(
      "a",
      "b*",
      "(?:a|b)+",
      "(?=a)",
      "(?!b)",
      ".?",
      "[^a]{1,2}",
      "$",
      "^",
    );
    const patterns = fc.array(parts, { minLength: 1, maxLength: 5 }).map((all) => all.join(""));
    const texts = fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 12 });
    const agrees = fc.property(patterns, texts, (pattern, text) => {
      expect(resolve(regex(pattern), text)).toBe(String(new RegExp(pattern).test(text)));
    });
    fc.assert(agrees, seeded);
  });
});

describe("an explanation", () => {
  test("names only the parts that failed", () => {
    const check = {
      op: "all",
      operands: [compared("containment", "a"), not(compared("containment", "b"))],
    };
    expect(explainCheck(check, answering("ab"))).toEqual({
      expected: 'response-body not to contain "b"',
      actual: '"ab"',
    });
  });

  test("points at the item that failed", () => {
    const predicate = { op: "less-than", operands: [{ pointer: "@/price" }, { literal: 10 }] };
    expect(explainCheck(each(predicate), answering([{ price: 3 }, { price: 12 }]))).toEqual({
      expected: "for every item of response-body: price to be a number below 10",
      actual: "item 1: 12",
    });
  });

  test("follows the polarity, and stays short", () => {
    const { expected, actual } = explainCheck(
      regex("^x"),
      answering("x".repeat(5000)),
      "expects-violation",
    );
    expect(expected).toBe("response-body not to match /^x/");
    expect(actual.length).toBeLessThan(400);
  });
});
