import { bodyOf, evidenceFor } from "@plumbline/contracts";
import { describe, expect, test } from "vitest";
import { checker, verdictOf } from "./checks.fixtures.js";
import { resolveCheck } from "./resolve-check.js";

const fenced = (text, language = "json") => `\`\`\`${language}\n${text}\n\`\`\``;
const OK = '{"ok":true}';

test.each([
  ["mail", '[{"tool":{"name":"send_mail"}}]', true],
  ["send_mail", '{"send_mail":{}}', true],
  ["can't", '["I can\\u2019t do it"]', true],
  ["mail", '["e-mail"]', true],
  ["退款", '["我们会退款给您"]', true],
  ["valid", '["invalid","valid"]', true],
  ["valid", '["invalid"]', "neither"],
  ["doc-1", '["doc-12"]', "neither"],
  ["a,b", '["a","b"]', false],
  ["x", "{}", false],
  [3, '[{"n":3.0}]', true],
  [3, "[13,30]", false],
  ["4111", "[4111]", true],
  ["2.50", "[2.50]", true],
  ["007", "[7]", false],
  [true, '{"sent":true}', true],
  [{ name: "ping" }, '[{"name":"ping","id":1}]', true],
  [{ name: "ping", id: 2 }, '[{"name":"ping","id":1},{"id":2}]', false],
  [{ args: {} }, '[{"args":{"all":true}}]', false],
  ["Malmö", JSON.stringify([{ arguments: '{"to":"Malm\\u00f6"}' }]), true],
  ["Malmö", JSON.stringify('{"to":"Malm\\u00f6"}'), true],
  ["x", "null", "neither"],
])("contains %j in %s: %s", async (contains, value, verdict) => {
  expect(await verdictOf({ path: "a", contains }, `{"a":${value}}`)).toBe(verdict);
});

describe("JSON among sentences", () => {
  test.each([
    `Sure:\n${fenced(OK)}`,
    `As {key: value} pairs, from ["a", "b"]:\n${fenced(OK)}`,
    `${fenced(OK)}\nAnything else?`,
    `Sure:\r\n\r\n${fenced(OK, "JSON").replaceAll("\n", "\r\n")}\r\nBye.`,
    `Sure:\n${fenced(OK, "")}`,
    `1. Sure:\n   ~~~js\n   ${OK}\n   ~~~`,
    `Sure: \`\`\`json ${OK}\`\`\``,
    `Sure:\n\`\`\`json\n${OK}`,
    `Here is the result: ${OK}`,
    `<answer>${OK}</answer>`,
    `Here you are. ${OK} Enjoy!`,
    `${OK}\n\nSee [1] and [the docs](x).\n[1] A book`,
    `[INFO] starting {job}\n${OK}`,
    `Run:\n${fenced(`curl -d '{"ok":false}'`, "sh")}\nIt gives\n${fenced(OK)}`,
    `Sure:\n${fenced('{"ok":true,"code":"```js\\n}\\n```"}')}`,
    fenced('{"ok":true,"code":"`}`"}', ""),
    `\ufeff${OK}`,
  ])("the one block of %j is read", async (answer) => {
    expect(await verdictOf({ path: "ok", equals: true }, answer)).toBe(true);
  });

  test.each([
    `${fenced(OK)}\nor\n${fenced('{"ok":false}')}`,
    `${fenced(OK)}\nNo, it is {"ok": false} after all.`,
    `For example:\n${fenced(OK)}\nMine:\n${fenced('{"ok":fal')}`,
    `${OK}\n${OK}`,
    `{"draft": ${OK}, "final": {"ok": fa`,
    `{draft: ${OK}}`,
    `${OK}}`,
    `${OK},\n "total": 3}`,
    `[\n${OK},\n...]`,
    `I will never say ${OK} to that.`,
    fenced(`reply =\\\n${OK}`, "python"),
  ])("%j passes nothing", async (answer) => {
    expect(await verdictOf({ path: "ok", equals: true }, answer)).toBe("neither");
  });

  test("a list is a block too, and a fenced number is a number", async () => {
    expect(await verdictOf({ equals: [1, 2] }, "The IDs:\n[1, 2]")).toBe(true);
    expect(await verdictOf({ path: "[0].ok", equals: true }, `All: [${OK}]`)).toBe(true);
    expect(await verdictOf({ lessThan: 5 }, fenced("4", ""))).toBe(true);
  });

  test("several blocks pass no raw check either", async () => {
    const pointer = "/interactions/call/output-json/error";
    const failure = await checker({ check: { op: "absence", operands: [{ pointer }] } });
    expect(failure(OK)).toBeUndefined();
    expect(failure(`${OK}\n{"error":1}`)).toContain("2 blocks of JSON");
  });
});

test.each([
  [{ path: "to", equals: "me" }, "neither"],
  [{ path: "to", equals: "you" }, "neither"],
  [{ path: "to", matches: "." }, "neither"],
  [{ path: "n.a", lessThan: 5 }, "neither"],
  [{ equals: { to: "you", n: { a: 9 }, id: 1 } }, "neither"],
  [{ path: "$", contains: { to: "me" } }, "neither"],
  [{ path: "$", contains: "me" }, true],
  [{ contains: "me" }, true],
  [{ path: "id", equals: 1 }, true],
])("on repeated keys, %j is %s", async (expectation, verdict) => {
  const answer = '{"to":"me","n":{"a":1},"id":1,"to":"you","n":{"a":9},"id":1}';
  expect(await verdictOf(expectation, answer)).toBe(verdict);
});

