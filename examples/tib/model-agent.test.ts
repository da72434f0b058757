import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { audit } from "../demo/stand-in/audit.js";

const example = (name: string) => join(repositoryRoot, "examples/tib", name);

async function runWith(proposals: string[]) {
  const conditions = proposals.map((inclusion) => ({ inclusion, exclusion: "" }));
  const model = await loopbackJudge(({ user }) =>
    user.includes("Documents to contrast (JSON):") ? { conditions } : audit(user),
  );
  const cwd = tempFolder();
  const inputs = ["--corpus", example("tickets.csv"), "--questions", example("questions.csv")];
  await tib(["pack", ...inputs, "--output=data"], { cwd });
  const env = { AGENT_BASE_URL: model.baseUrl, AGENT_MODEL: "m", AGENT_STORE: tempFolder() };
  const agent = ["--command", `node '${example("model-agent.mjs")}'`];
  return {
    cwd,
    model,
    run: (...flags: string[]) => tib(["run", "--data=data", ...agent, ...flags], { cwd, env }),
    read: (name: string) => JSON.parse(readFileSync(join(cwd, name), "utf8")),
  };
}

test("the model agent reports the planted effects among its proposals, and pays once", async () => {
  const phrases = ["dark mode", "export times out", "login code expired", "card declined"];
  const proposals = [...phrases, "charged twice"].map((phrase) => `Reports "${phrase}".`);
  const { cwd, model, run, read } = await runWith([...proposals, "Something vague."]);
  expect(await run("--output=out")).toMatchObject({ exitCode: 0 });
  const claims = (id: string) => read(`out/${id}.json`).findings.map(({ claim }) => claim);
  expect(claims("by_plan")).toEqual([expect.stringMatching(/export times out.*26 of 56/)]);
  expect(claims("over_time")).toEqual([expect.stringContaining("login code expired")]);
  expect(claims("together")).toEqual([expect.stringMatching(/charged twice.*card declined/)]);
  const valid = await tib(["validate", "--data=data", "--submission=out", "--json"], { cwd });
  expect(JSON.parse(valid.stdout).submissions.flatMap(({ hints }) => hints)).toEqual([]);

  const paid = model.requests.length;
  expect(await run("--output=again", "--limit=1")).toMatchObject({ exitCode: 0 });
  expect(model.requests).toHaveLength(paid);
});

test("the model agent abstains when nothing is proposed", async () => {
  const { model, run, read } = await runWith([]);
  await run("--output=out", "--limit=1");
  expect(read("out/by_plan.json").findings).toEqual([]);
  expect(model.requests).toHaveLength(1);
});
