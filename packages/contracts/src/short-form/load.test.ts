import { join } from "node:path";
import { InputError } from "@plumbline/io";
import { type Files, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { loadShortForm } from "./load.js";

const load = (yaml: string, files: Files = {}, options = {}) =>
  loadShortForm(
    join(tempFolder({ "evaluation.yaml": yaml, ...files }), "evaluation.yaml"),
    options,
  );

async function findings(yaml: string, files: Files = {}): Promise<string[]> {
  const error = await load(yaml, files).catch((thrown) => thrown);
  if (!(error instanceof InputError)) throw error instanceof Error ? error : new Error("it loaded");
  return error.problems.map(({ file, line, message }) =>
    `${file}:${line ?? ""} ${message}`.replace("evaluation.yaml:", ""),
  );
}

const ONE_CASE = "cases: [{ input: hi, expect: { contains: ok } }]\n";
const COMMAND = "target: { command: cat }\n";
const RUBRIC = `rubrics:
  kind:
    question: Is it kind?
    levels: { 0: Rude., 1: Kind. }
    labels: labels.csv
`;
const LABELS = { "labels.csv": "response,level\nGo away,0\nThanks,1\n" };

async function callOf(
  target: string,
  testCase = "{ input: 'a \"b\" & {{c}}/d' }",
  files: Files = {},
) {
  const yaml = `target: ${target}\nexpect: { contains: ok }\ncases: [${testCase}]`;
  const { evaluation } = await load(yaml, files);
  const [{ address }] = evaluation.cases[0].steps;
  return {
    address,
    target: evaluation.targets[0],
    bindings: evaluation.cases[0]?.steps[0]?.bindings,
  };
}

test("a whole evaluation loads into arms, defects and criteria", async () => {
  const { evaluation, location } = await load(
    `target:
  command: node "bin/my refund.js" --strict
  network: [api.example.com, localhost:8080]
  timeout: 1.5s
trials: 3
cases:
  - id: 007
    input: 1.10
    expect:
      - contains: "verdict: accepted"
      - rubric: kind
${RUBRIC}judge: { model: small, minimumAgreement: 0.80 }
defects:
  - { file: policy.md, find: "or\\nbelow", replace: 1.50 }
`,
    { ...LABELS, "policy.md": "at or\r\nbelow" },
  );
  expect(evaluation).toMatchObject({
    trials: 3,
    workspace: { kind: "working-tree", confined: true },
    targets: [
      {
        timeoutMs: 1500,
        program: {
          command: "node",
          args: ["bin/my refund.js", "--strict"],
          egress: [{ port: 443 }, { host: "localhost", port: 8080 }],
        },
      },
    ],
    cases: [{ id: "007", steps: [{ bindings: { stdin: { input: { literal: "1.10" } } } }] }],
    arms: [{ id: "clean" }, { source: { mutation: { find: "or\r\nbelow", replace: "1.50" } } }],
    defects: [{ id: "defect-1", controlArmId: "clean" }],
    criteria: [
      { key: "kind", passLevel: 1, labels: [{ source: { line: 2 } }, { expectedLevel: 1 }] },
    ],
    calibration: { minimumAgreement: 0.8 },
  });
  expect(evaluation.evaluator).toEqual({ kind: "deterministic", judge: { model: "small" } });
  expect(evaluation.cases[0]?.expectations.map(({ description }) => description)).toEqual([
    "exitCode: 0 (the default)",
    'contains: "verdict: accepted"',
    "rubric: kind",
  ]);
  expect(location.ownPaths.map((path) => path.slice(location.folder.length + 1))).toEqual([
    "evaluation.yaml",
    "runs",
    "baseline",
    "target-findings.json",
    "target-handoff.md",
    "labels.csv",
  ]);
});

test("rubrics load without a target or cases, and beside faulty ones", async () => {
  const { evaluation } = await load(`cases: gone.csv\n${RUBRIC}`, LABELS, { rubricsOnly: true });
  expect(evaluation.criteria[0]?.labels).toHaveLength(2);
});

test("recorded cases read alike from CSV and JSONL", async () => {
  const yaml = (file: string) =>
    `target: recorded\ncases: ${file}\nexpect: { contains: "{{Must Say}}" }`;
  const csv = await load(yaml("c.csv"), { "c.csv": "Log\nID;Output;must_say\n__proto__;sí ;sí\n" });
  const jsonl = await load(yaml("c.jsonl"), {
    "c.jsonl": '{"id": "__proto__", "output": "sí", "mustSay": "sí"}',
  });
  expect(csv.evaluation).toEqual(jsonl.evaluation);
  expect(JSON.stringify(csv.evaluation.arms)).toContain('{"__proto__":{"call":{"output":"sí"}}}');
});

test("with a root above, paths stay relative to the file", async () => {
  const folder = tempFolder({
    "evals/evaluation.yaml": `root: ..\ntarget: { command: node ../bin/a.js bin/a.js }\n${ONE_CASE}defects: [{ file: ../bin/a.js, find: a, replace: b }]`,
    "bin/a.js": "a",
  });
  const { evaluation, location } = await loadShortForm(join(folder, "evals/evaluation.yaml"));
  expect(location.root).toBe(folder);
  expect(evaluation.targets).toMatchObject([{ program: { args: ["./bin/a.js", "bin/a.js"] } }]);
  expect(evaluation.arms[1]).toMatchObject({ source: { mutation: { file: "bin/a.js" } } });
});

describe("a case's input stays text", () => {
  const literal = 'a "b" & {{c}}/d';

  test("in a command's words", async () => {
    const { bindings } = await callOf("{ command: 'ask --q={{ input }} -v' }");
    expect(bindings?.argument).toEqual({
      word1: { literal: `--q=${literal}` },
      word2: { literal: "-v" },
    });
  });

  test("in a URL, a header and a JSON body, while a secret stays a variable", async () => {
    const call = await callOf(`
  http:
    url: https://example.com/v1/{{input}}?q={{input}}
    headers: { Authorization: "Bearer \${TOKEN}", X-Q: "{{input}}" }
    body: '{"q": "Say {{input}}"}'`);
    expect(call.address).toEqual({ kind: "api", method: "POST", pathTemplate: "/v1/{part1}" });
    expect(call.target).toMatchObject({
      auth: [{ header: "authorization", environmentKey: "TOKEN", prefix: "Bearer " }],
    });
    expect(call.bindings).toEqual({
      path: { part1: { literal } },
      query: { q: { literal } },
      header: { "x-q": { literal } },
      body: { q: { literal: `Say ${literal}` } },
    });
  });

  test.each([
    ["application/x-www-form-urlencoded", "q={{input}}", "q=a+%22b%22+%26+%7B%7Bc%7D%7D%2Fd"],
    ["text/xml", "<q>{{input}}</q>", "<q>a &#34;b&#34; &#38; {{c}}/d</q>"],
    ["application/json", "{{input}}", JSON.stringify(literal)],
  ])("in a body of type %s", async (type, body, sent) => {
    const http = { url: "http://example.com", headers: { "Content-Type": type }, body };
    const { bindings } = await callOf(JSON.stringify({ http }));
    expect(atob(bindings?.rawBody?.base64 ?? "")).toBe(sent);
  });

  test("in a prompt, which is sent only the columns it names", async () => {
    const { bindings } = await callOf(
      "{ prompt: p.md, model: m }",
      "{ input: [{ role: user, content: hi }], tone: dry, reference: secret }",
      { "p.md": "Be {{ tone }}. {{input}}" },
    );
    expect(bindings?.arguments).toEqual({
      input: { literal: [{ role: "user", content: "hi" }] },
      variables: { literal: { tone: "dry" } },
    });
  });
});

test("every fault is listed in one pass, at its line", async () => {
  expect(
    await findings(
      `target:
  comand: cat
trails: 3
cases:
  - input: a
    expect:
      - contians: x
      - rubric: knid
  - input: b
${RUBRIC}defects:
  - { file: a.md, find: x, replace: y }
`,
      { "labels.csv": "response,level\nok,2\n", "a.md": "x\nx" },
    ),
  ).toEqual([
    "2 unknown key; did you mean command?",
    "3 unknown key; did you mean trials?",
    "7 unknown key; did you mean contains?",
    "8 names no rubric; did you mean kind?",
    "9 expects nothing, so it could never fail; give it an expect",
    "16 occurs more than once in a.md (lines 1 and 2); lengthen it until it is unique",
    "labels.csv:2 2 is not a level of kind (0, 1)",
  ]);
});

const expecting = (expectation: string) =>
  `${COMMAND}cases:\n  - input: a\n    expect:\n      - ${expectation}`;
const fromFile = (expectation: string) => `${COMMAND}cases: c.csv\nexpect: ${expectation}`;

test.each([
  [expecting("contains: verdict: ok"), /^5 .*put text that holds ": " in quotes/],
  [expecting("contains: order #12"), /^5 YAML drops "#12" as a comment/],
  [expecting("equals: {{expected}}"), /^5 put a value that starts with \{\{ in quotes/],
  [expecting("contains:"), /^5 is empty/],
  [expecting('matches: "\\bword"'), /^5 holds a backspace/],
  [expecting("matches: /word/i"), /^5 .*without \/slashes\//],
  [expecting("matches: a)(b"), /^5 is not a valid regular expression: Unmatched/],
  [expecting("lessThan: few"), /^5 must be a number/],
  [expecting("{ path: 'a[1:2]', equals: 1 }"), /^5 must be a path, such as/],
  [expecting("status: 200"), /^5 only applies when the target is http/],
  [expecting("{ rubric: kind, not: true }"), /^5 rubric takes no other key/],
  [`${expecting("contains: a")}\n    contains: b`, /^6 unknown key.*belongs under expect/],
  [fromFile('{ contains: "{{expceted}}" }'), /^3 no case gives .*did you mean expected\?/],
  [fromFile('{ contains: "x {{expected}}" }'), /^c.csv:3 .*expected is empty here/],
  [fromFile("[]"), /^2 nothing is expected of these cases/],
  [`target: { command: cat a | wc }\n${ONE_CASE}`, /^1 \| is shell syntax/],
  [`target: { command: 'echo "$HOME"' }\n${ONE_CASE}`, /^1 \$HOME is shell syntax/],
  [`target: { command: A=1 cat }\n${ONE_CASE}`, /^1 no shell runs to set A/],
  [`target: { command: cat, timeout: 60 }\n${ONE_CASE}`, /^1 must be a time with its unit/],
  [`target: { http: { url: "http://{{input}}.a" } }\n${ONE_CASE}`, /^1 .*only after its host/],
  [`target: { http: { url: "http://a/?key=$KEY" } }\n${ONE_CASE}`, /^1 cannot hold a variable/],
  [expecting("icontains: a"), /^5 .*with ignoreCase: true/],
  [expecting("accepted"), /^5 must say what to check, as in contains: "accepted"/],
  [`${COMMAND}include: [dist]\n${ONE_CASE}`, /^2 dist does not exist/],
  [`${COMMAND}cases: own.csv\nexpect: { equals: a }`, /^own.csv:3 nothing reads expect/],
  [ONE_CASE, /^1 must hold one of command/],
  [`${COMMAND}${ONE_CASE}${RUBRIC}`, /^4 grades nothing/],
  [
    `${COMMAND}expect: { rubric: kind }\n${ONE_CASE}${RUBRIC.replace("1: K", "2: Good., 1: K")}    passLevel: 2`,
    /^8 no label has level 2/,
  ],
  [
    `${COMMAND}expect: { equals: a }\ncases:\n- { id: a, input: a }\n- { id: a, input: b }`,
    /^5 a is also the ID on line 4/,
  ],
  [
    "target: recorded\ncases: [{ output: a, expect: { equals: a } }]\ndefects: [{}]",
    /^3 cannot change recorded/,
  ],
])("a slip is one finding: %j", async (yaml, message) => {
  const files = {
    ...LABELS,
    "c.csv": "input,expected\na,b\nc,\n",
    "own.csv": "input,expect\na,\nb,contains: b",
  };
  expect(await findings(yaml, files)).toEqual([expect.stringMatching(message)]);
});
