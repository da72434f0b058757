import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { labelledPairs, llmbarRows, replayLlmbar } from "./llmbar.js";
import { referenceJson } from "./reference.js";

const { llmbar } = referenceJson("data/judge-labels/expected.json");

async function calibrate(subset, models, judge = {}) {
  const follows = { question: "Which follows the instruction better?", labels: "pairs.jsonl" };
  const cwd = tempFolder({
    "evaluation.yaml": { preferences: { follows }, judge },
    "pairs.jsonl": labelledPairs(llmbarRows(subset)),
  });
  const { env, requests } = await replayLlmbar(models[0]);
  const flags = models.flatMap((model) => ["--model", model]);
  const result = await teaEvaluate(["calibrate", "--json", ...flags], { cwd, env });
  const { judges } = JSON.parse(result.stdout);
  const studies = Object.fromEntries(judges.map(({ name, criteria }) => [name, criteria[0]]));
  return { ...result, requests, studies };
}

test.each(Object.entries(llmbar.published))(
  "every judge has its published counts on the subset %s",
  async (subset, table) => {
    const rows = llmbarRows(subset);
    const { studies } = await calibrate(subset, Object.keys(table));
    for (const [name, { correctBoth, equal }] of Object.entries(table)) {
      // The source counts two unusable answers as the same answer.
      const bothNull = rows.filter(({ judges }) => judges[name].every((one) => one === null));
      expect(studies[name], name).toMatchObject({
        statistics: { agreement: { k: correctBoth, n: rows.length } },
        positionConsistency: { k: equal - bothNull.length, n: rows.length },
      });
    }
  },
);

test("a good judge passes the default gate, with two calls a label", async () => {
  const { exitCode, studies, requests } = await calibrate("natural", ["GPT-4/Vanilla"]);
  expect([exitCode, requests.length]).toEqual([0, 200]);
  expect(studies["GPT-4/Vanilla"].positionConsistency.leansTo).toBeNull();
});

test.each([
  ["Falcon/CoT", { minimumAgreement: 0 }],
  ["ChatGPT/Vanilla", {}],
])("%s is stopped for its position bias, with the gate %j", async (name, gate) => {
  const { exitCode, studies, stderr } = await calibrate("natural", [name], gate);
  const { alwaysFirstShown, alwaysSecondShown } = llmbar.natural[name].swap;
  expect(exitCode).toBe(11);
  expect(studies[name].positionConsistency).toMatchObject({
    favouredFirst: alwaysFirstShown,
    favouredSecond: alwaysSecondShown,
    leansTo: "first",
  });
  expect(studies[name].causes[0].kind).toBe("position-bias");
  expect(stderr).toContain("position bias");
});

async function compare(model) {
  const rows = llmbarRows("natural");
  const [labelled, compared] = [rows.slice(0, 50), rows.slice(50)];
  // People's favourite is the second variant's answer in three cases of four.
  const cases = compared.map(({ instruction: input, output1, output2, human }, at) => {
    const [favourite, other] = human === 1 ? [output1, output2] : [output2, output1];
    return at % 4 ? { input, a: other, b: favourite } : { input, a: favourite, b: other };
  });
  const cwd = tempFolder({
    "evaluation.yaml": {
      cases: "cases.jsonl",
      variants: { a: { column: "a" }, b: { column: "b" } },
      preferences: {
        follows: { question: "Which follows the instruction?", labels: "pairs.jsonl" },
      },
    },
    "cases.jsonl": cases.map((one) => JSON.stringify(one)).join("\n"),
    "pairs.jsonl": labelledPairs(labelled),
  });
  const { env } = await replayLlmbar(model);
  const { stdout } = await teaEvaluate(["run", "--json"], { cwd, env });
  return JSON.parse(stdout);
}

test("a good judge reproduces people's preference on pairs that it was not calibrated on", async () => {
  const [{ winRate, interval95, result }] = (await compare("GPT-4/Metrics_Reference")).preferences;
  const people = 37 / 50;
  expect(Math.abs(winRate - people)).toBeLessThan(0.05);
  expect([interval95[0] < people && people < interval95[1], result]).toEqual([true, "better"]);
});

test("a judge with a position bias compares nothing", async () => {
  expect(await compare("Falcon/CoT")).toMatchObject({ exitCode: 11, preferences: [] });
});
