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

test.for([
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