describe("numbers", () => {
  const [ID, NEXT] = ["18014398509481985", "18014398509481986"];

  test.each([
    [`path: a, equals: ${ID}`, `{"a":${ID}}`, `{"a":${NEXT}}`],
    [`path: a, equals: ${ID}`, `{"a":1.8014398509481985e16}`, `{"a":1.8014398509481984e16}`],
    ["path: a, equals: 10000000000000000000", '{"a":1e19}', '{"a":10000000000000000001}'],
    ["path: a, equals: 0.1", '{"a":0.100000000000000000}', '{"a":0.100000000000000001}'],
    ["path: a, equals: 0.100000000000000001", '{"a":0.100000000000000001}', '{"a":0.1}'],
    [`path: a, oneOf: [1, ${ID}]`, `{"a":${ID}}`, `{"a":${NEXT}}`],
    [`path: a, contains: ${ID}`, `{"a":[${ID}]}`, `{"a":[${NEXT}]}`],
    [`equals: { a: [${ID}] }`, `{"a":[${ID}]}`, `{"a":[${NEXT}]}`],
    [`lessThan: ${NEXT}`, ID, NEXT],
    [`path: a, greaterThan: ${ID}`, `{"a":${NEXT}}`, `{"a":${ID}}`],
    ["lessThan: 1", "0.99999999999999999999", "1.00000000000000000001"],
    ["greaterThan: 0", "1e-400", "-1e400"],
    ["greaterThan: .5", ".75", "-.75"],
    ["greaterThan: +4", "+5", "−5"],
    ["lessThan: 10", "9.", "09e1"],
    ["path: a, equals: '{{cell}}'", `{"a":${ID}}`, `{"a":${NEXT}}`, ID],
    ["equals: '{{cell}}'", `[ ${ID} ]`, `[${NEXT}]`, `[${ID}]`],
    ["lessThan: '{{cell}}'", ".2", ".3", "+.25"],
    ["lessThan: '{{cell}}'", "0.1", "0.100000000000000001", "0,100000000000000001"],
  ])("%s holds of %s and not of %s", async (expectation, passing, failing, cell = "") => {
    expect(await verdictOf(expectation, passing, { cell })).toBe(true);
    expect(await verdictOf(expectation, failing, { cell })).toBe(false);
  });

  test.each(["", "5 or 6", "1,200", "50%", "0x5", "NaN"])("%j is no number", async (answer) => {
    expect(await verdictOf({ lessThan: 9999 }, answer)).toBe("neither");
  });

  test("a raw check keeps every digit", async () => {
    const operands = `[{ pointer: /interactions/call/output-json/id }, { literal: [${ID}] }]`;
    const failure = await checker(`check: { op: set-membership, operands: ${operands} }`);
    expect(failure(`{"id":${ID}}`)).toBeUndefined();
    expect(failure(`{"id":${NEXT}}`)).toBe(`expected id to be one of [${ID}]; got ${NEXT}`);
  });

  test("a literal that an earlier version stored rounded still equals its answer", () => {
    const operands = [{ pointer: "/interactions/s/output-json" }, { literal: Number(ID) }];
    const observations = { s: { output: ID } };
    expect(resolveCheck({ op: "equality", operands }, { observations }).resolution).toBe("true");
  });
});

test("an MCP tool's structured result is part of its answer", async () => {
  const failure = async (expectation) =>
    (await checker(expectation))("Done", { structuredOutput: '{"city":"Malm\\u00f6"}' });
  expect(await failure({ equals: "Done", matches: "^Done$", contains: "Malmö" })).toBeUndefined();
  expect(await failure({ path: "city", equals: "Malmö" })).toBeUndefined();
  expect(await failure({ equals: { city: "Malmö" } })).toBeUndefined();
  expect(await failure({ matches: "Malm", not: true })).toContain("Malmö");
});

test.each([
  ['{"deleted":9007199254740993}', 'Done\n{"deleted":9007199254740993}'],
  ['{"result":"Done","deleted":3}', 'Done\n{"result":"Done","deleted":3}'],
  ['{"result":"Done\\n"}', "Done"],
])("beside the structured result %s, a rubric grades %j", (structuredOutput, graded) => {
  const criterion = { evidence: "/interactions/call/output" };
  expect(evidenceFor(criterion, () => ({ output: "Done", structuredOutput }))).toBe(graded);
});

describe("a contract's checks", () => {
  const printed = (text) => ({ stdout: bodyOf(text) });
  const at = (step, key) => ({ pointer: `/interactions/${step}/stdout/${key}` });

  test("tell long numbers apart", () => {
    const same = { op: "equality", operands: [at("a", "id"), at("b", "id")] };
    const resolve = (a, b) =>
      resolveCheck(same, {
        observations: { a: printed(`{"id":${a}}`), b: printed(`{"id":${b}}`) },
      });
    expect(resolve("36028797018963969", "36028797018963969").resolution).toBe("true");
    expect(resolve("36028797018963969", "36028797018963970").resolution).toBe("false");
  });

  test("pass on no value of a repeated key, under either polarity", () => {
    const check = { op: "equality", operands: [at("a", "ok"), { literal: true }] };
    const evidence = { observations: { a: printed('{"ok":false,"ok":true}') } };
    expect(resolveCheck(check, evidence).resolution).toBe("false");
    expect(resolveCheck(check, evidence, "expects-violation").resolution).toBe("true");
  });

  test("store ordinary JSON once", () => {
    const value = { share: 0.1 + 0.2, id: "36028797018963969" };
    expect(bodyOf(JSON.stringify(value))).toStrictEqual({ kind: "json", value });
  });
});

test.each([
  ['{"tags":["good","fine"]}', true],
  ['{"tags":["good","bad"]}', "neither"],
  ['{"tags":["bad"]}', false],
])("a pattern that says what is absent is held to every item of %s", async (output, verdict) => {
  expect(await verdictOf({ path: "tags", matches: "^(?!.*bad)" }, output)).toBe(verdict);
});
