import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { readJson, SEED, setUpAudit, statuses } from "../audit.fixtures.js";
import { mergeReviews, planJudging, readPrompts } from "../index.js";
import { answerByRule } from "../synthetic/rule-judge.js";

const isQuality = (payload) => "submission" in payload;

test("each task is reviewed once, and one without findings costs nothing", async () => {
  const audit = await setUpAudit([{}, { findings: [] }, { findings: null }, { findings: null }]);
  writeFileSync(join(audit.submissions, "t4.json"), "{");
  const lines = [];
  const { usage } = await audit.judge({ onResult: (line) => lines.push(line) });
  expect(lines).toEqual([
    { task_id: "t1", status: "reviewed", api_calls: 6 },
    { task_id: "t2", status: "abstained", api_calls: 0 },
    { task_id: "t3", status: "missing" },
    { task_id: "t4", status: "error", error: expect.stringContaining("is not JSON") },
  ]);
  expect(usage.requests).toBe(6);
  expect(statuses(await audit.judge())[0]).toBe("reused");
  expect(audit.requests).toHaveLength(6);
});

test("a fresh run that is cut short leaves no old review to pass for new, and can be continued", async () => {
  const audit = await setUpAudit([{}, {}]);
  await audit.judge();
  const old = readJson(audit.output, "t1.json");
  await audit.judge({ fresh: true, selection: { taskId: "t1" }, maxRequests: 2 });
  expect((await audit.evaluate()).report).toMatchObject({ pending_tasks: 1, scored_tasks: 1 });
  expect(readJson(audit.output, "replaced/t1/1/t1.json")).toEqual(old);

  expect((await planJudging(audit.options())).requests).toBe(4);
  const rest = await audit.judge();
  expect([statuses(rest), rest.usage.requests]).toEqual([["reviewed", "reused"], 4]);
});

test("the blind pass sees no claim, question, id, metadata or label", async () => {
  const audit = await setUpAudit([{}]);
  await audit.judge();
  const secrets = /unevenly|more often|doc:|Entity|"c1"|participant/;
  const leaks = audit.requests.map(({ user }) => secrets.test(user));
  expect(leaks).toEqual([false, false, false, false, false, true]);
});

test("the service is held to a form that a sound reply fits, and a short one does not", async () => {
  const audit = await setUpAudit([{}]);
  await audit.judge();
  for (const { user, schema } of audit.requests) {
    const form = z.fromJSONSchema(schema);
    const [[key, rows]] = Object.entries(answerByRule(user));
    expect(form.safeParse({ [key]: rows }).error).toBeUndefined();
    expect(form.safeParse({ [key]: rows.slice(1) }).success).toBe(false);
  }
  const graded = Object.keys(audit.requests.at(-1).schema.properties.findings.items.properties);
  expect(graded.slice(0, 3)).toEqual(["finding_id", "rationale", "support"]);
});

test("a malformed answer is repaired once, then kept on file and never scored", async () => {
  let isBroken = true;
  const audit = await setUpAudit([{}], (payload) =>
    isBroken && isQuality(payload) ? "Looks fine!" : undefined,
  );
  expect(statuses(await audit.judge())).toEqual(["error"]);
  expect(JSON.parse(audit.requests.at(-1).user).previous_response).toBe("Looks fine!");
  expect(readFileSync(join(audit.output, "rejected.jsonl"), "utf8")).toContain("Looks fine!");
  expect((await audit.evaluate()).report.task_scores[0]).toMatchObject({
    status: "pending_review",
    quality: null,
  });

  isBroken = false;
  expect(await audit.judge()).toMatchObject({ tasks: [{ api_calls: 6 }], usage: { requests: 1 } });
});

test("a dry run writes nothing, and counts what a capped run leaves to ask", async () => {
  const audit = await setUpAudit([{}, { kind: "compound_association" }]);
  const plan = await planJudging(audit.options({ judge: { prices: { input: 1e6, output: 0 } } }));
  expect(plan).toMatchObject({ requests: 12, estimated_cost_usd: plan.estimated_input_tokens });
  expect(existsSync(audit.output)).toBe(false);

  expect(statuses(await audit.judge({ maxRequests: 3 }))).toEqual(["deferred", "deferred"]);
  expect((await planJudging(audit.options())).requests).toBe(9);
  expect(statuses(await audit.judge())).toEqual(["reviewed", "reviewed"]);
  expect(audit.requests).toHaveLength(12);
  const sent = audit.requests.reduce(
    (sum, { system, user }) => sum + system.length + user.length,
    0,
  );
  expect(plan.input_chars / sent).toBeGreaterThan(1);
  expect(plan.input_chars / sent).toBeLessThan(1.1);
});

test("an oversized quality request is found before the blind pass is paid for", async () => {
  const audit = await setUpAudit([{}]);
  const [{ error }] = (await audit.judge({ judge: { maxInputChars: 30_000 } })).tasks;
  expect(audit.requests).toEqual([]);
  const needed = Number(/up to (\d+) characters/.exec(error)[1]);
  expect(statuses(await audit.judge({ judge: { maxInputChars: needed } }))).toEqual(["reviewed"]);
});

