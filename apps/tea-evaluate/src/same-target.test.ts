import { loopbackJudge, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { contentsOf, projectIn } from "./state.fixtures.js";

const cases = ["a", "b", "c", "d", "e", "f"].map((input) => ({ input }));
const refusal = (exitCode, words) => ({ exitCode, stderr: expect.stringContaining(words) });
const STOP_EARLY = ["--max-requests", "2", "--concurrency", "1"];

async function promptProject() {
  const service = { serves: "small-2025" };
  const { env } = await loopbackJudge(() =>
    Response.json({
      model: service.serves,
      choices: [{ message: { role: "assistant", content: "ok" }, finish_reason: "stop" }],
    }),
  );
  const evaluation = { target: { prompt: "prompt.md" }, cases, expect: [{ equals: "ok" }] };
  const folder = tempFolder({ "prompt.md": "Agree.", "evaluation.yaml": evaluation });
  return { ...projectIn(folder, { ...env }), service };
}

test("a run is resumed only with the model that it began with", async () => {
  const { tea, env, service } = await promptProject();
  const began = { ...env };
  expect((await tea("run", ...STOP_EARLY)).exitCode).toBe(12);
  for (const change of [
    { JUDGE_MODEL: "large" },
    { JUDGE_BASE_URL: `${env.JUDGE_BASE_URL}beta` },
  ]) {
    Object.assign(env, began, change);
    expect(await tea("run", "--resume")).toMatchObject(refusal(64, "the model under test changed"));
  }
  Object.assign(env, began, { JUDGE_API_KEY: "a-rotated-key" });
  expect((await tea("run", "--resume", ...STOP_EARLY)).exitCode).toBe(12);
  service.serves = "small-2026";
  expect(await tea("run", "--resume")).toMatchObject(refusal(64, "now answers as small-2026"));
  expect((await tea("status")).json.trials.done).toBe(4);
});

test("shards that met different models behind one name are not merged", async () => {
  const { tea, service } = await promptProject();
  await tea("run", "--shard", "1/2");
  service.serves = "small-2026";
  await tea("run", "--shard", "2/2");
  expect(await tea("merge", "runs")).toMatchObject(refusal(10, "the model served"));
});

test("other variables are another target, but a rotated credential is not", async () => {
  const first = {
    MODE: "strict",
    SHOP_TOKEN: "first-made-up-token",
    DATABASE_URL: "postgres://shop:hunter2@staging/shop",
  };
  const target = { command: "echo ok", env: Object.keys(first) };
  const evaluation = { target, confinement: false, cases, expect: [{ equals: "ok" }] };
  const { tea, env, folder } = projectIn(tempFolder({ "evaluation.yaml": evaluation }), {
    ...first,
  });
  const one = (await tea("run", "--shard", "1/2")).json.runDirectory;
  const mergedWith = async (changes) => {
    Object.assign(env, first, changes);
    return tea("merge", one, (await tea("run", "--shard", "2/2")).json.runDirectory);
  };

  const elsewhere = { MODE: "loose", DATABASE_URL: "postgres://shop:hunter2@live/shop" };
  expect(await mergedWith(elsewhere)).toMatchObject(refusal(10, "variables DATABASE_URL, MODE"));
  expect(await tea("run", "--resume", "--shard", "1/2")).toMatchObject(refusal(64, "MODE changed"));
  const rotated = {
    SHOP_TOKEN: "second-made-up-token",
    DATABASE_URL: "postgres://shop:a-longer-password@staging/shop",
  };
  expect(await mergedWith(rotated)).toMatchObject({ exitCode: 0 });
  expect(JSON.stringify(contentsOf(folder))).not.toMatch(/made-up-token|hunter2|strict/);
});
