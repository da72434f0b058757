import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

const sample = join(repositoryRoot, "apps/tib/stored/v1");
const INPUTS = ["--data", join(sample, "data"), "--submissions", join(sample, "submissions")];

test.each(["answers.jsonl", "rejected.jsonl"])(
  "judge refuses an output folder with the user's own %s",
  async (name) => {
    const cwd = tempFolder({ [name]: '{"mine":true}\n' });
    const { env, requests } = await loopbackJudge(() => "");
    const { exitCode, stderr } = await tib(["judge", ...INPUTS, "--output", "."], { cwd, env });
    expect({ exitCode, requests }).toEqual({ exitCode: 1, requests: [] });
    expect(stderr).toContain(`${name}: is a file of your own`);
    expect(readdirSync(cwd)).toEqual([name]);
    expect(readFileSync(join(cwd, name), "utf8")).toBe('{"mine":true}\n');
  },
);
