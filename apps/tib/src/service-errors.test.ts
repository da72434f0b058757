import { loopbackJudge, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answerByRule } from "../../../packages/tib-judge/src/synthetic/rule-judge.js";
import { writeWorkload } from "../../../packages/tib-judge/src/synthetic/workload.js";

test("a refused temperature stops judging at once, and the folder serves without it", async () => {
  const cwd = tempFolder();
  await writeWorkload(cwd, [{}]);
  const refusal = { error: { message: "Only the default is supported.", param: "temperature" } };
  const { env, requests } = await loopbackJudge(({ user }) =>
    requests.length === 1 ? Response.json(refusal, { status: 400 }) : answerByRule(user),
  );
  const judge = ["judge", "--data=data", "--submissions=submissions", "--output=reviews"];
  const refused = await tib([...judge, "--temperature=0", "--concurrency=1"], { cwd, env });
  expect([refused.exitCode, requests.length]).toEqual([1, 1]);
  expect(refused.stderr).toMatch(/remove\s+temperature/);
  expect(await tib(judge, { cwd, env })).toMatchObject({ exitCode: 0 });
});
