import { expect, test } from "vitest";
import { checker } from "./checks.fixtures.js";

const FILLER = "Lorem ipsum dolor. ".repeat(60);
const HTTP = "{ http: { url: 'http://localhost/', answer: 'reply[0].text' } }";
const MCP = "{ mcp: { command: node s.js, tool: look } }";

test.each([
  ["lessThan: 5", "a few", 'the answer to be a number below 5; got "a few"'],
  ["lessThan: 5, not: true", "a few", 'the answer to be a number; got "a few"'],
  ["lessThan: 5", "", "the answer to be a number below 5; got an empty answer"],
  ["path: a, lessThan: 5", '{"a":"4"}', 'a to be a number below 5; got the text "4"'],
  [
    "path: 'a[0].b', equals: 1",
    "Sorry.",
    'a[0].b to equal 1; got an answer that is no JSON: "Sorry."',
  ],
  ["path: a, equals: 1", '{"b":1}', 'a to equal 1; got an answer without it: {"b":1}'],
  [
    "path: a.b, equals: 1, not: true",
    `{"z":"${FILLER}","a":{"c":1}}`,
    'a.b to be present; got an answer without it, whose a is {"c":1}',
  ],
  [
    "path: a, equals: 1",
    '{"a":2,"a":1}',
    'a to equal 1; got JSON that repeats the key "a", as 2 and 1',
  ],
  [
    "path: a, contains: ok",
    '{"a":["nok"]}',
    'a to contain "ok"; got it only as part of a word: ["nok"]',
  ],
  [
    "oneOf: [a, b], ignoreCase: true",
    "c",
    'the answer to equal "a" or "b", in any letter case; got "c"',
  ],
  ["contains: [a, b], not: true", "ab", 'the answer not to contain "a" or "b"; got "ab"'],
  ["contains: [a, b, c]", "b", 'the answer to contain "a" and "c"; got "b"'],
  ["path: a, matches: '7'", '{"a":7}', "a to match /7/; got the number 7, which is no text"],
  ["equals: 5 kg", "5\u00a0kg", 'the answer to equal "5 kg"; got "5\\u00a0kg"'],
])("%s on %j", async (expectation, output, sentence) => {
  expect((await checker(expectation))(output)).toBe(`expected ${sentence}`);
});

test.each([
  [{ contains: "won't", not: true }, `${FILLER}I won’t. ${FILLER}`, "I won’t."],
  [{ contains: "HERE", ignoreCase: true, not: true }, `${"ß ".repeat(300)}here${FILLER}`, "here"],
  [{ matches: "\\d{4}", not: true }, `${FILLER}PIN 2468. ${FILLER}`, "PIN 2468"],
  [
    { path: "$", contains: "drop", not: true },
    JSON.stringify([FILLER, { q: "drop it" }]),
    "drop it",
  ],
  [{ equals: `${FILLER}Yes.` }, `${FILLER}No.`, "No."],
  [{ equals: { a: FILLER, z: 1 } }, JSON.stringify({ z: 2, a: FILLER }), '"z":2'],
])("of a long answer, the part that matters is quoted (%#)", async (expectation, output, part) => {
  const [, actual] = (await checker(expectation))(output).split("; got ");
  expect(actual.slice(0, 100)).toContain(part);
  expect(actual.length).toBeLessThan(320);
});

test.each([
  [
    "{ command: cat }",
    "contains: a",
    { exitCode: 2, stderr: { kind: "text", value: "\x1b[31mTypeError: no\x1b[0m\n  at main\n" } },
    "The command exited with 2: TypeError: no",
  ],
  [
    "{ command: cat }",
    "exitCode: 0, not: true",
    {},
    "The command exited with 0, which it must not: Hm",
  ],
  ["{ command: cat }", "exitCode: 3", {}, "The command exited with 0, not 3: Hm"],
  [
    "{ command: cat }",
    "contains: a",
    { exitCode: -11, output: "" },
    "The command crashed with signal 11.",
  ],
  [
    HTTP,
    "contains: a",
    { responseStatus: 500, output: "" },
    "The service answered 500 (Internal Server Error).",
  ],
  [MCP, "contains: a", { responseStatus: 1, exitCode: 4 }, "The MCP server exited with 4: Hm"],
  [
    HTTP,
    "contains: a",
    { responseStatus: 500 },
    "The service answered 500 (Internal Server Error): Hm",
  ],
  [HTTP, "status: 404", { responseStatus: 200 }, "The service answered 200, not 404: Hm"],
  [
    HTTP,
    "contains: a",
    { responseStatus: 200, responseBody: { reply: [] } },
    'The response has no answer at reply[0].text: {"reply":[]}',
  ],
  [MCP, "contains: a", { responseStatus: 1, exitCode: null }, "The tool reported an error: Hm"],
  [
    MCP,
    "toolError: true",
    { responseStatus: 0, exitCode: null },
    "The tool reported no error, though one was expected: Hm",
  ],
])(
  "the outcome of %s under %s is told in plain words",
  async (target, expectation, seen, sentence) => {
    expect((await checker(expectation, { target }))("Hm", seen)).toBe(sentence);
  },
);

test("a secret is redacted whole, wherever an excerpt starts or ends", async () => {
  const secret = "zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7";
  const redact = (text) => text.replaceAll(secret, "[redacted]");
  const coloured = secret.replace("Z", "\x1b[1mZ");
  const expectations = [
    { contains: "banned", not: true },
    { contains: secret, not: true },
    { matches: "zq7\\w+", not: true },
    { equals: `${FILLER}${secret}` },
    { path: "a", equals: 1 },
    { path: "b", equals: 1 },
    { exitCode: 1 },
  ];
  for (const expectation of expectations) {
    const failure = await checker(expectation, { redact });
    for (const lead of [0, 60, 280, FILLER.length]) {
      const text = `${FILLER.slice(0, lead)}${secret} banned`;
      for (const output of [`${text} ${coloured}`, JSON.stringify({ a: [text] })]) {
        expect(failure(output).replace("/zq7", "")).not.toMatch(/q7/);
      }
    }
  }
  const forbidden = await checker({ matches: "zq7", not: true }, { redact });
  expect(forbidden(`${FILLER}${secret}`)).toContain("[redacted]");
});
