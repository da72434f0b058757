import { createHash } from "node:crypto";
import { createCallInputs } from "@plumbline/contracts";
import { expect, test } from "vitest";
import {
  CLEAN,
  command,
  observe,
  open,
  operation,
  printed,
  program,
  project,
  runSteps,
  shell,
  stdin,
  step,
} from "./project.fixtures.js";

const address = { kind: "cli", executable: "app", subcommandPath: [] };
const cat = command(program(["cat"]));
const from = (stepId: string, tail = "") => ({ captured: `/interactions/${stepId}/stdout${tail}` });

test("steps wait for those they follow or capture from, and are skipped without them", async () => {
  const testbed = await open(project({}, shell()));
  const echo = { text: { literal: 'echo "$1"' } };
  const run = await runSteps(testbed, [
    step({ stdin: echo, argument: { id: from("create", "/id") } }, { id: "read" }),
    step({ argument: { id: from("create", "/nothing") } }, { id: "absent" }),
    step({}, { id: "orphan", after: "absent" }),
    step({ argument: { id: from("create", "/nul") } }, { id: "nul" }),
    step({ stdin: { all: from("create", "/nested") } }, { id: "proto" }),
    stdin(`printf %s '{"id":"x7","nul":"\\u0000","nested":[{"__proto__":1}]}'`, { id: "create" }),
  ]);
  expect(run.transcript.steps.map(({ id }) => id)).toEqual(["create", "read"]);
  expect(run.observations[1]).toMatchObject({ sequence: 2, stdout: { value: "x7\n" } });
  expect(run.skipped.map(({ stepId, reason }) => `${stepId}: ${reason}`)).toEqual([
    "absent: captured-value-absent",
    "orphan: after-step-not-issued",
    "nul: captured-value-unsendable",
    "proto: captured-value-unsendable",
  ]);
});

test("a captured path works, though it is stored without this machine's folders", async () => {
  const { observations } = await runSteps(await open(project({ "a.txt": "found" }, shell())), [
    stdin('printf "$PWD/a.txt"', { id: "where" }),
    step({ stdin: { text: { literal: 'cat "$1"' } }, argument: { file: from("where") } }),
  ]);
  expect(observations[1]).toMatchObject({
    callInputs: { argument: { file: "<workspace>/a.txt" } },
    stdout: { value: "found" },
  });
});

test("matchers send a value of the declared type, or of another", async () => {
  const types = { text: "string", n: "number", flag: "boolean", list: "array", none: "null" };
  const operations = [operation(address, { requestShape: { stdin: { types } } })];
  const testbed = await open(project({}, cat, { operations }));
  const send = async (matcher) =>
    (
      await observe(
        testbed,
        step({ stdin: Object.fromEntries(Object.keys(types).map((key) => [key, { matcher }])) }),
      )
    )?.stdout;
  const hash = (key) => createHash("sha256").update(`seed\0ask\0stdin\0${key}`).digest();
  expect((await send("any")).value).toEqual({
    text: `tea-any-${hash("text").toString("hex").slice(0, 24)}`,
    n: hash("n").readUInt32BE(0) / 2 ** 32,
    flag: (hash("flag")[0] & 1) === 1,
    list: [hash("list").toString("hex").slice(0, 16)],
    none: null,
  });
  expect((await send("type-violating")).value).toEqual({
    text: 42,
    n: "malformed",
    flag: "malformed",
    list: 42,
    none: 42,
  });
  await expect(
    observe(testbed, step({ option: { x: { matcher: "type-violating" } } })),
  ).rejects.toThrow("carries only text");
});

test("a principal's secret is sent, and only its name recorded", async () => {
  const principals = { alice: { interfaceId: "app", environmentKey: "ALICE", prefix: "token " } };
  const testbed = await open(project({}, cat, { principals }), { env: { ALICE: "alices-secret" } });
  expect(
    await observe(testbed, step({ stdin: { who: { principal: "alice" }, n: { literal: 1 } } })),
  ).toMatchObject({
    principal: "alice",
    callInputs: { stdin: { who: { principal: "alice" }, n: 1 } },
    stdout: { value: { who: "token [redacted]", n: 1 } },
  });
});

test("a secret is redacted in any spelling, from answers and from errors", async () => {
  const env = { KEY: 'Sé"cret/k+ey', PIN: "12345678", SHORT: "tiny" };
  const target = { ...shell({ environmentKeys: Object.keys(env) }), infrastructureExitCodes: [3] };
  const loaded = project({}, target, { form: "short" });
  const testbed = await open(loaded, { env });
  const spellings = [
    env.KEY.toUpperCase(),
    String.raw`S\u00e9\"cret\/k+ey`,
    encodeURIComponent(env.KEY),
  ];
  const script = `printf '%s ' ${spellings.map((text) => `'${text}'`).join(" ")} $SHORT`;
  expect((await observe(testbed, stdin(script)))?.output).toBe(
    "[redacted] [redacted] [redacted] tiny",
  );
  expect(await printed(testbed, 'echo "{\\"$PIN\\": [$PIN]}"')).toEqual({
    "[redacted]": ["[redacted]"],
  });
  await expect(
    printed(testbed, `echo "$KEY $PWD ${loaded.location.root}/a" >&2; exit 3`),
  ).rejects.toThrow(/:\n\[redacted\] <workspace> <project>\/a$/);
});

test("the judge's key is refused, unless under the provider's own name", async () => {
  const env = { JUDGE_API_KEY: "made-up-key", COPY: "made-up-key", OPENAI_API_KEY: "made-up-key" };
  const prepare = async (key) =>
    (await open(project({}, shell({ environmentKeys: [key] })), { env })).prepare(CLEAN);
  await expect(prepare("JUDGE_API_KEY")).rejects.toThrow("JUDGE_API_KEY holds the judge's key");
  await expect(prepare("COPY")).rejects.toThrow("COPY holds the judge's key");
  expect(await prepare("OPENAI_API_KEY")).toMatchObject({ status: "ready" });
});

test("on a canned arm nothing runs, and a free call gets the answer of the step most like it", async () => {
  const steps = [stdin("one", { id: "a" }), stdin("two", { id: "b" })];
  const cases = [{ id: "case", steps, expectations: [] }];
  const answers = {
    case: { a: { output: " A " }, b: { exitCode: 0, stdout: { kind: "json", value: { b: 1 } } } },
  };
  const arm = { id: "lazy", source: { kind: "canned", answers } };
  const testbed = await open(project({}, command(program(["missing"])), { cases, form: "short" }));
  const { observations } = await runSteps(testbed, steps, arm);
  expect(observations).toMatchObject([
    { output: "A", stdout: { value: " A " } },
    { output: '{"b":1}' },
  ]);

  const call = {
    interfaceId: "app",
    operationId: "run",
    address,
    inputs: createCallInputs({ stdin: { text: "two" } }),
  };
  const outcome = await testbed.withSession(arm, { trial: 1 }, (session) =>
    session.call(call, { observationId: "c", sequence: 3 }),
  );
  expect(outcome).toMatchObject({ observation: { stdout: { value: { b: 1 } } } });
});
