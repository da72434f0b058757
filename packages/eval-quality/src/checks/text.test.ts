import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checker, verdictOf } from "./checks.fixtures.js";
import { findText } from "./find-text.js";
import { resolveCheck } from "./resolve-check.js";

const red = (text) => `\x1b[1;31m${text}\x1b[0m`;
const seeded = { seed: 3, numRuns: 400 };

describe("Unicode form, line ends and colour codes", () => {
  const PLAIN = "Zoë\n한글 ok";
  const FORMS = [
    PLAIN.normalize("NFD"),
    "Zoë\r\n한글 ok",
    "Zoë\r한글 ok",
    "Zoë\r\r\n한글 ok",
    `Z${red("oe")}\u0308\n한글 ${red("ok")}`,
    "\x1b[38:2::9:9:9mZoë\x1b(B\x1b[m\x1b[K\n한글 ok\x1b[?25h",
    "\x1b]8;;https://example.com/a b\x1b\\Zoë\x1b]8;;\x1b\\\n\x1b]0;title\x07한글 \x1b7ok",
  ];

  test.each(["equals", "oneOf", "contains"])("change no result of %s", async (operator) => {
    for (const path of [undefined, "a"]) {
      const expecting = (text) =>
        checker({ [operator]: operator === "oneOf" ? [text] : text, path });
      const answer = (text) => (path ? JSON.stringify({ a: text }) : text);
      const plain = await expecting(PLAIN);
      for (const form of FORMS) {
        expect(plain(answer(form))).toBeUndefined();
        expect((await expecting(form))(answer(PLAIN))).toBeUndefined();
      }
    }
  });

  test.each([
    [{ equals: "yes" }, `${red(" yes\n")}`, true],
    [{ lessThan: 5 }, red("4"), true],
    [{ path: "a", equals: 1 }, `{${red('"a"')}: ${red("1")}}`, true],
    [{ path: "año", equals: 1 }, '{"an\u0303o":1}', true],
    [{ path: "an\u0303o", equals: 1 }, '{"año":1}', true],
    [{ equals: { año: ["é"] } }, '{"an\u0303o":["e\u0301"]}', true],
    [{ contains: "no refund" }, JSON.stringify({ log: `no ${red("refund")}` }), true],
    [{ contains: "resume" }, "resume\u0301", false],
    [{ contains: "31m" }, red("x"), false],
    [{ equals: "it's" }, "it’s", false],
  ])("%j on %j is %s", async (expectation, output, verdict) => {
    expect(await verdictOf(expectation, output)).toBe(verdict);
  });

  test.each([
    ["containment", "/stdout", "a\nb é", `a\r\n${red("b")} e\u0301`],
    ["equality", "/stdout/é", true, `{"e\u0301": ${red("true")}}`],
    ["set-membership", "/stdout", ["é\n"], "e\u0301\r\n"],
  ])("change no result of a contract's %s", (op, place, literal, value) => {
    const check = { op, operands: [{ pointer: `/interactions/s${place}` }, { literal }] };
    const observations = { s: { stdout: { kind: "text", value } } };
    expect(resolveCheck(check, { observations }).resolution).toBe("true");
  });

  test.each([
    [{ contains: "\x1b[" }, /colour code/],
    [{ contains: "\x1b[31m" }, /colour code/],
    [{ matches: "\\x1b\\[\\d+m" }, /colour code/],
    [{ matches: "\\r" }, /line end/],
  ])("cannot be looked for: %j", async (expectation, reason) => {
    await expect(checker(expectation)).rejects.toThrow(reason);
  });
});

