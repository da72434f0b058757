import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loopbackServer, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answerByRule } from "../../../packages/tib-judge/src/synthetic/rule-judge.js";
import { writeWorkload } from "../../../packages/tib-judge/src/synthetic/workload.js";

const JUDGE = ["judge", "--data", "data", "--submissions", "submissions", "--output", "reviews"];
const flat = ({ stdout, stderr }) => `${stdout} ${stderr}`.replace(/\s+/g, " ");

test("judge reaches the Responses API through a gateway, and counts what the cache saved", async () => {
  const cwd = tempFolder();
  await writeWorkload(cwd, [{}]);
  const seen = new Set();
  const origin = await loopbackServer(async (request, response) => {
    const { input, reasoning } = await json(request);
    seen.add([request.url, request.headers.authorization, reasoning.effort].join(" "));
    const text = JSON.stringify(answerByRule(input.at(-1).content));
    const usage = {
      input_tokens: 401,
      input_tokens_details: { cached_tokens: 300, cache_write_tokens: 100 },
      output_tokens: 50,
      output_tokens_details: { reasoning_tokens: 20 },
    };
    const output = [{ type: "message", content: [{ type: "output_text", text }] }];
    response.end(JSON.stringify({ status: "completed", output, usage }));
  });
  const judge = (effort) => [
    ...[...JUDGE, "--agent", "openai-responses", "--base-url", `${origin}/v1`, "--model", "rule"],
    ...["--header", "Authorization: Bearer $GATE", "--reasoning-effort", effort],
    ...["--input-price", "1000", "--output-price", "0"],
    ...["--cached-input-price", "10", "--cache-write-price", "2000"],
  ];
  expect((await tib([...judge("low"), "--dry-run"], { cwd })).exitCode).toBe(0);
  expect(flat(await tib(judge("low"), { cwd }))).toContain("GATE should hold the header");

  const options = { cwd, env: { GATE: "open-sesame-4711" } };
  const result = await tib(judge("low"), options);
  expect(result.exitCode, result.stderr).toBe(0);
  expect([...seen]).toEqual(["/v1/responses Bearer open-sesame-4711 low"]);
  expect(flat(result)).toContain(
    "6,015 in (4,500 cached, 1,500 written to cache), 750 out (300 reasoning) Cost $3.06",
  );
  const files = readdirSync(join(cwd, "reviews"), { recursive: true, withFileTypes: true });
  for (const file of files.filter((entry) => entry.isFile()))
    expect(readFileSync(join(file.parentPath, file.name), "utf8")).not.toContain("sesame");
  expect(flat(await tib(judge("high"), options))).toContain("reasoning_effort");
});

test.for([
  [["--header", "Authorization: Bearer open-sesame-4711"], "holds a credential"],
  [["--header", "open-sesame-4711"], "takes a name and a value"],
  [["--agent", "claude", "--reasoning-effort", "low"], "applies to an API"],
  [["--cached-input-price", "1"], "give both"],
])("%j is refused, and no value is repeated", async ([flags, message]) => {
  const env = { JUDGE_BASE_URL: await loopbackServer((_, out) => out.end()), JUDGE_MODEL: "m" };
  const cwd = tempFolder({ "labels.csv": "text,inclusion,label\nIt broke.,A breakage,positive\n" });
  const result = await tib(["calibrate", "--labels", "labels.csv", ...flags], { cwd, env });
  expect(flat(result)).toContain(message);
  expect(flat(result)).not.toContain("sesame");
});
