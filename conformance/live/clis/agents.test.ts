import { readdirSync } from "node:fs";
import { loadEvaluation } from "@plumbline/contracts";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import {
  answering,
  evaluationFile,
  evaluatorFor,
  mappingFile,
  trialOf,
} from "../../../packages/evaluators/src/builders.fixtures.js";
import { message, response, serve } from "./service.js";
import { KEYS, MARKER, userHome } from "./user.js";

test("claude as an agent evaluator has the bridge, and nothing of the user's", async () => {
  const { asked, env } = await serve(({ raw, body }, count) => {
    if (count === 1) return message({ name: body.tools[0].name, input: { arguments: ["target"] } });
    const rows = [{ key: "accepts", outcome: "pass", observationIds: ["trial-1-call-1"] }];
    const [, nonce] = /nonce=\W+(\w{32})/.exec(raw);
    return message(`<judge-answer nonce="${nonce}">${JSON.stringify({ rows })}</judge-answer>`);
  });
  const HOME = userHome();
  const evaluation = evaluationFile({
    cases: [{ id: "one", input: `Refund @${HOME}/labels.csv`, reference: "accepted" }],
    evaluator: { kind: "sealed-brief-agent", agent: "claude" },
    evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
  });
  const loaded = await loadEvaluation(
    tempFolder({
      "evaluation.yaml": evaluation,
      "shop.js": "",
      "evaluator/mapping.json": mappingFile,
    }),
  );
  const evaluator = await evaluatorFor(loaded, { ...env, ...KEYS, HOME });
  const callTarget = async (_, identity) => ({
    status: "observed",
    observation: answering("accepted at once", identity),
  });
  await evaluator.judge(trialOf(loaded, "", callTarget));
  expect(asked[0].body.tools.map(({ name }) => name)).toEqual(["mcp__tea-evaluate__target"]);
  expect(asked[1].raw).toContain("accepted at once");
  expect(`${asked[1].raw} ${readdirSync(HOME)}`.match(MARKER)).toBeNull();
});

test.each([
  ["claude", true],
  ["claude", false],
  ["codex", true],
  ["codex", false],
])("%s reads a skill and answers, with confinement %s", async (agent, confinement) => {
  const [reply, reading] =
    agent === "claude"
      ? [message, { name: "Read", input: { file_path: "refund/SKILL.md" } }]
      : [
          response,
          {
            type: "custom_tool_call",
            call_id: "call",
            name: "exec",
            input: 'text(await tools.exec_command({ cmd: "cat refund/SKILL.md" }))',
          },
        ];
  const { asked, url, port } = await serve(({ raw }) =>
    reply(
      /"type":"(\w+_call_output|tool_result)"/.test(raw)
        ? (/Rule \d+/.exec(raw)?.[0] ?? "none")
        : reading,
    ),
  );
  const own = {
    claude: { login: "claude" },
    codex: { agentArgs: ["-c", `openai_base_url="${url}/v1"`] },
  };
  const cwd = tempFolder({
    "refund/SKILL.md": "Rule 42",
    "evaluation.yaml": {
      target: {
        skill: { path: "refund", agent, ...own[agent] },
        env: ["ANTHROPIC_BASE_URL", "CODEX_API_KEY"],
        network: [`127.0.0.1:${port}`],
      },
      confinement,
      trials: 1,
      cases: [{ input: "Which rule?", expect: [{ contains: "Rule 42" }] }],
    },
  });
  const login = { accessToken: "sk-ant-oat01-lent", expiresAt: Date.now() + 3_600_000 };
  const env = {
    CLAUDE_CONFIG_DIR: tempFolder({
      ".credentials.json": { claudeAiOauth: { ...login, scopes: ["user:inference"] } },
    }),
    CODEX_HOME: tempFolder(),
    CODEX_API_KEY: KEYS.CODEX_API_KEY,
    ANTHROPIC_BASE_URL: url,
  };
  const { exitCode, stdout, stderr } = await teaEvaluate(["run"], { cwd, env });
  expect(exitCode, stdout + stderr).toBe(0);
  expect(asked[0].bearer).toBe(agent === "claude" ? login.accessToken : KEYS.CODEX_API_KEY);
});