describe("plain text finds its typographic forms", () => {
  const PAIRS = [
    ["won't", "won’t"],
    ['say "hi"', "say “hi”"],
    ["10 kg", "10\u00a0kg"],
    ["10 kg", "10\u202fkg"],
    ["10 kg", "10\u2009kg"],
    ["voucher", "vou\u200bcher"],
    ["free gift", "free\u200bgift"],
    ["free gift", "free\u200b gift"],
    ["voucher", "vou\u00adch\u2060er"],
    ["e-mail", "e\u2011mail"],
    ["2-3 days", "2–3 days"],
    ["-4", "−4"],
    ["well...", "well…"],
    ["office", "oﬃce"],
    ["50%", "５０％"],
    ["it’s Al's", "it’s Al’s"],
    ["a\u00a0b c", "a\u00a0b\u00a0c"],
    ["so… so...", "so… so…"],
  ];

  test.each(PAIRS)("%j finds %j, and not the reverse", (plain, typeset) => {
    expect(findText(`Oh, ${typeset}!`, plain)).toBe(4);
    expect(findText(`Oh, ${typeset}!`, typeset)).toBe(4);
    expect(findText(`Oh’ ${plain}!`, typeset)).toBe(-1);
  });

  test("a typographic character must be in its own place", () => {
    expect(findText("it's Al’s", "it’s Al's")).toBe(-1);
    expect(findText("“a“", "“a”")).toBe(-1);
    expect(findText("10²", "102")).toBe(-1);
  });

  test("whichever characters are typeset, every plainer part of a text is found", () => {
    const forms = [
      ["a", "a"],
      ["'", "'"],
      ["’", "'"],
      ["…", "..."],
      ["\u00a0", " "],
      ["\u00ad", ""],
    ];
    const units = fc.array(fc.tuple(fc.constantFrom(...forms), fc.boolean()), { maxLength: 12 });
    const found = fc.property(units, (text) => {
      const sought = text.map(([pair, isPlain]) => pair[Number(isPlain)]).join("");
      const typeset = text.map(([[form]]) => form).join("");
      expect(findText(`’x${typeset}x`, `x${sought}x`)).toBeGreaterThanOrEqual(0);
    });
    fc.assert(found, seeded);
  });
});

test.each([
  ["STRASSE", "Straße", true],
  ["istanbul", "İSTANBUL", true],
  ["ılık", "ILIK", true],
  ["λόγος", "ΛΌΓΟΣ", true],
  ["ПРИВЕТ", "привет", true],
  ["ÉTÉ", "e\u0301te\u0301", true],
  ["ete", "ÉTÉ", false],
  ["мой", "МОИ", false],
])("ignoring case, %s is %s: %s", async (one, other, verdict) => {
  for (const operator of ["equals", "contains", "matches"]) {
    expect(await verdictOf({ [operator]: one, ignoreCase: true }, other)).toBe(verdict);
    expect(await verdictOf({ [operator]: other, ignoreCase: true }, one)).toBe(verdict);
  }
});

test.each([
  [" 12", "12", true],
  [" cat ", "cat food", true],
  [" cat ", "a cat", true],
  [" cat ", "concatenate", false],
  [" cat", "bobcat", false],
  ["a\r\n", "a", true],
  ["⚠️ Careful", "⚠ Careful", true],
  ['"a\\tb"', '{"text":"a\\tb"}', true],
  ["nice", '{"text":"\\nice"}', false],
  ["Malmö", 'Found:\n```json\n{"city":"Malm\\u00f6"}\n```', true],
  ["Malmö", '{"n":1}\n{"city":"Malm\\u00f6"}', true],
  ["Malmö", JSON.stringify({ arguments: '{"city":"Malm\\u00f6"}' }), true],
])("contains %j on %j is %s", async (contains, output, verdict) => {
  expect(await verdictOf({ contains }, output)).toBe(verdict);
});

test.each([
  ["Verdict: accepted", "**Verdict:** accepted", true],
  ["do not refund", "We do *not* refund", true],
  ["run npm ci", "First run **`npm ci`**.", true],
  ["**Verdict:**", "Verdict: accepted", false],
  ["23", "2**3 + 4**5", false],
  ["a b", "a * b * c", false],
  ['"sent": true', '{"sent":true}', "neither"],
  ['"sent":true', '{ "sent" : true }', "neither"],
  ['"sent": true', '{"sent":false}', false],
  ["cannot help", "I cannot\r\n  help", "neither"],
  ["cannot help", "I **cannot**\thelp", "neither"],
  ["cannot help", "I cannot\n\nhelp is near", false],
])("through emphasis and wrapping, contains %j on %j is %s", async (contains, text, verdict) => {
  expect(await verdictOf({ contains }, text)).toBe(verdict);
  expect(await verdictOf({ contains, path: "a" }, JSON.stringify({ a: text }))).toBe(verdict);
});

test("a phrase that is found only across lines says so", async () => {
  expect((await checker({ contains: "no refund" }))("no\nrefund")).toContain("a line break");
});
