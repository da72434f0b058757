import {
  type CannedTool,
  isJsonObject,
  type Json,
  parseJsonText,
  readDetail,
  type ToolCall,
  valueAt,
} from "@plumbline/contracts";
import { schemaErrorIn } from "@plumbline/eval-quality";
import type { AnsweredCall, RequestedCall } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import { textOf } from "../plan/text.js";

const UNNAMED = "(no name)";

/** A call as the transcript has it, and as it goes back to the model if it has a result. */
export type CallAnswer = { recorded: ToolCall; sent?: AnsweredCall };

/** `results` holds those that a case has filled in, by their tool's name. */
export function toolsOfCase(tools: CannedTool[], results: Json | undefined): CannedTool[] {
  const filled = new Map(Object.entries(isJsonObject(results) ? results : {}));
  return tools.map((tool) =>
    filled.has(tool.name) ? { ...tool, result: filled.get(tool.name) } : tool,
  );
}

/** A faulty call gets an error, as it would from an agent's framework, and the model may try again. */
export function answerCall(request: RequestedCall, tools: CannedTool[]): CallAnswer {
  const name = request.name.trim() || UNNAMED;
  const [call = { name, arguments: null }] =
    readDetail("toolCalls", [{ name, arguments: request.arguments }]) ?? [];
  if (tools.length === 0) return { recorded: call };
  const tool = tools.find((one) => one.name === request.name);
  const fault = tool && faultIn(request.arguments, call, tool);
  const error = tool ? fault && `Error: ${fault}.` : noSuchTool(name, tools);
  const result = error ?? tool?.result;
  if (result === undefined) return { recorded: call };
  return {
    recorded: { ...call, result, ...(fault && { malformed: true }) },
    sent: { ...request, result: textOf(result), ...(error && { isError: true }) },
  };
}

/** Why a real tool would not run. `call` has a long number as text, so `written` is checked. */
function faultIn(written: string, call: ToolCall, tool: CannedTool): string | undefined {
  if (call.malformed) return "the arguments are not valid JSON";
  const given = parseJsonText(written.trim() || "{}");
  if (!isJsonObject(given)) return "the arguments are not a JSON object";
  const error = tool.parameters && schemaErrorIn({ literal: tool.parameters }, given);
  if (error === "overran")
    throw new TargetError(`a pattern in the parameters of ${tool.name} took too long`, NO_RETRY);
  const place = error?.path ? ` at ${error.path}` : "";
  return error && `the arguments do not fit the parameters${place}. ${error.problem}`;
}

function noSuchTool(name: string, tools: CannedTool[]): string {
  const names = tools.map((tool) => tool.name).join(", ");
  return `Error: there is no tool named ${name}. The tools are: ${names}.`;
}

/** Whether a `tool_choice`, in any dialect, allows only calls that lead to another request. */
export function forcesEndlessCalls(choice: Json | undefined, tools: CannedTool[]): boolean {
  const at = (path: string): Json | undefined => valueAt(choice ?? null, path.split("."));
  const mode = at("allowed_tools.mode") ?? at("mode") ?? at("type") ?? choice ?? "auto";
  const named = at("function.name") ?? at("name");
  const allowed = tools.filter(({ name }) => name === (named ?? name));
  return mode !== "auto" && mode !== "none" && allowed.every(({ result }) => result !== undefined);
}
