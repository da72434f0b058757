import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { loadEvaluation } from "../load-evaluation.js";

const HEAD = "heldOut: true\ntarget: { command: cat }\n";
const fromFile = (name, text) => ({
  "evaluation.yaml": `${HEAD}cases: ./${name}\nexpect: [{ contains: "{{want}}" }]\n`,
  [name]: text,
});
const inline = (text) => ({ "evaluation.yaml": `${HEAD}${text}\n` });
const load = (files) => loadEvaluation(tempFolder({ "rules.txt": "yes maybe", ...files }));
const faultsOf = (files) => load(files).catch(({ message }) => message);
const ONE = "cases: [{ input: a, expect: { equals: a } }]";
const graded = (question, labels, files) => ({
  ...inline(`cases: [{ input: a, expect: { rubric: r } }]
rubrics: { r: { question: "${question}", levels: { 0: bad, 1: good }, labels: ${labels} } }`),
  ...files,
});

test.for([
  ["a rubric's placeholder", graded("Is it {{quokka}}?", "[{ response: a, level: 0 }]")],
  ["a rubric's key", graded("Good?", "[], quokka: 1")],
  ["a label's key", graded("Good?", "[{ response: a, level: 0, quokka: 1 }]")],
  ["a label's syntax", graded("Good?", "l.jsonl", { "l.jsonl": '{"response": quokka}' })],
  ["a label where the header should be", graded("Good?", "./l.csv", { "l.csv": "quokka,1\n" })],
  ["what reads as an alias", inline("cases:\n  - input: *quokka")],
  ["a cell", fromFile("c.csv", `input,want\na,"['quokka', 'b']"\n`)],
  ["a case where the header should be", fromFile("c.csv", "quokka,quokka too\na,b\n")],
  ["a row's key", fromFile("c.jsonl", '{"input":"a","want":"b","expect":{"quokka":1}}\n')],
  ["a check's key", inline("cases: [{ input: a }]\nexpect: [{ quokka: 1 }]")],
  ["a placeholder", inline('cases: [{ input: a }]\nexpect: [{ equals: "{{quokka}}" }]')],
  ["a defect", inline(`${ONE}\ndefects: [{ file: quokka.txt, find: a, replace: b }]`)],
  ["the syntax", inline("cases:\n  - input: order #4quokka")],
])("a fault in held-out cases gives its line, and does not quote %s", async ([, files]) => {
  const shown = { ...files, "evaluation.yaml": files["evaluation.yaml"].replace("true", "false") };
  expect(await faultsOf(shown)).toContain("quokka");
  const faults = await faultsOf(files);
  expect(faults).toMatch(/:\d+: \[.*never quoted/);
  expect(faults).not.toContain("quokka");
});

test.for([
  ["the keys that a file has", fromFile("c.jsonl", '{"quokka":"a"}\n')],
  [
    "a defect's file",
    { ...inline(`${ONE}\ndefects: [{ file: quokka, find: a, replace: b }]`), "quokka/a": "" },
  ],
  ["a case without its dash", inline("cases:\n  Is a quokka tame?\nexpect: [{ equals: a }]")],
  ["a label without its dash", graded("Good?", "A quokka is tame.")],
  ["a line that lost its indentation", inline(`${ONE}\nthe quokka said: no`)],
  [
    "a case where heldOut is misspelt",
    { "evaluation.yaml": `${HEAD.replace("heldOut", "held_out")}cases: [{ input: a, quokka: 1 }]` },
  ],
  ["syntax that swallows heldOut", { "evaluation.yaml": `cases: "\\quokka\n${HEAD}` }],
])("nor does it quote %s", async ([, files]) => {
  expect(await faultsOf(files)).toMatch(/(?:c\.jsonl|evaluation\.yaml)(?::\d+)?: \[/);
  expect(await faultsOf(files)).not.toMatch(/quokka|\\q/);
});

test("labels that are still to come are asked for", async () => {
  for (const labels of ["[]", "later.csv"])
    expect(await faultsOf(graded("Good?", labels))).toContain("label --collect");
});

test("a fault in anything else is explained", async () => {
  expect(await faultsOf(inline(`${ONE}\ntrails: 3`))).toContain("trials");
  expect(await faultsOf(inline("cases: gone.csv"))).not.toContain("never quoted");
});

const DEFECT = "defects: [{ file: rules.txt, find: yes, replace: no }]";

test.for([
  [true, "an input", `${ONE.replace("input: a", "input: b")}\n${DEFECT}`],
  [true, "a check", `${ONE.replace("equals", "contains")}\n${DEFECT}`],
  [true, "a defect", `${ONE}\n${DEFECT.replace("find: yes", "find: maybe")}`],
  [false, "a comment, the order or the trials", `# Note\ntrials: 3\n${DEFECT}\n${ONE}`],
])("the digest changes (%s) with %s", async ([changes, , text]) => {
  const [before, after] = [await load(inline(`${ONE}\n${DEFECT}`)), await load(inline(text))];
  expect(after.heldOutDigest !== before.heldOutDigest).toBe(changes);
});
