import { setTimeout as sleep } from "node:timers/promises";
import { Json, parseAsWritten, type TargetCall } from "@plumbline/contracts";
import type { Route } from "../authorize.js";
import { NO_RETRY } from "../errors.js";
import { textOf } from "../plan/text.js";
import { observedExitCode } from "../process/ending.js";
import type { ConversationState } from "./conversation-state.js";
import {
  type Connection,
  type Params,
  parseResult,
  type Response,
  type Server,
} from "./mcp-connection.js";
import { replyOf, ToolResult, unfinished } from "./mcp-result.js";
import { type Revision, withOpenServer } from "./mcp-revision.js";
import type { Reply } from "./reply.js";

/** For a tool that asks to be called again. These are the official client's limits. */
const MAX_REPEATS = 10;
const REPEAT_AFTER_MS = 250;

/** Calls one tool. Its time leaves out starting the server and opening the connection. */
export function callMcp(
  server: Server,
  { inputs, jsonText }: TargetCall,
  {
    target,
    toolName,
    conversation,
  }: Extract<Route, { kind: "mcp" }> & { conversation?: ConversationState },
): Promise<Reply> {
  const given = (jsonText && parseAsWritten(jsonText)) || (inputs.arguments ?? {});
  return withOpenServer(server, { target, inputs, conversation }, (connection, revision) =>
    callTool(connection, revision, { name: toolName, arguments: given, ...revision.params }),
  );
}

async function callTool(connection: Connection, revision: Revision, call: Params): Promise<Reply> {
  for (let repeats = 0, params = call, elapsedMs = 0; ; repeats += 1) {
    const response = await connection.request("tools/call", params);
    elapsedMs += response.durationMs;
    const durationMs = Math.round(elapsedMs);
    if (response.status !== "result")
      return { ...replyWithoutResult(response, connection, revision), durationMs };
    const result = parseResult(connection, ToolResult, response.result);
    const problem = unfinished(result);
    if (!problem) return { ...replyOf(result, response.line), durationMs };

    const { requestState, inputRequests } = result;
    const needsInput = Object.keys(inputRequests ?? {}).length > 0;
    if (!requestState || needsInput || repeats === MAX_REPEATS)
      throw connection.failure(problem, NO_RETRY);
    params = { ...call, requestState };
    await sleep(REPEAT_AFTER_MS);
  }
}

function replyWithoutResult(
  response: Exclude<Response, { status: "result" }>,
  connection: Connection,
  { refusals }: Revision,
): Reply {
  if (response.status === "error") {
    const error = Json.parse(response.error);
    if (refusals.includes(response.error.code))
      throw connection.failure(
        `needs what this client does not offer (${textOf(error)})`,
        NO_RETRY,
      );
    return { responseStatus: 1, responseBody: error, output: textOf(error) };
  }
  const exitCode = response.status === "ended" ? observedExitCode(response.end) : undefined;
  if (exitCode === undefined) throw response.fault;
  return { responseStatus: 1, exitCode };
}
