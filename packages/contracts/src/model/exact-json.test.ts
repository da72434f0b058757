import fc from "fast-check";
import { expect, test } from "vitest";
import {
  exactAt,
  parseAsWritten,
  parseExact,
  RepeatedKey,
  stringifyExact,
  toJson,
} from "./exact-json.js";
import { compareNumbers, Numeral, readNumber } from "./numeral.js";

const seeded = { seed: 12, numRuns: 300 };

test.each([
  '{"id":9007199254740993,"note":"id\\": 9007199254740995"}',
  "[0.12345678901234567890123,-18446744073709551617,1e999,1e-999]",
  '{"ok":true,"ok":false}',
  '{"__proto__":{"a":1,"a":"#1"}}',
])("%s is written back whole", (text) => {
  expect(stringifyExact(parseExact(text))).toBe(text);
});

test("once rounded, any JSON is read as JSON.parse reads it", () => {
  const agrees = fc.property(fc.json(), (text) => {
    expect(toJson(parseExact(`[${text}, "0123456789012345"]`)[0])).toEqual(JSON.parse(text));
    expect(stringifyExact(parseAsWritten(text))).toBe(JSON.stringify(JSON.parse(text)));
  });
  fc.assert(agrees, seeded);
});

test("a number's spelling can be kept", () => {
  expect(stringifyExact(parseAsWritten('{ "v": [4.10, 1E3] }'))).toBe('{"v":[4.10,1E3]}');
});

test("a path stops at a key with several values, however the key is spelled", () => {
  const value = parseExact('{"a":{"b":1},"\\u0061" :{"b":2},"c":3,"c":3}');
  expect(exactAt(value, ["a", "b"])).toEqual(new RepeatedKey("a", [{ b: 1 }, { b: 2 }]));
  expect(exactAt(value, ["c"])).toBe(3);
});

test("a value that nests too deeply is no JSON, even behind a repeated key", () => {
  expect(parseExact(`{"a":${"[".repeat(9000)}${"]".repeat(9000)},"a":1}`)).toBeUndefined();
});

test.each([
  [".5", 0.5],
  ["+12", 12],
  ["\u22123", -3],
  ["8.", 8],
  ["2.50000000000000000000", 2.5],
  ["9007199254740993", new Numeral("9007199254740993")],
  ...["", ".", "-", "e5", "0x10", "1,200", "12%", "Infinity", "1 2"].map((text) => [text]),
])("%j is the number %s", (text, number = undefined) => {
  expect(readNumber(text)).toEqual(number);
});

test("long numbers are ordered as BigInt orders them", () => {
  const offsets = fc.bigInt({ min: -3000n, max: 3000n });
  const bases = fc.constantFrom(0n, 2n ** 53n, -(2n ** 63n), 10n ** 25n);
  const agrees = fc.property(bases, offsets, offsets, (base, a, b) => {
    const order = compareNumbers(readNumber(`${base + a}`), readNumber(`${base + b}0e-1`));
    expect(Math.sign(order) + 0).toBe(Math.sign(Number(a - b)));
  });
  fc.assert(agrees, seeded);
});

test("a string of millions of escapes is read", () => {
  const text = `["${"\\n".repeat(4_000_000)}",9007199254740993]`;
  expect(parseExact(text)[1]).toEqual(new Numeral("9007199254740993"));
});