test("raising a limit keeps the paid answers and the configuration, and is noted in receipts", async () => {
  const cutOff = { choices: [{ message: { content: "{" }, finish_reason: "length" }] };
  let isCutOff = true;
  const audit = await setUpAudit([{}], (payload) =>
    isCutOff && isQuality(payload) ? Response.json(cutOff) : undefined,
  );
  expect((await audit.judge()).tasks[0].error).toContain("raise --max-output-tokens");

  isCutOff = false;
  const raised = await audit.judge({ judge: { maxOutputTokens: 9000, timeoutMs: 99_000 } });
  expect(raised.usage.requests).toBe(1);
  expect(readJson(audit.output, "judge_config.json").max_output_tokens).toBe(6000);
  const limits = readJson(audit.output, "t1.json").provider_receipts.map(
    (one) => one.max_output_tokens,
  );
  expect(limits).toEqual([...Array(5), 9000]);
});

test("a folder made for other settings or submissions is refused, and left as it was", async () => {
  const audit = await setUpAudit([{}]);
  await audit.judge();
  const review = readJson(audit.output, "t1.json");
  const changes = {
    auditDocuments: 61,
    auditSeed: "x",
    judge: { model: "other", maxInputChars: 9, temperature: 0 },
  };
  const { problems } = await audit.judge(changes).catch((error) => error);
  expect(problems.map(({ place }) => place)).toEqual([
    "model",
    "max_input_chars",
    "audit_documents",
    "audit_seed",
    "temperature",
  ]);
  expect(JSON.stringify(problems)).not.toContain(SEED);

  const file = join(audit.submissions, "t1.json");
  writeFileSync(file, readFileSync(file, "utf8").replace("unevenly", "oddly"));
  expect((await audit.judge()).tasks[0].error).toContain("was made for another submission");
  expect(readJson(audit.output, "t1.json")).toEqual(review);
});

test("a bad budget or key stops the run at once, and freezes nothing", async () => {
  let isRefused = true;
  const audit = await setUpAudit([{}, {}, {}], () =>
    isRefused ? Response.json({ error: { message: "No such key." } }, { status: 401 }) : undefined,
  );
  await expect(audit.judge({ auditDocuments: 59 })).rejects.toThrow("from 60 to 2000");
  expect(existsSync(audit.output)).toBe(false);
  await expect(audit.judge()).rejects.toThrow("No such key.");
  expect(audit.requests.length).toBeLessThanOrEqual(4);

  isRefused = false;
  const corrected = await audit.judge({ judge: { model: "other" }, selection: { limit: 1 } });
  expect(statuses(corrected)).toEqual(["reviewed"]);
});

test("an organizer's prompts are sent, and the report names them as custom", async () => {
  const audit = await setUpAudit([{}]);
  const prompts = await readPrompts(tempFolder({ "blind.txt": "Label.", "quality.txt": "Grade." }));
  await audit.judge({ prompts });
  expect(new Set(audit.requests.map(({ system }) => system))).toEqual(
    new Set(["Label.", "Grade."]),
  );
  expect((await audit.evaluate()).report).toMatchObject({
    scored_tasks: 1,
    audit: { protocol: "custom" },
  });
});

test("merged shards are the unsharded folder; missing, repeated and mismatched ones are refused", async () => {
  const audit = await setUpAudit([{}, {}, {}]);
  const shard = async (name, index, changes = {}) => {
    const output = join(audit.folder, name);
    await audit.judge({ output, selection: { shard: { index, count: 2 } }, ...changes });
    return output;
  };
  await expect(shard("none", 1, { auditSeed: undefined })).rejects.toThrow("one secret audit seed");
  await expect(shard("weak", 1, { auditSeed: "1234" })).rejects.toThrow("one secret audit seed");
  const [first, second] = [await shard("first", 1), await shard("second", 2, { maxRequests: 2 })];
  const other = await shard("other", 2, { auditSeed: `${SEED}0` });
  await expect(shard("first", 2)).rejects.toThrow("holds shard 1/2");

  const merged = join(audit.folder, "merged");
  await expect(mergeReviews([first], merged)).rejects.toThrow("missing: 2/2");
  await expect(mergeReviews([first, first, second], merged)).rejects.toThrow(
    "is shard 1/2, and so is",
  );
  await expect(mergeReviews([first, other], merged)).rejects.toThrow("in audit_seed");
  await expect(mergeReviews([first, second], merged)).rejects.toThrow("is not finished");
  await shard("second", 2);
  expect(await mergeReviews([second, first], merged)).toEqual({
    shards: 2,
    reviews: 3,
    failed: [],
  });

  await audit.judge();
  expect(readdirSync(merged)).toEqual(readdirSync(audit.output));
  for (const name of readdirSync(merged).filter((one) => one.endsWith(".json"))) {
    expect(readJson(merged, name)).toEqual(readJson(audit.output, name));
  }
});
