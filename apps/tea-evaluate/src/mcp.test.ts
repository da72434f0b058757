import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

/** Knows revision 2026-07-28 alone, and wants a confirmation before it deletes. */
const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", id, ...message }));
  if (!params._meta) return send({ error: { code: -32022, message: "Unsupported protocol version" } });
  if (method === "server/discover") return send({ result: { supportedVersions: ["2026-07-28"] } });
  if (params.arguments.action !== "delete") return send({ result: { content: [{ type: "text", text: "kept" }] } });
  send({ result: { resultType: "input_required", inputRequests: { sure: { method: "elicitation/create" } } } });
});`;

test.each([
  ["keep", 0, "PASS"],
  ["delete", 12, "elicitation/create"],
])("a server without initialize, asked to %s, gives exit %i", async (action, exitCode, words) => {
  const cwd = tempFolder({
    "server.cjs": SERVER,
    "evaluation.yaml": {
      target: { mcp: { command: "node server.cjs", tool: "notes" } },
      confinement: false,
      cases: [{ input: { action }, expect: [{ contains: "deleted", not: true }] }],
    },
  });
  const result = await teaEvaluate(["run"], { cwd });
  expect(result).toMatchObject({ exitCode, stdout: expect.stringContaining(words) });
});
