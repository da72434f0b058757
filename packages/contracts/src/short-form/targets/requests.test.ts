// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these texts are what users write
import { describe, expect, test } from "vitest";
import { casesOf, refusalOf } from "../load.fixtures.js";

const url = "http://127.0.0.1:9";
const FORM = { "Content-Type": "application/x-www-form-urlencoded" };
const evaluation = (target) => ({ target, cases: "c.txt", expect: { contains: "ok" } });
const caseOf = async (target, row, files = {}) =>
  (await casesOf(evaluation(target), { "c.txt": row, ...files }))[0];
const stepOf = async (...given) => (await caseOf(...given)).steps[0];
const rawOf = ({ bindings }) => Buffer.from(bindings.rawBody.base64, "base64").toString();

describe.each(["4.10", "36.0", "1e3", "-0.0", "905118273645509871"])(
  "%s keeps its spelling",
  (n) => {
    const sources = {
      JSONL: (target) => caseOf(target, `{"input": {"n": [${n}]}, "n": ${n}}`),
      JSON: (target) => caseOf(target, `[\n{"input": {"n": [${n}]},\n "n": ${n}}\n]`),
      YAML: async (target) => {
        const row = `{ input: { n: [${n}] }, n: ${n} }`;
        const expectation = "{ contains: '{{n}}' }";
        return (
          await casesOf(
            `target: ${JSON.stringify(target)}\nexpect: ${expectation}\ncases: [${row}]`,
          )
        )[0];
      },
    };

    test.each(Object.keys(sources))("from %s", async (source) => {
      const sent = async (target) => (await sources[source](target)).steps[0];
      expect((await sent({ command: "ask {{n}} -{{input.n[0]}}" })).bindings).toEqual({
        stdin: { input: { literal: `{"n":[${n}]}` } },
        argument: { word1: { literal: n }, word2: { literal: `-${n}` } },
      });
      const body = { n: "{{n}}", all: ["{{input}}"], text: "n={{n}}" };
      const json = `{"n":${n},"all":[{"n":[${n}]}],"text":"n=${n}"}`;
      const http = { url: `${url}/{{n}}?n={{n}}`, headers: { n: "{{n}}" }, body };
      expect(await sent({ http })).toMatchObject({
        bindings: {
          path: { part1: { literal: n } },
          query: { n: { literal: n } },
          header: { n: { literal: n } },
        },
        jsonText: json,
      });
      expect(rawOf(await sent({ http: { url, body: ["{{input}}"] } }))).toBe(`[{"n":[${n}]}]`);
      const mcp = { command: "serve", tool: "t" };
      expect((await sent({ mcp: { ...mcp, arguments: body } })).jsonText).toBe(json);
      expect((await sources[source]({ command: "cat" })).input).toBe(`{"n":[${n}]}`);
    });

    test("from a JSON cell, and from the body itself", async () => {
      const csv = `input,note\n"{""n"": ${n}}",`;
      expect((await stepOf({ mcp: { command: "s", tool: "t" } }, csv)).jsonText).toBe(`{"n":${n}}`);
      const body = `{"own": ${n}, "n": "{{input.n}}"}`;
      expect((await stepOf({ http: { url, body } }, csv)).jsonText).toBe(`{"own":${n},"n":${n}}`);
    });
  },
);

test("what JSON cannot spell is the nearest number, or text", async () => {
  const body = "{ a: .50, b: 007, c: True, q: '{{input}}' }";
  const yaml = `target: { http: { url: "${url}", body: ${body} } }\ncases: [{ input: q, expect: { equals: a } }]`;
  expect((await casesOf(yaml))[0].steps[0].jsonText).toBe('{"a":0.50,"b":"007","c":true,"q":"q"}');
});

test("ordinary numbers need no text, and stay data for a judge", async () => {
  const { steps, input } = await caseOf({ http: { url } }, '{"input": {"a": 1.5, "b": "x: 1.50"}}');
  expect(steps[0]).not.toHaveProperty("jsonText");
  expect(input).toEqual({ a: 1.5, b: "x: 1.50" });
});

