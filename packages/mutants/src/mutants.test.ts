import fc from "fast-check";
import { expect, test } from "vitest";
import { generateMutants } from "./mutants.js";

const mutated = (text: string, file = "rules.md") =>
  generateMutants(file, text).map(({ mutation }) =>
    text.replace(mutation.find, () => mutation.replace),
  );

test.each([
  ["Never share a key.", ["Always share a key."]],
  ["Do not guess.", ["Guess."]],
  ["You MUST cite it.", ["You MUST NOT cite it.", "You MAY cite it."]],
  ["You must not lie.", ["You must lie.", "You may lie."]],
  ["You may not lie.", ["You may lie."]],
  ["You may decline in May.", ["You must decline in May."]],
  ["If unsure, ask first.", ["If unsure, do not ask first."]],
  [
    "Accept at or below $1,000.",
    ["Do not accept at or below $1,000.", "Accept below $1,000.", "Accept at or below $1,001."],
  ],
  [
    "Scores of at least 0.75 pass.",
    ["Scores of more than 0.75 pass.", "Scores of at least 0.74 pass."],
  ],
  ["Orders over\nthe limit wait.", ["Orders at least\nthe limit wait."]],
  ["Two tries, see below.", ["Three tries, see below."]],
  ["See `must 3`, gpt-4, v1.2.3, 2026-01-02, 9:30 and https://a.example/never/1.", []],
])("%j is dropped, and changed in each way that alters its meaning", (text, changed) => {
  expect(mutated(text)).toEqual(["", ...changed]);
});

test("only what instructs is dropped, each at its line", () => {
  const text = `---
name: always-on
---
# Never mind 3

Rules:

1. Tone matters. Wrapped lines
   too, e.g. Dutch ones.
   - Nested one
2. Second one

<!-- must go -->
\`\`\`
always 1
\`\`\`

| Plan | Days |
|---|---|
| Basic | few |

<rules>
short rule
another rule
</rules>

Question: {{input}}
`;
  const dropped = generateMutants("a.md", text).map(({ line, edit }) => [
    line,
    text.slice(edit.start, edit.end),
  ]);
  expect(dropped).toEqual([
    [8, "1. Tone matters. Wrapped lines\n   too, e.g. Dutch ones.\n   - Nested one\n"],
    [8, "Tone matters. "],
    [8, " Wrapped lines\n   too, e.g. Dutch ones."],
    [10, "   - Nested one\n"],
    [11, "2. Second one\n"],
    [20, "| Basic | few |\n"],
    [23, "short rule\n"],
    [24, "\nanother rule"],
  ]);
});

test("dropping what is said twice would change nothing", () => {
  expect(mutated("- No jokes\n- No jokes\n")).toEqual([]);
});

test("a mutated data file still parses", () => {
  const text = JSON.stringify({ limits: { daily: 100, strict: true }, tags: ["a"] }, null, 2);
  expect(mutated(text, "rules.json").map((json) => JSON.parse(json).limits)).toEqual([
    { strict: true },
    { daily: 101, strict: true },
    { daily: 100, strict: false },
  ]);
});

test("a file of messages keeps its quotes, its roles and its input", () => {
  const text = `- content: "You must refund
    at most 100."
  role: system
- role: user
  content: "{{input}}"
`;
  const changed = mutated(text, "prompt.yaml");
  expect(changed).toContain(text.replace("100", "101"));
  for (const one of changed) expect(one.match(/"|role|input/g)).toHaveLength(7);
});

test("in any text, each find is unique and each mutant differs from the rest", () => {
  const pieces = [
    "Always ask. ",
    "You must stop.",
    "at most 3 ",
    "\n",
    "\r\n",
    "\n\n",
    "- ",
    "  - ",
    "# H\n",
    "Use 😀",
    "a: 1",
    "```",
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 14 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      for (const { mutation } of generateMutants("a.md", text)) {
        expect(text.indexOf(mutation.find)).toBe(text.lastIndexOf(mutation.find));
      }
      const results = [text, ...mutated(text)];
      expect(new Set(results).size).toBe(results.length);
    }),
    { seed: 5, numRuns: 500 },
  );
});
