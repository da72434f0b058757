import { createJudgeClient } from "@plumbline/judge-client";
import { loopbackJudge } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { TargetError } from "../index.js";
import {
  CLEAN,
  mutation,
  observe,
  open,
  operation,
  project,
  runSteps,
  step,
} from "../project.fixtures.js";

const target = { kind: "prompt", interfaceId: "app", file: "prompt.md", model: {} };
const setting = { form: "short", confined: true, operations: [operation({ kind: "prompt" })] };
const asking = (input, variables = {}) =>
  step({
    arguments: { ...(input && { input: { literal: input } }), variables: { literal: variables } },
  });

async function sent(text: string, only, arm = CLEAN) {
  const model = await loopbackJudge(() => " Yes. \n");
  const testbed = await open(project({ "prompt.md": text }, target, setting), { env: model.env });
  expect(await observe(testbed, only, arm)).toMatchObject({
    output: "Yes.",
    stdout: { value: " Yes. \n" },
  });
  return model.requests[0];
}

test("the file is the system prompt, and the input the user's message or the chat", async () => {
  expect(await sent("\uFEFFBe brief.", asking("Hi"))).toMatchObject({
    system: "Be brief.",
    user: "Hi",
    messageCount: 2,
  });
  const chat = ["user", "assistant", "user"].map((role) => ({ role, content: role }));
  expect(await sent("Be brief.", asking(chat))).toMatchObject({
    system: "Be brief.",
    messageCount: 4,
  });
  expect(await sent("Speak {{ tongue }}.", asking("Hi", { tongue: "Dutch" }))).toMatchObject({
    system: "Speak Dutch.",
    user: "Hi",
  });
});

test("a template is filled once and sent as the user's message", async () => {
  const request = await sent(
    '{{input}} in {{to}} as {{"a": 1}}',
    asking("{{to}} $&", { to: "Dutch" }),
  );
  expect(request).toMatchObject({ user: '{{to}} $& in Dutch as {{"a": 1}}', messageCount: 1 });
  expect(await sent("Sum {{a}}", asking(undefined, { a: 1 }))).toMatchObject({
    user: "Sum 1",
    messageCount: 1,
  });
});

test("a mutant that drops the input does not get it back", async () => {
  const request = await sent(
    "Answer. {{input}}",
    asking("Hi"),
    mutation("prompt.md", " {{input}}", ""),
  );
  expect(request).toMatchObject({ user: "Answer.", messageCount: 1 });
});

test("every call reaches the model, store or not, and no answer is no observation", async () => {
  const model = await loopbackJudge(({ user }) =>
    user === "Hi" ? "Yes." : new Response("no", { status: 400 }),
  );
  const loaded = project({ "prompt.md": "Be brief." }, target, setting);
  const client = createJudgeClient({
    env: model.env,
    store: { path: `${loaded.location.folder}/answers` },
  });
  const testbed = await open(loaded, { connect: () => client });
  for (const trial of [1, 2, 1]) await runSteps(testbed, [asking("Hi")], CLEAN, trial);
  expect(model.requests).toHaveLength(3);
  await expect(observe(testbed, asking("Bye"))).rejects.toThrow(TargetError);
  await client.session.close();
});

test("reasoning stays in stdout, and is no part of the output", async () => {
  const value = "<reasoning>No?</reasoning>\nYes.";
  const { env } = await loopbackJudge(() => value);
  const testbed = await open(project({ "prompt.md": "Be brief." }, target, setting), { env });
  expect(await observe(testbed, asking("Hi"))).toMatchObject({
    output: "Yes.",
    finish: "stop",
    stdout: { value },
  });
});
