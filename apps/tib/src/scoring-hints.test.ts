import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

const example = (name: string) => join(repositoryRoot, "examples/tib", name);

test("the manual's draft and the Python agent read their checks, and a bare contrast is warned", async () => {
  const cwd = tempFolder();
  const inputs = ["--corpus", example("tickets.csv"), "--questions", example("questions.csv")];
  await tib(["pack", ...inputs, "--output=data"], { cwd });
  const agent = ["--command", `python3 '${example("agent.py")}'`, "--task-id=by_plan"];
  await tib(["run", "--data=data", "--output=out", "--complete", ...agent], { cwd });
  const validated = await tib(["validate", "--data=data", "--submission=out", "--json"], { cwd });
  expect(JSON.parse(validated.stdout).submissions).toMatchObject([{ valid: true, hints: [] }]);

  const submission = JSON.parse(readFileSync(join(cwd, "out/by_plan.json"), "utf8"));
  const complete = ({ claim, scope, limitations }) => {
    const findings = [{ ...submission.findings[0], claim, scope, limitations }];
    const input = JSON.stringify({ ...submission, findings });
    return tib(["complete", "--data=data", "--draft=-"], { cwd, input });
  };
  const manual = readFileSync(join(repositoryRoot, "docs/tib-participants.md"), "utf8");
  const [draft] = JSON.parse(/## Drafts[\s\S]*?```json([^`]*)/.exec(manual)[1]).findings;
  expect(await complete(draft)).toMatchObject({
    exitCode: 0,
    stderr: expect.not.stringContaining("scores 0"),
  });

  const bare = await complete({ claim: "Enterprise has more.", scope: "All.", limitations: ["-"] });
  expect(bare.exitCode).toBe(0);
  expect(JSON.parse(bare.stdout).findings).toHaveLength(1);
  expect(bare.stderr).toMatch(/by_plan f1 seems to say nothing of[\s\S]*scores 0/);
});
