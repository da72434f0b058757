import { expect, test } from "vitest";
import { createJudgeClient, JudgeConfigError } from "../index.js";

test.each([
  [{ agent: "nope" }, /^agent must be one of openai, /],
  [{ agent: "constructor" }, /^agent must be one of/],
  [{ reasoningEffort: "huge", responseFormat: "json" }, /^reasoningEffort .*\nresponseFormat /],
  [{ tokenLimitParameter: "tokens" }, /^tokenLimitParameter must be one of/],
  [{ temperature: "0" }, /^temperature must be a number$/],
  [{ prices: { input: 1 } }, /^prices.output must be a number$/],
  [{ prices: { input: -1, output: Number.NaN } }, /negative\nprices.output must be a number$/],
  [{ headers: { "x-team": 7 } }, /^headers.x-team must be text/],
  [{ agentCommand: "judge", agentArgs: "--fast" }, /^agentArgs must be a list/],
  [{ agent: "nope", maxRetries: -1 }, /^agent .*\nmaxRetries /],
])("%j is refused by name", (settings, message) => {
  const create = () =>
    createJudgeClient({ baseUrl: "http://localhost:8080/v1", model: "m", env: {}, ...settings });
  expect(create).toThrow(JudgeConfigError);
  expect(create).toThrow(message);
});
