import { expect, test } from "vitest";
import { casesOf, refusalOf } from "../load.fixtures.js";

const FILES = { "prompt.md": "Help." };
const evaluation = (target: object, input: unknown = "Hi", rest = {}) => ({
  target: { prompt: "prompt.md", ...target },
  cases: [{ input }],
  expect: [{ contains: "a" }],
  ...rest,
});
const withTool = (tool: object) => ({ tools: [{ name: "find", ...tool }] });
const withParameters = (parameters: object) => ({ model: { parameters } });

test.each([
  [withTool({ name: "find order" }), "tools[0].name: may hold up to 64 letters"],
  [{ tools: [{ name: "a" }, { name: "a" }] }, "tools[1].name: is the name of an earlier tool"],
  [withTool({ parameters: { order: "string" } }), "must be the JSON Schema of an object"],
  [withTool({ parameters: { type: "object", requird: ["a"] } }), "did you mean required?"],
  [withParameters({ user: "{{input}}" }), "is the same for every case"],
  [withTool({ description: "For {{input}}" }), "is the same for every case"],
  [withTool({ result: "{{status}}" }), "no case gives the column status"],
  [{ ...withTool({}), model: { agent: "claude" } }, "tools: cannot be offered to an agent"],
  [{ ...withTool({}), model: { agentCommand: "./a" } }, "tools: cannot be offered to an agent"],
  [
    withParameters({ max_tokens: 9 }),
    "parameters.max_tokens: has a setting of its own; write maxO",
  ],
  [withParameters({ reasoning: { effort: "low" } }), "write reasoningEffort"],
  [withParameters({ tools: [] }), "list them under target.tools"],
  [withParameters({ stream: true }), "parameters.stream: would send the reply in parts"],
  [withParameters({ tool_choice: "auto" }), "tool_choice: needs tools"],
  [{ model: { agent: "codex", parameters: { seed: 1 } } }, "only applies when agent is openai"],
])("%j is refused", async (target, message) => {
  expect(await refusalOf(evaluation(target), FILES)).toContain(message);
});

test("a judge takes no parameters", async () => {
  const judge = { parameters: { seed: 1 } };
  expect(await refusalOf(evaluation({}, "Hi", { judge }), FILES)).toContain(
    "judge.parameters: only applies to the model that answers a prompt",
  );
});

const call = { role: "assistant", tool_calls: [{ id: "a", function: { name: "find" } }] };
const result = { role: "tool", tool_call_id: "a", content: "Found." };

test.each([
  [[call], "has a call to find without a result"],
  [[result], "is the result of a call that no message makes"],
  [[{ role: "user", content: [{ type: "image_url" }] }, call, result], "holds an image or a file"],
])("a chat that cannot be sent is refused (%#)", async (input, message) => {
  expect(await refusalOf(evaluation({}, input), FILES)).toContain(message);
});

test("a case carries only the results that it fills, and a cell stays text", async () => {
  const tools = [
    { name: "find", result: { order: "{{order}}" } },
    { name: "refund", result: "Done." },
  ];
  const [only] = await casesOf(evaluation({ tools }, "Hi", { cases: "cases.csv" }), {
    ...FILES,
    "cases.csv": "input,order\nHi,007\n",
  });
  expect(only.steps[0].bindings.arguments).toMatchObject({ variables: { literal: {} } });
  expect(only.steps[0].bindings.arguments.results).toEqual({ literal: { find: { order: "007" } } });
});
