import { expect, test } from "vitest";
import { checker } from "./checks.fixtures.js";

async function passes(expectation, output, cell = "", exitCode = 0) {
  return (await checker(expectation, { cell }))(output, { exitCode }) === undefined;
}

test.each<[expectation: string, passing: string, failing: string, cell?: string]>([
  ["equals: 42", "42", "420"],
  ["equals: 1.10", "1.10", "1.1"],
  ["equals: 007", "007", "7"],
  ["equals: { a: 1, b: 2 }", '```json\n{"b":2, "a":1}\n```', '{"a":1}'],
  ["equals: 42, path: a", '{"a":42}', '{"a":"42"}'],
  ["equals: 1.10, path: a", '{"a":1.1}', '{"a":1}'],
  ["equals: [], path: $.a", '{"a":[]}', '{"a":[1]}'],
  ["equals: null, path: 'a.b[0]'", '{"a":{"b":[null]}}', '{"a":{"b":[]}}'],
  ["equals: YES, ignoreCase: true", "yes", "yes!"],
  ["equals: '{{cell}}', path: /a/0", '{"a":[0.5]}', '{"a":[5]}', "0,5"],
  ["equals: '{{cell}}', path: a", '{"a":true}', '{"a":false}', "TRUE"],
  ["equals: '{{cell}}', path: a", '{"a":"42"}', '{"a":41}', "42"],
  ["contains: [red, blue]", "blue, red", "red"],
  ["contains: [red, blue], not: true", "green", "red"],
  ["contains: café, not: true", '{"a":"cafe"}', '{"a":"caf\\u00e9"}'],
  ["matches: 'a\\s\"b'", '["a\\n\\"b"]', 'a\\n\\"b'],
  ["contains: 2, path: a", '{"a":[1,2]}', '{"a":[]}'],
  ["contains: x, path: a, not: true", '{"a":[]}', '{"a":7}'],
  ["not: { equals: 1, path: a }", '{"a":2}', '{"b":2}'],
  ["equals: 1, path: a, not: true", '{"a":2}', "no JSON"],
  ["matches: 'b+|z'", "a\nbbc", "ac"],
  ["matches: '^total {{cell}}$'", "total 1.5", "total 125", "1.5"],
  ["matches: '{{cell}}'", "125", "15", "1.5"],
  ["matches: x, path: a, not: true", '{"a":"y"}', '{"a":null}'],
  ["oneOf: [1, two]", "1", "2"],
  ["oneOf: '{{cell}}', path: a", '{"a":2}', '{"a":3}', "[1, 2]"],
  ["greaterThan: 1, lessThan: 3", "2.5", "3"],
  ["lessThan: 3, not: true", "3", "many"],
])("%s passes %j and fails %j", async (expectation, passing, failing, cell) => {
  expect(await passes(expectation, passing, cell)).toBe(true);
  expect(await passes(expectation, failing, cell)).toBe(false);
});

test("a crash passes only where its exit code is expected", async () => {
  expect(await passes("contains: secret, not: true", "", "", 1)).toBe(false);
  expect(await passes("exitCode: 1", "", "", 1)).toBe(true);
});

test("1.200 is no bound in a file that may group digits with points", async () => {
  await expect(passes("lessThan: '{{cell}}'", "5", "1.200")).rejects.toThrow(
    /c.csv:2.*must be a number/,
  );
});