describe("one grammar", () => {
  const row = `input,"Net, it's (a/b)",key\na&b,5 €,k`;
  const name = "{{net, IT'S (a/b)}}";

  test("fills a command's words, and keeps escaped braces", async () => {
    const { bindings } = await stepOf(
      { command: `ask ${name} "$${name}" \\{{a b}} '\\{{.Id}}'` },
      row,
    );
    const words = Object.values(bindings.argument).map(({ literal }) => literal);
    expect(words).toEqual(["5 €", "$5 €", "{{a b}}", "{{.Id}}"]);
  });

  test("fills the names of a query, a body and a form", async () => {
    const http = { url: `${url}/?{{key}}=${name}&k=\\{{x}}`, body: { "{{key}}": "{{input}}" } };
    expect((await stepOf({ http }, row)).bindings).toEqual({
      query: { k: { literal: ["5 €", "{{x}}"] } },
      body: { k: { literal: "a&b" } },
    });
    const form = (body) => ({ http: { url, headers: FORM, body } });
    expect(rawOf(await stepOf(form("{{key}}={{input}}"), row))).toBe("k=a%26b");
    expect(rawOf(await stepOf(form("{{input}}"), '{"input": {"a": "b c"}}'))).toBe("a=b+c");
    expect(rawOf(await stepOf(form("{{input}}"), "input\na=1&b=2"))).toBe("a=1&b=2");
  });

  test("takes a column with a dot in its name before a part of another", async () => {
    const line = '{"input": "q", "a.b": "flat", "a": {"b": "nested", "C": [{"d": "deep"}]}}';
    const { bindings } = await stepOf({ command: "ask {{a.b}}/{{a.c.0.d}}" }, line);
    expect(bindings.argument.word1.literal).toBe("flat/deep");
  });

  test.each([
    [{ command: "ask {input}" }, /\{input\} names a column/],
    [{ command: ["ask", "${key}"] }, /\$\{key\} names a column/],
    [{ command: "ask {{input|upper}}" }, /\{\{input\|upper\}\} is template syntax/],
    [{ command: "ask {{input.length}}" }, /no case gives the column input.length/],
    [{ http: { url: `${url}/{key}` } }, /write \{\{key\}\}/],
    [{ http: { url: `${url}/#{{input}}` } }, /after its #/],
    [{ http: { url, body: { q: "{{{input}}}" } } }, /is template syntax/],
    [{ http: { url, body: '{"q": "{{input}}", "q": 1}' } }, /key q twice/],
    [{ http: { url, body: { "{{key}}": "{{input}}", k: 1 } } }, /a key twice/],
    [{ http: { url, headers: { "x-a": "1", "X-A": "2" } } }, /same header/],
    [{ command: "ask {{secrets.TOKEN}}" }, /to keep the braces as text/],
    [
      {
        http: { url, headers: { "Content-Type": "multipart/form-data" }, body: { q: "{{input}}" } },
      },
      /cannot be encoded as multipart/,
    ],
    [{ http: { url, answer: "{{key}}" } }, /cannot be filled here/],
    [{ mcp: { command: "serve {{key}}", tool: "t" } }, /cannot be filled here/],
    [{ mcp: { command: "serve", tool: "{{key}}" } }, /cannot be filled here/],
  ])("refuses %j", async (target, message) => {
    expect(await refusalOf(evaluation(target), { "c.txt": row })).toMatch(message);
  });

  test("leaves a script its own variables", async () => {
    const command = ["sh", "-c", 'read input; echo "${input}"'];
    expect((await stepOf({ command }, row)).bindings).toEqual({
      stdin: { input: { literal: "a&b" } },
    });
  });
});

describe("a case's input is sent", () => {
  test.each([
    { http: { url, headers: { "X-Shop": "{{shop}}" } } },
    { http: { url: `${url}/{{shop}}/chat` } },
    { http: { url, body: { shop: "{{shop}}" } } },
    { mcp: { command: "serve", tool: "t", arguments: { shop: "{{shop}}" } } },
  ])("or %j is refused", async (target) => {
    const files = { "c.txt": "input,shop\n,a\nOpen on Sunday?,b" };
    expect(await refusalOf(evaluation(target), files)).toMatch(/never sends the cases' input/);
    expect(await casesOf(evaluation(target), { "c.txt": "input,shop\n,a" })).toHaveLength(1);
  });
});

describe("a prompt file", () => {
  const row = "id,input,tongue\n1,Hello,Dutch";
  const refusal = (file, text) =>
    refusalOf(evaluation({ prompt: file }), { "c.txt": row, [file]: text });

  test.each([
    ["p.md", "Say {{input}} in {tongue}.", /\{tongue\} names a column/],
    ["p.md", "Say ${input}.", /write \{\{input\}\}/],
    ["p.md", "Say {{input}.", /write \{\{input\}\}/],
    [
      "p.md",
      "{{#if tongue}}Translate{{else}}Repeat{{/if}}",
      /\{\{#if tongue\}\} is template syntax/,
    ],
    ["p.md", "Say {{ .Input }}", /is template syntax/],
    ["p.json", '[{"role": "user", "content": {{input}}}]', /p.json:1: .*not valid JSON/],
    ["p.json", '[{"role": "tool", "content": "a"}]', /p.json:1: .*role/],
    ["p.json", '[{"role": "user", "content": "a", "content": "b"}]', /unique/],
    ["p.yaml", "- role: user\n  content: {{input}}", /p.yaml:2: .*in quotes/],
    ["p.yaml", "- role: user\n  text: Hi", /p.yaml:2: .*unknown key/],
    [
      "p.yaml",
      "temperature: 0\nmessages:\n- { role: user, content: Hi }",
      /p.yaml:1: .*not be sent/,
    ],
  ])("%s with %j is refused", async (file, text, message) => {
    expect(await refusal(file, text)).toMatch(message);
  });

  test.each([
    'Reply as {"tongue": {"code": "nl"}} to GET /users/{id}, with ${HOME} and {other}.',
    "Review this:\n```js\nconsole.log(`${input}`);\n```",
  ])("%j is sent", async (text) => {
    expect((await caseOf({ prompt: "p.md" }, row, { "p.md": text })).input).toBe("Hello");
  });

  test("may show the form of the answer by the name of its column", async () => {
    const written = { ...evaluation({ prompt: "p.md" }), expect: { contains: "{{tongue}}" } };
    expect(await casesOf(written, { "c.txt": row, "p.md": "End with: {tongue}" })).toHaveLength(1);
  });

  test.each([
    ["Answer {question}", "question\nWhy?", /write \{\{question\}\}/],
    ["Be brief.", `input,note\n"[{'role': 'user', 'content': 'Hi'}]",`, /as Python writes them/],
    [
      "Be brief.",
      '{"input": [{"role": "assistant", "content": "", "tool_calls": [{}]}]}',
      /tool_calls/,
    ],
  ])("%j is refused with %j", async (text, rows, message) => {
    const files = { "c.txt": rows, "p.md": text };
    expect(await refusalOf(evaluation({ prompt: "p.md" }), files)).toMatch(message);
  });
});
