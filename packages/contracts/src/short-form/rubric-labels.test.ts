import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { appendLabels, fillCriterion, loadEvaluation } from "../index.js";

const levels = { 0: "No.", 1: "Yes." };

function folderWith(question, labels, more = {}) {
  const isFile = typeof labels === "string";
  const fits = { question, levels, labels: isFile ? "labels.csv" : labels, ...more };
  return tempFolder({
    "evaluation.yaml": { rubrics: { fits } },
    ...(isFile && { "labels.csv": labels }),
  });
}

async function criterionIn(folder) {
  const { evaluation } = await loadEvaluation(folder, { rubricsOnly: true, labelsOptional: true });
  return evaluation.criteria[0];
}

async function questions(...given) {
  const criterion = await criterionIn(folderWith(...given));
  return criterion.labels.map(({ example }) => fillCriterion(criterion, example).question);
}

test.each([
  ["On {{ Main topic }}?", "response,level,main_topic\nHi,1,tides", "On tides?"],
  ["On {{topic}}?", [{ response: "Hi", level: 1, topic: "tides" }], "On tides?"],
  ["For {{user.plan}}?", [{ response: "Hi", level: 1, user: { plan: "gold" } }], "For gold?"],
  ["For {{user.plan}}?", 'response,level,user\nHi,1,"{""plan"":""gold""}"', "For gold?"],
  ["Is it {{price}}?", '{"response":"Hi","level":1,"price":4.10}', "Is it 4.10?"],
  ["Is {{output}} for {{input}}?", "response,level,input\nHi,1,Ho", "Is Hi for Ho?"],
  ["At {{level}}?", "response,level,case.level\nHi,1,B2", "At B2?"],
  ["On {{topic}}?", "response,level,topic\nHi,1,{{level}}", "On {{level}}?"],
  ["Is \\{{name}} left?", "response,level\nHi,1", "Is {{name}} left?"],
])("%s is filled from %j", async (question, labels, filled) => {
  expect(await questions(question, labels)).toEqual([filled]);
});

test("anchors are filled too", async () => {
  const anchors = { levels: { 0: "Not in {{language}}.", 1: "Yes." } };
  const criterion = await criterionIn(
    folderWith("Is it?", "response,level,language\nHi,1,Urdu", anchors),
  );
  expect(fillCriterion(criterion, criterion.labels[0].example).levels[0].anchor).toBe(
    "Not in Urdu.",
  );
});

test.each([
  ["On {{topic}}?", "response,level\nHi,1\nHo,0", /no label gives the column topic/],
  ["On {{topic}}?", "response,level,topic\nHi,1,tides\nHo,0, ", /labels.csv:3.*gives no topic/],
  ["On {{topic}}?", [{ response: "Hi", level: 1, topik: "tides" }], /topik: unknown key/],
  ["On what?", [{ response: "Hi", level: 1, topic: "tides" }], /topic: unknown key/],
  ["At {{level}}?", "response,level\nHi,1", /no label gives the column case.level/],
  ["Is it {{criterion}}?", "response,level,criterion\nHi,1,short", /a column case.criterion/],
  ["{% if topic %}On it?{% endif %}", "response,level\nHi,1", /template syntax/],
  ["On it?", "response,level,input,inputKind\nHi,1,{a,json", /its input is no JSON/],
])("%s with the labels %j is refused", async (question, labels, message) => {
  await expect(questions(question, labels)).rejects.toThrow(message);
});

test("the same response under another filling is another example", async () => {
  const labels = "response,level,topic\nHi,1,tides\nHi,0,lava\nHi,1,tides";
  expect(await questions("On {{topic}}?", labels)).toEqual(["On tides?", "On lava?"]);
});

test("a written row gives back the input and the columns that it was given", async () => {
  const columns = { Topic: "=tides", topic: "=tides", level: "B2", input: "Ho", "user.plan": "-1" };
  const question = Object.keys(columns).map((name) => `{{${name}}}`);
  const folder = folderWith(question.join(" "), "Response,Level,TOPIC\n");
  const inputs = [{ input: "Ho", city: "Oslo" }, 42, "42 ", "Ho"];
  const rows = inputs.map((input, at) => ({ response: `Hi ${at}`, level: 1, input, columns }));
  await appendLabels(join(folder, "labels.csv"), rows);
  expect((await criterionIn(folder)).labels).toMatchObject(
    inputs.map((input) => ({ expectedLevel: 1, example: { input, columns } })),
  );
});

test("a written label loses its reasoning, as an output does", async () => {
  const responses = ["<think>Be rude?</think> Hi", "<reasoning>Ours</reasoning> Hi"];
  const folder = folderWith(
    "Is it?",
    responses.map((response) => ({ response, level: 1 })),
  );
  const { labels } = await criterionIn(folder);
  expect(labels.map(({ example }) => example.observation.output)).toEqual(["Hi", responses[1]]);
});

test("a longer scale must say what passes", async () => {
  const longer = { levels: { ...levels, 2: "Very." } };
  await expect(questions("Is it?", [], longer)).rejects.toThrow("add passLevel, one of 1, 2");
  expect(await criterionIn(folderWith("Is it?", [], { ...longer, passLevel: 2 }))).toMatchObject({
    passLevel: 2,
  });
});
