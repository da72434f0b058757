import { createObservation, loadEvaluation } from "@plumbline/contracts";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { resolveCheck } from "./index.js";

const cell = (text) => `input,want\nq,"${text.replaceAll('"', '""')}"`;
const json = (text) => `{"input": "q", "want": ${text}}`;
const want = "{{want}}";
const raw = (op, channel, literal = want) => ({
  check: { op, operands: [{ pointer: `/interactions/call/${channel}` }, { literal }] },
});

/** Whether each answer meets an expectation that is filled from one row. */
async function verdicts(expectation, row, outputs) {
  const written = { target: { command: "cat" }, cases: "c.txt", expect: expectation };
  const { evaluation } = await loadEvaluation(
    tempFolder({ "evaluation.yaml": written, "c.txt": row }),
  );
  const ids = { observationId: "o", interfaceId: "target", operationId: "call" };
  return outputs.map((output) => {
    const observations = { call: createObservation({ ...ids, output, exitCode: 0 }) };
    return evaluation.cases[0].expectations.every(
      ({ check }) => resolveCheck(check, { observations }).resolution === "true",
    );
  });
}

const [ID, NEXT_ID] = ["905118273645509871", "905118273645509872"];

test.each([
  [{ contains: want }, json("2.50"), "costs 2.50", "costs 2.55"],
  [{ contains: want }, json("[2.50, 1e3]"), "2.50 or 1e3", "2.5 or 1000"],
  [{ contains: "{{want.a[1]}}" }, json('{"a": [1, 2.50]}'), "2.50", "2.55"],
  [{ contains: "{{want.a}}" }, cell('{"a": 2.50}'), "2.50", "2.55"],
  [{ oneOf: want }, cell('[12.0, "007"]'), "12.0", "7"],
  [{ equals: want, path: "a" }, json("2.50"), '{"a": 2.5}', '{"a": "2.50"}'],
  [{ equals: want, path: "a" }, json(ID), `{"a": ${ID}}`, `{"a": ${NEXT_ID}}`],
  [{ equals: { a: want } }, json(ID), `{"a": ${ID}}`, `{"a": ${NEXT_ID}}`],
  [[], '{"input": "q", "expect": {"contains": 2.50}}', "2.50", "2.55"],
  [[], 'input,expect\nq,"{""contains"": 2.50}"', "2.50", "2.55"],
  [{ contains: want }, cell('["tea", "milk"]'), "milk and tea", "tea"],
  [{ contains: want, not: true }, cell('["tea", "milk"]'), "coffee", "milk"],
  [{ contains: want, not: true }, cell("[404, 500]"), "200", "500"],
  [{ contains: [want, "rum"], not: true }, json('["tea", "milk"]'), "coffee", "milk"],
  [{ contains: want, not: true }, json('["\\u200b"]'), "ab", "a\u200bb"],
  [{ contains: " ", not: true }, cell("x"), "one", "two words"],
  [{ contains: want }, cell('["[1]"]'), "see [1]", "see 1"],
  [{ contains: want }, cell("[citation needed]"), "a [citation needed]", "citation needed"],
  [{ contains: "['a', 'b']" }, cell("x"), "['a', 'b']", "a b"],
  [{ equals: want }, json('["a", "b"]'), '["a","b"]', "a"],
  [{ equals: want, not: true, path: "a" }, json('["x", "y"]'), '{"a": ["y"]}', '{"a": "x"}'],
  [{ equals: want }, cell(" "), "", "a"],
  [{ matches: want }, cell("[12]"), "2", "3"],
  [{ matches: "^\\d{{{want}}}$" }, cell("2"), "12", "123"],
  [{ matches: "^\\{{want}}$" }, cell("x"), "{{want}}", "x"],
  [{ contains: "\\{{want}}", not: true }, cell("x"), "x", "Dear {{want}}"],
  [{ contains: want }, cell("{{input}}"), "{{input}}", "q"],
  [
    { path: "prices.{{want}}", lessThan: 5 },
    cell("tea"),
    '{"prices": {"tea": 3}}',
    '{"prices": {"tea": 7}}',
  ],
  [raw("containment", "output"), json("2.50"), "costs 2.50", "costs 2.55"],
  [raw("equality", "output"), json("7"), "7", "8"],
  [raw("equality", "output-json/n"), cell("7"), '{"n": 7}', '{"n": 8}'],
  [raw("equality", "output-json/n"), json(ID), `{"n": ${ID}}`, `{"n": ${NEXT_ID}}`],
  [raw("equality", "output-json/{{want}}", 1), cell("a/b"), '{"a/b": 1}', '{"a": {"b": 1}}'],
  [raw("less-than", "output-json"), cell("0,5"), "0.4", "0.6"],
  [raw("set-membership", "output"), cell('["a", 2.50]'), "2.50", "b"],
  [
    { check: { op: "not", operands: [raw("equality", "output-json/n").check] } },
    cell("7"),
    '{"n": 8}',
    '{"n": 7}',
  ],
  [
    {
      check: {
        op: "regex",
        operands: [{ pointer: "/interactions/call/output" }],
        pattern: "^{{want}}$",
      },
    },
    cell("1.5"),
    "1.5",
    "125",
  ],
])("%j with %j passes %j and fails %j", async (expectation, row, ...outputs) => {
  expect(await verdicts(expectation, row, outputs)).toEqual([true, false]);
});

test.each([
  [{ contains: want }, cell("\u200b\u00a0"), /want is empty/],
  [{ contains: " " }, cell("x"), /only a space/],
  [{ matches: want }, json('"\\t"'), /want is empty/],
  [{ equals: want, not: true }, cell(""), /want is empty/],
  [{ contains: want }, json('["a", " "]'), /empty item/],
  [{ contains: want, not: true }, cell("[]"), /empty list/],
  [{ path: want, equals: 1 }, cell(""), /want is empty/],
  [raw("containment", "output"), cell(" "), /want is empty/],
  ...[
    "['a', 'b']",
    "['a' 'b']",
    "('a', 'b')",
    "{'a', 'b'}",
    "[“a”, “b”]",
    "[a, b]",
    '["a", "b",]',
  ].map((list) => [{ contains: want, not: true }, cell(list), /list written as text/]),
  [{ contains: want, not: true }, json('"[\\"a\\"]"'), /list written as text/],
  [{ contains: want }, cell("[1, 2]"), /a list or one text/],
  [{ contains: want, not: true }, cell("[1]"), /a list or one text/],
  [{ contains: "Try {{want}}", not: true }, json('["a", "b"]'), /want is a list/],
  [{ matches: want }, cell('["ab", "cd"]'), /want is a list/],
  [{ matches: "^({{want}})$", not: true }, cell("['ab', 'cd']"), /want is a list/],
  [{ matches: want }, json('{"a": 1}'), /not an object/],
  [{ equals: want, not: true }, cell('["a", "b"]'), /use oneOf/],
  [{ oneOf: want }, cell("['a', 'b']"), /must be a list, as JSON/],
  [{ equals: want, not: true, path: "a" }, cell('{"a": 1, "a": 2}'), /key a twice/],
  [raw("containment", "output"), json('["a", "b"]'), /not a list/],
  [raw("less-than", "output-json"), cell("few"), /must be a number/],
  [{ contains: "{want}", not: true }, cell("x"), /write \{\{want\}\}/],
  [{ contains: "{{want | lower}}", not: true }, cell("x"), /template syntax/],
])("%j with %j is refused", async (expectation, row, message) => {
  await expect(verdicts(expectation, row, [])).rejects.toThrow(message);
});
