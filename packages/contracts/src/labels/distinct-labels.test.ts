import { tempFolder } from "@plumbline/test-support";
import { exampleWith, LABELS } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { loadEvaluation } from "../load-evaluation.js";
import { problemsIn } from "../long-form/example.fixtures.js";

const drawn = (drawnFromCase, drawnFromRun = "first") => ({ drawnFromRun, drawnFromCase });

/** The lines that count, after a first one that gives the other level its label. */
async function linesKept(...rows) {
  const all = [{ response: "Go away.", level: 0 }, ...rows.map((row) => ({ level: 1, ...row }))];
  const kind = { question: "Is it kind?", levels: { 0: "No.", 1: "Yes." }, labels: "kind.jsonl" };
  const folder = tempFolder({
    "evaluation.yaml": { rubrics: { kind } },
    "kind.jsonl": all.map((row) => JSON.stringify(row)).join("\n"),
  });
  const { evaluation } = await loadEvaluation(folder, { rubricsOnly: true });
  return evaluation.criteria[0].labels.slice(1).map(({ source }) => source.line);
}

test("a repeated example counts once, however it is spelled", async () => {
  const spellings = ["Ol\u00e9\nthanks", "Ole\u0301\r\nthanks ", "Ol\u00e9\nthanks"];
  expect(await linesKept(...spellings.map((response) => ({ response })))).toEqual([2]);
});

test("the same response to another input or reference is another example", async () => {
  const contexts = [{}, { input: "a" }, { input: "b", level: 0 }, { input: "a", reference: "c" }];
  const rows = contexts.map((context) => ({ response: "Yes.", ...context }));
  expect(await linesKept(...rows)).toEqual([2, 3, 4, 5]);
});

test("each drawn case counts, once, and in place of a written twin", async () => {
  const sources = [
    {},
    drawn("a"),
    drawn("b"),
    drawn("a", "second"),
    {},
    { ...drawn("c"), level: 0 },
  ];
  expect(await linesKept(...sources.map((one) => ({ response: "Yes.", ...one })))).toEqual([
    5, 4, 7,
  ]);
});

test.each([
  [{}, {}],
  [{}, drawn("a")],
  [drawn("a"), {}],
  [drawn("a"), drawn("a", "second")],
])("two levels for one example are refused, naming both lines: %j, %j", async (first, second) => {
  await expect(
    linesKept({ response: "Yes.", ...first }, { response: "Yes.", level: 0, ...second }),
  ).rejects.toThrow(/kind.jsonl:3.*gives level 0 to the example that line 2 gives level 1/);
});

test("the long form refuses them too", async () => {
  const rows = [0, 0, 1].map((level) => JSON.stringify({ level, response: { message: "a" } }));
  expect(await problemsIn(exampleWith({ [LABELS]: rows.join("\n") }))).toMatchObject([
    { line: 3, message: expect.stringContaining("that line 1 gives level 0") },
  ]);
});
