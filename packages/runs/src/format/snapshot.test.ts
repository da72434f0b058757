import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { repositoryRoot, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { asStored } from "./recorded-answers.js";
import { digestEvaluation, readSnapshot, snapshotOf } from "./snapshot.js";

const load = async (settings) =>
  (await loadEvaluation(tempFolder({ "evaluation.yaml": settings }))).evaluation;

function readBack(evaluation, edit = (lines) => lines) {
  const { text, caseLines } = snapshotOf(evaluation);
  const cases = join(tempFolder(), "cases");
  writeFileSync(cases, edit(caseLines).join(""));
  return readSnapshot(JSON.parse(text), { evaluation: "evaluation", cases });
}

const plain = (value) => JSON.parse(JSON.stringify(value));
const countOf = (word, { text, caseLines }) => [text, ...caseLines].join().split(word).length - 1;

const CITIES = ["Paris", "Rome", "Oslo\u2028é"].map((city, n) => ({
  input: `Question ${n}`,
  reference: `It is ${city}`,
  city,
}));
const EXPECT = [{ contains: "{{city}}" }, { not: { contains: "apology" } }];

test("values of every type come back, in keys of any name", async () => {
  const values = [null, 0, "", "0", [1], { column: "input" }, { value: 1 }, { literal: { a: 1 } }];
  const evaluation = await load({
    target: {
      http: { url: "http://localhost:1", body: { description: "{{sent}}", n: "{{input}}" } },
    },
    cases: values.map((value, n) => ({
      id: n === 0 ? "__proto__" : String(9 - n),
      input: n,
      sent: { value },
      expect: [{ path: "a", equals: { value } }, { matches: `a{${n + 1}}` }],
    })),
  });
  const read = await readBack(evaluation);
  expect(read).toEqual(plain(evaluation));
  // Digests of cases depend on the order of their steps' and expectations' keys.
  const parts = ({ cases }) => JSON.stringify(cases.map((one) => [one.steps, one.expectations]));
  expect(parts(read)).toBe(parts(evaluation));
});

test("a long form comes back", async () => {
  const folder = join(repositoryRoot, "examples/long-form/evaluation");
  const { evaluation } = await loadEvaluation(folder);
  expect(await readBack(evaluation)).toEqual(plain(evaluation));
});

test("shared and templated expectations, and each input, are stored once", async () => {
  const evaluation = await load({ target: { command: "cat" }, cases: CITIES, expect: EXPECT });
  const snapshot = snapshotOf(evaluation);
  expect(countOf('"op":"containment"', snapshot)).toBe(2);
  expect([countOf("Question 1", snapshot), countOf("It is Rome", snapshot)]).toEqual([1, 1]);
  expect(await readBack(evaluation)).toEqual(plain(evaluation));
});

test("a digest stands for each recorded output, and changes with it", async () => {
  const recorded = (output) =>
    load({ target: "recorded", cases: CITIES.map((one) => ({ ...one, output })), expect: EXPECT });
  const evaluation = await recorded("Somewhere");
  expect(countOf("Somewhere", snapshotOf(evaluation))).toBe(0);
  const read = await readBack(evaluation);
  expect(read).toEqual(plain(asStored(evaluation)));
  expect(asStored(read)).toEqual(read);
  expect(digestEvaluation(await recorded("Elsewhere"))).not.toBe(digestEvaluation(evaluation));
});

test("a case that was taken out is noticed", async () => {
  const evaluation = await load({ target: { command: "cat" }, cases: CITIES, expect: EXPECT });
  await expect(readBack(evaluation, (lines) => lines.slice(1))).rejects.toThrow("differs");
});
