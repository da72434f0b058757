import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

test("reviews stored before there was an audited effect get one, with no judge", async () => {
  const cwd = tempFolder();
  cpSync(join(repositoryRoot, "apps/tib/stored/v1"), cwd, { recursive: true });
  const folders = ["data", "submissions", "reviews"].flatMap((name) => [`--${name}`, name]);
  await tib(["evaluate", ...folders, "--output", "new.json"], { cwd });

  const { audit_rules_version, task_scores } = JSON.parse(
    readFileSync(join(cwd, "new.json"), "utf8"),
  );
  const [{ audited_effect, audited_gate }] = task_scores[0].findings;
  const { claimed, estimate, interval95 } = audited_effect;
  expect([audit_rules_version, audited_gate.reasons]).toEqual([2, []]);
  expect(estimate).toBeCloseTo(claimed);
  expect([interval95[0] <= estimate, estimate <= interval95[1]]).toEqual([true, true]);
});
