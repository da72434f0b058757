import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { openData } from "@plumbline/tib-data";
import { expect, test } from "vitest";
import { readJson, setUpAudit, statuses } from "../audit.fixtures.js";
import { evaluateSubmissions, isReviewFolder, mergeReviews, planJudging } from "../index.js";
import { writeWorkload } from "../synthetic/workload.js";

const MISSING = /judge_config.json: is missing, though the folder holds reviews or paid answers/;
const OTHER = { auditDocuments: 70, auditSeed: "other", judge: { model: "other" } };

function calibration() {
  const labels =
    'text,inclusion,label\nThen rain.,"Reports ""rain""",yes\nSun.,"Reports ""rain""",no\n';
  return { labels: join(tempFolder({ "labels.csv": labels }), "labels.csv"), gate: {} };
}

test("every task that cannot be judged is named before the first request, a calibration's too", async () => {
  const audit = await setUpAudit([{}, {}, {}, {}, {}]);
  await audit.judge({ selection: { taskId: "t2" } });
  const edit = (name, change) =>
    writeFileSync(join(audit.folder, name), change(readFileSync(join(audit.folder, name), "utf8")));
  edit("submissions/t2.json", (text) => text.replace("unevenly", "oddly"));
  edit("data/corpora/t3.jsonl.gz", () => "");
  edit("submissions/t4.json", (text) => text.replace("unevenly", "x".repeat(800_000)));
  edit("submissions/t5.json", () => "{}");
  const expected = [/^t2.*another submission/, /^t3.*has changed/, /^t4.*over the limit/, /^t5/];

  const sent = audit.requests.length;
  const named = [];
  const onInvalid = ({ task_id, error }) => {
    expect(audit.requests).toHaveLength(sent);
    named.push(`${task_id} ${error}`);
  };
  const keyless = audit.judge({ onInvalid, judge: { apiKeyEnv: "UNSET_KEY" } });
  await expect(keyless).rejects.toThrow("UNSET_KEY should hold the API key");
  const result = await audit.judge({ onInvalid, calibration: calibration() });
  expect(named).toEqual([...expected, ...expected].map((one) => expect.stringMatching(one)));
  expect(statuses(result)).toEqual(["reviewed", "error", "error", "error", "error"]);
});

test.for([
  ["no request is allowed", () => ({ maxRequests: 0 })],
  ["only an abstention is judged", () => ({ selection: { taskId: "t2" } })],
  ["no submission fits", () => ({ judge: { maxInputChars: 10 } })],
  ["a shard sends nothing", () => ({ selection: { shard: { index: 2, count: 2 } } })],
  [
    "only a calibration is sent",
    () => ({ selection: { taskId: "t2" }, calibration: calibration() }),
  ],
  [
    "it is interrupted",
    () => {
      const stop = new AbortController();
      return { signal: stop.signal, onChecked: ({ done }) => done === 2 && stop.abort() };
    },
  ],
])("a folder is not frozen when %s", async ([, first]) => {
  const audit = await setUpAudit([{}, { findings: [] }]);
  await audit.judge(first()).catch((error) => expect(error.name).toBe("AbortError"));
  expect(statuses(await audit.judge(OTHER))).toEqual(["reviewed", "abstained"]);
  expect(readJson(audit.output, "judge_config.json").model).toBe("other");
  expect(statuses(await audit.judge(OTHER))).toEqual(["reused", "abstained"]);
});

test("one paid answer freezes a folder, and without its configuration nothing is paid again", async () => {
  const audit = await setUpAudit([{}]);
  const calibrated = { calibration: calibration() };
  await audit.judge({ ...calibrated, maxRequests: 2 });
  await expect(audit.judge(OTHER)).rejects.toThrow("restore the setting");

  rmSync(join(audit.output, "judge_config.json"));
  await expect(audit.judge({ ...calibrated, auditSeed: undefined })).rejects.toThrow(MISSING);
  await expect(planJudging(audit.options())).rejects.toThrow(MISSING);
  expect(audit.requests).toHaveLength(2);
});

test("evaluate and merge name a missing configuration, and not what follows from it", async () => {
  const audit = await setUpAudit([{}]);
  const custom = join(audit.folder, "custom");
  await audit.judge({ selection: { shard: { index: 1, count: 1 } } });
  await audit.judge({ output: custom, prompts: { blind: "Label.", quality: "Grade." } });
  for (const folder of [audit.output, custom]) rmSync(join(folder, "judge_config.json"));

  const warnings = [];
  const onWarning = ({ file, message }) => warnings.push(`${file}: ${message}`);
  const { report } = await evaluateSubmissions({
    ...audit.options(),
    reviews: audit.output,
    onWarning,
  });
  expect([report.scored_tasks, warnings]).toEqual([1, [expect.stringMatching(MISSING)]]);
  await expect(audit.evaluate(custom)).rejects.toThrow(new RegExp(`${MISSING.source}.*prompts.*$`));
  expect(isReviewFolder(audit.output)).toBe(true);
  await expect(mergeReviews([audit.output], join(audit.folder, "all"))).rejects.toThrow(MISSING);
});

test("changed data or references are the one fault that judge, evaluate and merge name", async () => {
  const audit = await setUpAudit([{}, {}]);
  const shard = (index) => ({ selection: { shard: { index, count: 2 } } });
  await audit.judge(shard(1));
  const other = await writeWorkload(tempFolder(), [{ documents: 200 }, { documents: 200 }]);
  const changed = { data: await openData(other.data) };
  const { tasks, version, tasksSha256 } = audit.options().data;
  const listed = { benchmark_version: version, tasks_sha256: tasksSha256, tasks };
  const references = join(tempFolder({ "references.json": listed }), "references.json");

  for (const [change, cause] of [
    [changed, /^.*tasks.json: the data has changed since .*$/],
    [{ references }, /^.*was judged without --references.*$/],
  ]) {
    const options = { ...audit.options({ ...shard(1), ...change }), reviews: audit.output };
    await expect(audit.judge({ ...shard(1), ...change })).rejects.toThrow(cause);
    await expect(evaluateSubmissions(options)).rejects.toThrow(cause);
  }
  const second = join(audit.folder, "second");
  await audit.judge({ ...shard(2), ...changed, submissions: other.submissions, output: second });
  await expect(mergeReviews([audit.output, second], join(audit.folder, "all"))).rejects.toThrow(
    /^.*was judged on other data.*tasks or corpora have changed.*$/,
  );
});

test("a dry run gives a context that holds the quality request and its reply", async () => {
  const audit = await setUpAudit([{}, { medianLength: 400 }]);
  const plan = await planJudging(audit.options({ judge: { maxOutputTokens: 50_000 } }));
  const { context_tokens, largest_request_chars } = plan.tasks[1];
  expect(plan.context_tokens).toBe(context_tokens);
  expect(context_tokens).toBeGreaterThan(largest_request_chars / 4 + 50_000);
});
