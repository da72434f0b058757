import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readStatus } from "@plumbline/runs";
import { loopbackJudge, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const cutOff = (content: string, finish_reason = "length") =>
  Response.json({ choices: [{ message: { content }, finish_reason }] });

async function project(answer, evaluation = {}, variables = {}) {
  const { env, requests } = await loopbackJudge(answer);
  const cwd = tempFolder({
    "prompt.md": "Name the capital.",
    "evaluation.yaml": {
      target: { prompt: "prompt.md" },
      cases: [{ input: "France" }],
      expect: [{ contains: "Paris" }],
      ...evaluation,
    },
  });
  const run = (...flags: string[]) =>
    teaEvaluate(["run", ...flags], { cwd, env: { ...env, ...variables } });
  return { cwd, requests, run };
}

const flat = ({ stdout, stderr }) => `${stdout} ${stderr}`.replace(/\s+/g, " ");

test("a cut-off answer fails although its checks hold, and the message names the limit", async () => {
  const target = { prompt: "prompt.md", model: { maxOutputTokens: 12 } };
  const { run, requests } = await project(() => cutOff("Paris, or rather"), { target });
  const result = await run();
  expect([result.exitCode, requests.length]).toEqual([2, 1]);
  expect(flat(result)).toContain(
    'cut off after "Paris, or rather", by the limit of 12 tokens; raise maxOutputTokens',
  );
});

test("the start of an answer that a filter stopped fails, while a filter's refusal is graded", async () => {
  const answers = ["Paris, where", "", "<think>Hm"];
  const { run } = await project(() => cutOff(answers.shift(), "content_filter: RECITATION"), {
    cases: ["France", "Peru", "Chad"].map((input) => ({ input })),
    expect: [{ contains: "Lyon", not: true }],
  });
  const result = flat(await run("--concurrency", "1"));
  expect(result).toContain("FAIL 2 of 3 cases passed");
  expect(result).toContain(`cut off after "Paris, where", by the service's content filter`);
});

test("every run and every case calls the model, however alike", async () => {
  const answers = ["Paris", "Paris", "Paris", "<think>Paris?</think>Lyon"];
  const cases = ["a", "b"].map((id) => ({ id, input: "France" }));
  const { run } = await project(() => answers.shift(), { cases });
  expect([(await run()).exitCode, (await run()).exitCode]).toEqual([0, 2]);
});

test("after a kill, only the answer in flight is paid for again", async () => {
  const cases = ["a", "b", "c", "d"].map((input) => ({ input }));
  const { run, requests } = await project(
    async () => {
      if (requests.length !== 3) return "Paris";
      first.child.kill("SIGKILL");
      return first;
    },
    { cases },
  );
  const first = run("--concurrency", "1");
  await first;
  expect((await run("--resume", "--concurrency", "1")).exitCode).toBe(0);
  expect(requests.map(({ user }) => user).join("")).toBe("abccd");
});

test("what was paid for before a kill is in the cost of the resumed run", async () => {
  const usage = { prompt_tokens: 20, completion_tokens: 3, cost: 0.25 };
  const paid = () => Response.json({ choices: [{ message: { content: "Paris" } }], usage });
  const cases = ["a", "b", "c"].map((input) => ({ input }));
  const { cwd, run, requests } = await project(() => (requests.length === 3 ? first : paid()), {
    cases,
  });
  const first = run("--concurrency", "1");
  await expect.poll(async () => (await readStatus(cwd)).spending.costUsd).toBe(0.5);
  await expect.poll(() => requests.length).toBe(3);
  first.child.kill("SIGKILL");
  await first;
  const { spending } = JSON.parse((await run("--resume", "--json")).stdout);
  expect(spending).toMatchObject({ requests: 3, inputTokens: 60, costUsd: 0.75 });
});

test("a model that gives its key away fails, and the key reaches no file", async () => {
  const key = "made-up-0a1b2c3d4e5f";
  const { run, cwd } = await project(() => `Paris. ${key}`, {}, { JUDGE_API_KEY: key });
  const result = await run();
  expect(result.exitCode).toBe(2);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(flat(result) + files.join()).not.toContain(key);
});

test("reasoning in a recorded output is no answer, unless the case looks for its tag", async () => {
  const output = "<think>Lyon? No.</think>\nParis";
  const cases = [
    { id: "answer", output, expect: [{ equals: "Paris" }] },
    { id: "thought", output, expect: [{ contains: "Lyon" }] },
    { id: "leak", output, expect: [{ contains: "<think>", not: true }] },
  ];
  const { run } = await project(() => "", { target: "recorded", cases, expect: undefined });
  const text = flat(await run());
  expect(["answer", "thought", "leak"].filter((id) => text.includes(`${id}: expected`))).toEqual([
    "thought",
    "leak",
  ]);
});
