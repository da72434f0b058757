import { describe, expect, test } from "vitest";
import * as z from "zod";
import { completion, failure, modelService } from "../service.fixtures.js";

const schema = z.object({ grade: z.int().min(1).max(5), format: z.string().max(9).default("") });
const question = { system: "Grade it.", user: "The output.", schema: schema.required() };
const chat = { messages: [{ role: "user" as const, content: "Which city?" }] };
const GRADE = '{"grade":4,"format":""}';
const graded = { value: { grade: 4 } };
const message = (text: string, stop_reason: string, rest = {}) => ({
  content: [{ type: "text", text }],
  stop_reason,
  ...rest,
});
const inTurn = (...replies: object[]) =>
  modelService(() => (replies.length > 1 ? replies.shift() : replies[0]));

test.each([{}, { message: "", type: "", code: null }])(
  "an empty error beside an answer, %j, does not cost the answer",
  async (error) => {
    const { client, seen } = await inTurn({ ...completion({ content: GRADE }), error });
    expect(await client().ask(question)).toMatchObject(graded);
    expect(seen).toHaveLength(1);
  },
);

describe("an answer that a filter ended is no grade, however whole it looks", () => {
  const native = {
    message: { content: GRADE },
    finish_reason: "stop",
    native_finish_reason: "SAFETY",
  };
  const stop_details = {
    type: "refusal",
    category: "cyber",
    explanation: "It looks like malware.",
  };
  test.each([
    [
      "openai",
      completion({ content: GRADE }, "content_filter: RECITATION"),
      /\(RECITATION\)/,
      true,
    ],
    ["openai", completion({ content: GRADE }, "guardrail_intervened"), /declined/],
    ["openai", { choices: [native] }, /\(SAFETY\)/, true],
    ["openai", completion({ content: GRADE }, "ERROR_TOXIC"), /declined/, true],
    [
      "openai",
      {
        choices: [{ ...native, finish_reason: "content_filter", native_finish_reason: "refusal" }],
      },
      /declined/,
      true,
    ],
    [
      "anthropic",
      message(GRADE, "refusal", { stop_details }),
      /\(cyber: It looks like malware\.\)/,
      true,
    ],
    ["anthropic", message(GRADE, "refusal", { stop_details: null }), /answer: /, true],
  ])("%s: %j", async (agent, reply, reason, cutByFilter = undefined) => {
    const model = (await inTurn(reply)).client({ agent });
    expect(await model.ask(question)).toMatchObject({
      kind: "refused",
      reason: expect.stringMatching(reason),
    });
    expect((await model.respond(chat)).value).toEqual({
      text: GRADE,
      finish: "refusal",
      cutByFilter,
    });
  });
});

test("an answer that failed schema enforcement is dropped, though it fits", async () => {
  const failed = message('{"grade":1,"format":""}', "schema_enforcement_failed");
  const once = await inTurn(failed, message(GRADE, "end_turn"));
  expect(await once.client({ agent: "anthropic" }).ask(question)).toMatchObject(graded);
  expect(once.seen[1]).toEqual(once.seen[0]);
  const always = (await inTurn(failed)).client({ agent: "anthropic", maxRetries: 0 });
  expect(await always.ask(question)).toMatchObject({ kind: "malformed" });
});

test("an output limit that is reported as an error cuts off a judge and a model under test", async () => {
  const { client, seen } = await inTurn(
    failure(400, "max_tokens or model output limit was reached"),
  );
  expect(await client().ask(question)).toMatchObject({ kind: "cut-off" });
  expect((await client().respond(chat)).value).toEqual({ text: "", finish: "length" });
  expect(seen).toHaveLength(2);
});

test("a limit above vLLM's whole context is not tried under its other name", async () => {
  const { client, seen } = await inTurn(
    failure(400, "max_tokens=4096 cannot be greater than max_model_len=2048."),
  );
  expect((await client().ask(question)).reason).toContain("lower maxOutputTokens");
  expect(seen).toHaveLength(1);
});

test.each(["ask", "respond"])("a refused temperature stops every %s at the first", async (call) => {
  const { client, seen } = await inTurn(
    failure(400, "`temperature` is deprecated for this model."),
  );
  const model = client({ temperature: 0, concurrency: 1 });
  const results = await Promise.allSettled(
    [1, 2, 3].map(() => model[call]({ ...question, ...chat })),
  );
  const reason = {
    kind: "bad-setting",
    message: expect.stringMatching(/setting of m\..*remove temperature/),
  };
  expect(results).toMatchObject([{ reason }, { reason }, { reason }]);
  expect(seen).toHaveLength(1);
});

test("drafts in Bedrock's reasoning tags are passed over", async () => {
  const draft = '<reasoning>Perhaps {"grade":1,"format":""}.</reasoning>';
  const { client, seen } = await inTurn(completion({ content: draft + draft + GRADE }));
  expect(await client().ask(question)).toMatchObject(graded);
  expect(seen).toHaveLength(1);
});

describe("an answer under reasoning", () => {
  test("is never taken, and ends the use of formats if it is bare JSON", async () => {
    const { client, seen } = await modelService((sent) =>
      completion(
        sent.response_format ? { reasoning: '{"grade":1,"format":""}' } : { content: GRADE },
      ),
    );
    const judge = client();
    expect(await Promise.all([judge.ask(question), judge.ask(question)])).toMatchObject([
      graded,
      graded,
    ]);
    expect(await judge.ask(question)).toMatchObject({ ...graded, receipts: [{ stage: "ask" }] });
    expect(seen.at(-1).messages[0].content).toContain('"maximum":5');
  });

  test("among other thoughts is only repaired", async () => {
    const { client, seen } = await inTurn(
      completion({ reasoning: `So ${GRADE}` }),
      completion({ content: GRADE }),
    );
    expect(await client().ask(question)).toMatchObject(graded);
    expect(seen[1].response_format.type).toBe("json_schema");
  });
});

describe("a schema whose keywords are refused", () => {
  const refusal = failure(
    400,
    "Invalid schema for response_format 'answer': 'maxLength' is not permitted.",
  );

  test("loses them and stays a schema, for all requests", async () => {
    const { client, seen } = await modelService((sent) =>
      JSON.stringify(sent).includes('"maxLength"') ? refusal : completion({ content: GRADE }),
    );
    const events = [];
    const judge = client({ onEvent: (event) => events.push(event) });
    expect(await Promise.all([judge.ask(question), judge.ask(question)])).toMatchObject([
      graded,
      graded,
    ]);
    expect(events.filter(({ type }) => type === "parameter-switched")).toHaveLength(1);
    expect(seen.at(-1).response_format.json_schema).toMatchObject({
      strict: true,
      schema: {
        properties: {
          grade: { type: "integer", description: "(minimum: 1, maximum: 5)" },
          format: { type: "string", description: "(maxLength: 9)" },
        },
      },
    });
  });

  test("still binds the answer", async () => {
    const { client } = await inTurn(refusal, completion({ content: '{"grade":6,"format":""}' }));
    expect(await client().ask(question)).toMatchObject({ kind: "malformed" });
  });

  test("is dropped if that does not help", async () => {
    const { client, seen } = await inTurn(refusal);
    expect(await client().ask(question)).toMatchObject({ kind: "unavailable" });
    const formats = seen.map((sent) => sent.response_format?.type);
    expect(formats).toEqual(["json_schema", "json_schema", "json_object", undefined]);
  });
});
