import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { readTable } from "@plumbline/io";
import { LabelView } from "@plumbline/reports";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { drawSample, findOutputs, LabelBook, Labelling } from "@plumbline/trials";
import { expect, onTestFinished, test } from "vitest";
import { SOUND, startStandIn } from "./stand-in/server.js";

const POLICY = "An order can be refunded within 30 days of its delivery.";

async function support() {
  const cwd = tempFolder();
  const filter = (path) => !["runs", "baseline"].includes(basename(path));
  cpSync(join(repositoryRoot, "examples/support"), cwd, { recursive: true, filter });
  const judge = await startStandIn(0);
  onTestFinished(judge.close);
  const env = { JUDGE_BASE_URL: judge.baseUrl, JUDGE_MODEL: SOUND };
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const edit = (name, from, to) => writeFiles(cwd, { [name]: read(name).replace(from, to) });
  edit("evaluation.yaml", /^/, "confinement: auto\n");
  const tea = async (...args) =>
    JSON.parse((await teaEvaluate([...args, "--json"], { cwd, env })).stdout);
  return { cwd, tea, edit };
}

test("the support agent passes, and a refund without a look-up is caught", async () => {
  const run = await (await support()).tea("run");
  expect(run).toMatchObject({ verdict: "PASS", exitCode: 0, passRate: 1 });
  expect(run.probes).toContainEqual(
    expect.objectContaining({ probeId: "refund-without-look-up", state: "caught" }),
  );
});

test("a failure shows the calls made beside those expected, and is a regression", async () => {
  const { tea, edit } = await support();
  await tea("run");
  await tea("compare", "--accept");
  edit("agent.js", '"Look up the order"', '"no such rule"');
  const { verdict, cases } = await tea("run");
  expect(verdict).toBe("FAIL");
  expect(cases[0].failures[0].reason).toBe(
    'expected calls to lookup_order, then issue_refund({"order":"A1234"}); got search_help, then search_help, then issue_refund({"order":"A1234"})',
  );
  expect((await tea("compare")).exitCode).toBe(2);
});

test("an answer that the context does not support fails the rubric", async () => {
  const { tea, edit } = await support();
  edit("agent.js", /\$\{payout.text\}/, "Expect the money in 2 days.");
  const { cases } = await tea("run");
  expect(cases.flatMap(({ id, failures }) => failures.map((one) => [id, one.id]))).toEqual([
    ["refund", "grounded"],
  ]);
});

test("mutate finds that each rule of the instructions is protected", async () => {
  const { mutants } = await (await support()).tea("mutate");
  const survivors = mutants.filter(({ status }) => status === "survived");
  expect([mutants.length, survivors.map(({ line }) => line)]).toEqual([5, [1]]);
});

test("whoever labels sees the context and the turns, and the label then decides that trial", async () => {
  const { cwd, tea } = await support();
  await tea("run");
  const sheet = join(tempFolder(), "sheet.csv");
  await tea("label", "--export", sheet);
  const { rows } = await readTable(sheet, { required: ["item", "input", "context", "response"] });
  const { cells } = rows.find((row) => row.cells.get("response").includes("refunded A1234"));
  expect(cells.get("context")).toContain(POLICY);
  expect(cells.get("input")).toMatch(/I want a refund.*order number.*It is A1234/s);

  const book = await LabelBook.open(cwd);
  const { evaluation } = await loadEvaluation(cwd);
  const sample = await drawSample(await findOutputs(cwd), evaluation.criteria, 3);
  const views = [];
  const screen = {
    keys: "ssq",
    size: () => ({ rows: 24, columns: 80 }),
    render: (view) => views.push(view) && [],
    draw() {},
  };
  await new LabelView(new Labelling(sample, book), screen).run();
  await book.close();
  expect(JSON.stringify(views)).toContain(POLICY);

  writeFiles(join(sheet, ".."), { "sheet.csv": `item,level\n${cells.get("item")},0` });
  expect(await tea("label", "--import", sheet)).toMatchObject({ added: 1 });
  const { cases } = await tea("run");
  expect(cases[0].failures).toEqual([
    { id: "grounded", reason: expect.stringContaining("grounded.csv:12") },
  ]);
});
