import { createCallInputs, type DeclaredEndpoint } from "@plumbline/contracts";
import * as z from "zod";
import type { ToolKind } from "./tool.js";

const Arguments = z.record(z.string(), z.json()).optional();
const McpInput = z.object({ tool: z.string(), arguments: Arguments });
const PromptInput = z.object({ arguments: Arguments });

export const mcpTool: ToolKind<z.infer<typeof McpInput>> = {
  input: McpInput,
  describe: (operations) => `Calls a tool of an MCP server: ${operations.map(toolOf).join(", ")}.`,
  read: ({ tool, arguments: values = {} }, operations) => ({
    call: {
      address: { kind: "mcp", toolName: tool },
      inputs: createCallInputs({ arguments: values }),
    },
    operation: operations.find((operation) => toolOf(operation) === tool),
    sent: { tool, arguments: values },
  }),
  show: ({ responseStatus, responseBody }) => ({
    isError: responseStatus === 1,
    result: responseBody,
  }),
};

export const promptTool: ToolKind<z.infer<typeof PromptInput>> = {
  input: PromptInput,
  describe: () => 'Asks the system under test. Give what it is to answer as the argument "input".',
  read: ({ arguments: values = {} }, [operation]) => ({
    call: {
      address: operation?.address ?? { kind: "prompt" },
      inputs: createCallInputs({ arguments: values }),
    },
    operation,
    sent: { arguments: values },
  }),
  show: ({ output = "" }) => ({ output }),
};

function toolOf({ address }: DeclaredEndpoint): string {
  return address.kind === "mcp" ? address.toolName : "";
}
