export const KINDS = ["command", "http", "mcp", "prompt", "skill"] as const;
type Kind = (typeof KINDS)[number];

/** What `init` writes for one kind of target. */
type Starter = {
  /** The `target` block, for the user's own command, URL or path, already quoted for YAML. */
  target(own: string): string;
  /** Stands in for the user's own, so that the evaluation runs as it is written. */
  sample: { value: string; files: Record<string, string> };
  startsProcess: boolean;
  /** What to do before the first run. */
  advice?: string;
};

const RULES = `You review refund requests.

- Accept a refund of at most 100, and decline any other.
- Always end with the line "verdict: accepted" or "verdict: declined".
`;

const REVIEW = `function review(request) {
  const amount = Number(/\\d+/.exec(request)?.[0]);
  return amount <= 100 ? "verdict: accepted" : "verdict: declined";
}
`;

const COMMAND = `// A sample target. Delete it once evaluation.yaml names your own.
import { text } from "node:stream/consumers";

${REVIEW}
console.log(review(await text(process.stdin)));
`;

const MCP_SERVER = `// A sample MCP server. Delete it once evaluation.yaml names your own.
import { createInterface } from "node:readline";

${REVIEW}
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "sample", version: "1.0.0" },
  }),
  "tools/list": () => ({ tools: [{ name: "review", inputSchema: { type: "object" } }] }),
  "tools/call": (call) => ({ content: [{ type: "text", text: review(call.arguments.request) }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) ?? {} }));
}
`;

const REACH = `  # env: [OPENAI_API_KEY]      # the only variables passed on
  # network: [api.openai.com]  # the only hosts reachable when confined
  # timeout: 60s`;

export const STARTERS: Record<Kind, Starter> = {
  command: {
    target: (
      command,
    ) => `  # It gets each case's input on stdin, and answers on stdout. No shell runs.
  command: ${command}
${REACH}`,
    sample: { value: "node sample-target.mjs", files: { "sample-target.mjs": COMMAND } },
    startsProcess: true,
  },
  http: {
    target: (url) => `  http:
    url: ${url}
    method: POST
    body:
      message: "{{input}}"
    # answer: reply  # where a JSON response holds the answer; default: the whole body
    # headers:
    #   Authorization: Bearer $API_TOKEN  # read from your environment
  # timeout: 60s`,
    sample: { value: "http://localhost:3000/review", files: {} },
    startsProcess: false,
    advice: "Start your service, and make url and body match it.",
  },
  mcp: {
    target: (command) => `  mcp:
    # A server that speaks MCP on stdin and stdout.
    command: ${command}
    tool: review
    arguments:
      request: "{{input}}"
${REACH}`,
    sample: { value: "node sample-server.mjs", files: { "sample-server.mjs": MCP_SERVER } },
    startsProcess: true,
    advice: "Make tool and arguments match your server.",
  },
  prompt: {
    target: (
      file,
    ) => `  # The system message. If it holds {{input}}, it is the whole request instead.
  prompt: ${file}
  # model:  # default: JUDGE_BASE_URL, JUDGE_MODEL and JUDGE_API_KEY
  #   model: my-model
  #   baseUrl: http://localhost:8080/v1
  #   apiKeyEnv: MY_API_KEY`,
    sample: { value: "prompt.md", files: { "prompt.md": RULES } },
    startsProcess: false,
    advice: "Set JUDGE_BASE_URL and JUDGE_MODEL, or name the model in evaluation.yaml.",
  },
  skill: {
    target: (path) => `  skill:
    path: ${path}  # the folder that holds SKILL.md
    agent: claude  # or codex, or custom with an agentCommand
  env: [ANTHROPIC_API_KEY]      # the only variables passed on
  network: [api.anthropic.com]  # the only hosts reachable when confined`,
    sample: {
      value: "sample-skill",
      files: {
        "sample-skill/SKILL.md": `---\nname: sample-skill\ndescription: Reviews refund requests.\n---\n\n${RULES}`,
      },
    },
    startsProcess: true,
    advice: "Install the claude CLI and set ANTHROPIC_API_KEY, or name another agent.",
  },
};
