import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const FIX = "sudo apparmor_parser -r /etc/apparmor.d/bwrap";

test.runIf(process.platform === "linux").each([
  ["loopback: Failed RTM_NEWADDR: Operation not permitted", true],
  ["setting up uid map: Permission denied", true],
  ["No permissions to create new namespace", false],
])("when bubblewrap says %j, AppArmor's fix is given: %s", async (words, isAppArmor) => {
  const bin = tempFolder({ bwrap: `#!/bin/sh\necho "bwrap: ${words}" >&2; exit 1` });
  const options = { cwd: tempFolder(), env: { PATH: `${bin}:${process.env.PATH}` } };
  await teaEvaluate(["init"], options);
  const path = join(options.cwd, "evaluation.yaml");
  const written = readFileSync(path, "utf8");
  expect(written.includes(FIX)).toBe(isAppArmor);

  writeFileSync(path, written.replace(/^confinement: auto/m, "confinement: true"));
  const { exitCode, stdout } = await teaEvaluate(["run"], options);
  expect(exitCode).toBe(12);
  expect(stdout).toContain(words);
  expect(["AppArmor", FIX].map((text) => stdout.includes(text))).toEqual([isAppArmor, isAppArmor]);
});
