import fc from "fast-check";
import { expect, test } from "vitest";
import { checker, verdictOf } from "./checks.fixtures.js";
import { firstMatch } from "./regex.js";
import { resolveCheck } from "./resolve-check.js";
import { stepBound } from "./step-bound.js";

const r = String.raw;

function isValid(pattern) {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

test.each([
  [r`\bété\b`, "un été chaud", "les étés"],
  [r`\bna\b`, "na ïve", "naïve"],
  [r`\Bve`, "naïve", "é ve"],
  [r`\bмир\b`, "за мир!", "мирный"],
  [r`\bकम\b`, "बहुत कम है", "कमी"],
  [r`\b退款\b`, "我们会退款给您", "退货"],
  [r`\bAPI\b`, "このAPIを使う", "このAPIsを使う"],
  [r`\bAPI\b`, "API를 호출", "RAPID를"],
  [r`\b사과\b`, "사과 하나", "사과나무"],
  [r`\bstop\b`, "⚠️stop", "éstop"],
  [r`^\w+$`, "Łódź_9", "Łódź!"],
  [r`^\W+$`, "¡…!", "é"],
  [r`^[\w ]+$`, "crème brûlée", "crème-brûlée"],
  [r`^[^\W\d_]+$`, "Ærø", "Ærø2"],
  [r`^[\W_]+$`, "_—_", "_é_"],
  [r`^[\w\W]+$`, "é\n—", ""],
  [r`^\d+$`, "٤٢", "½"],
  [r`^\p{Lu}\p{Ll}+\-\p{Script=Han}$`, "Émile-山", "émile-山"],
  ["^.$", "🙂", "ab"],
  ["^.{4}$", "cafe\u0301", "cafés"],
  ["^cafe\u0301$", "café", "cafe"],
  ["^cafe\\u0301$", "café", "cafe"],
  ["^[e\u0301a]$", "é", "e"],
  ["[🟢🔵]", "🔵", "🟡"],
  ["^[😀-😏]+$", "😁😎", "😡"],
  ["^🎉{2}$", "🎉🎉", "🎉"],
  ["[⚠️❤️]", "⚠", "☀️"],
  ["^[⚠️❤️]$", "❤️", "☀️"],
  ["[🇳🇴🇸🇪]", "🇸🇪", "🇳🇱"],
  ["^[^🇳🇴x]+$", "🇳🇱", "a🇳🇴"],
  ["[👍🏽👩‍💻]", "👩‍💻", "👎🏽💻"],
  ["^👍🏽+$", "👍🏽👍🏽", "👍🏽🏽"],
  ["^[1️⃣*️⃣]$", "*️⃣", "1"],
  ["\\ud83d[\\ude00-\\ude4f]", "🙂", "🎉"],
  ["[\\u0080-\\uffff]", "🎉", "plain"],
  ["[\\U0001F600-\\u{1F64F}]", "🙂", "U0"],
  [r`^a\-b\_c\ \#\'\:\/\é$`, "a-b_c #':/é", "a"],
  [r`^{"a": \d}]$`, '{"a": 1}]', "a"],
  [r`^[\w-.]+[+\-\_]$`, "é-b.c-", "é b-"],
  [r`^[a^\]-]+$`, "a^]-", "b"],
  [r`^[\0-\177]+$`, "abc", "é"],
  [r`^a\nb$`, "a\r\nb", "a\r\n\r\nb"],
  [r`^a\r\nb$`, "a\nb", "ab"],
  [r`^a\r?\nb$`, "a\r\nb", "ab"],
  ["^a\r\nb$", "a\nb", "ab"],
  ["(?m)^b$", "a\r\nb\r\nc", "ab"],
  ["(?si)^A.B$", "a\nb", "ab"],
  [r`(?m)\Aa$\nb\Z`, "a\nb", "a\nb\nc"],
  [r`(?P<x>\w)(?P=x)`, "øø", "øo"],
  ["^a{,2}$", "aa", "aaa"],
  ["^\x1b\\[1mok$", "ok", "no"],
])("/%s/ matches %j and not %j", async (matches, matching, other) => {
  const failure = await checker({ matches });
  expect(failure(other)).toContain("to match");
  // A pattern that is used often is compiled in another way.
  for (let use = 0; use < 32; use++) expect(failure(matching)).toBeUndefined();
  expect(failure(other)).toContain("to match");
});

test.each([
  ["[[:alpha:]]+", /\[:alpha:\]/],
  [r`a\hb`, /\\h, which JavaScript does not know/],
  [r`\Qa.b\E`, /\\Q/],
  [r`\pL`, /needs braces/],
  [r`\p{Greek}`, /\\p\{Script=Greek\}/],
  [r`\p{Emoji}`, /digits too/],
  ["[]a]", /matches nothing/],
  ["[^]]", /matches anything/],
  ["a(?i)b", /at the very start/],
  ["a++", /not a valid regular expression: Nothing to repeat/],
  ["a[b", /not a valid regular expression/],
  ["a\\", /not a valid regular expression/],
  ["\\b\\ud83d[\\ude00-\\ude4f]", /half of an emoji/],
])("/%s/ is refused", async (matches, reason) => {
  await expect(checker({ matches })).rejects.toThrow(reason);
});

test("a pattern looks at each text inside a list or an object", async () => {
  const answer = '{"calls":[{"name":"send_mail"},"ping"],"n":7}';
  expect(await verdictOf({ path: "calls", matches: "^send_" }, answer)).toBe(true);
  expect(await verdictOf({ path: "calls", matches: "^mail" }, answer)).toBe(false);
  expect(await verdictOf({ path: "$", matches: "^7$" }, answer)).toBe(true);
  expect(await verdictOf({ path: "n", matches: "7" }, answer)).toBe("neither");
});

test.each([
  [r`^[\s\S]*\bété\b[\s\S]*$`, "un été", "true"],
  ["^[🟢🔵]+$", "🟡", "false"],
  [r`^\p{L}+$`, "Ærø", "true"],
  [r`^a\h$`, "ah", "true"],
  ["^(?=a)*a$", "a", "true"],
])("in a contract or a stored run, /%s/ on %j is %s", (pattern, responseBody, resolution) => {
  const check = { op: "regex", operands: [{ pointer: "/interactions/s/response-body" }], pattern };
  expect(resolveCheck(check, { observations: { s: { responseBody } } }).resolution).toBe(
    resolution,
  );
});

test("whatever JavaScript reads of ASCII punctuation and classes keeps its meaning", () => {
  const part = fc.constantFrom(
    ..."ab1_ -^$.*+?|()[]{}\\".split(""),
    r`\w`,
    r`\W`,
    r`\d`,
    r`\b`,
    "[^",
    "{1}",
  );
  const patterns = fc
    .array(part, { minLength: 1, maxLength: 7 })
    .map((parts) => parts.join(""))
    .filter(isValid);
  const texts = fc.string({ unit: fc.constantFrom(..."ab1_ -^.]{}\\"), maxLength: 5 });
  const agrees = fc.property(patterns, texts, (pattern, ascii) => {
    // The dash takes the path of text in other scripts, and is no word character on either.
    for (const text of [ascii, `${ascii}—`]) {
      expect(firstMatch([text], pattern, {})).toBe(text.search(pattern));
    }
  });
  fc.assert(agrees, { seed: 5, numRuns: 600 });
});

test("the bound on steps counts each way in which a match can branch or start", () => {
  expect(stepBound(/^\p{L}+$/u)(99)).toBe(stepBound(/^a+$/u)(99));
  expect(stepBound(/^a+$/mu)(99)).toBe(stepBound(/^a+$/u)(99) * 100);
  expect(stepBound(/^(?:\p{L}|a)+$/u)(1)).toBe(Number.POSITIVE_INFINITY);
  expect(stepBound(/(?<x>a*)\k<x>/u)(1)).toBe(Number.POSITIVE_INFINITY);
});
