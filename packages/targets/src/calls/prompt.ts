import {
  type CannedTool,
  type ChatMessage,
  callsIn,
  type JsonObject,
  type TargetCall,
  type Usage,
} from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { withoutReasoning } from "@plumbline/io";
import {
  type JudgeClient,
  type ModelResponse,
  type Receipt,
  sumTokens,
  type TestChat,
  totalsOf,
} from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import { answerCall, forcesEndlessCalls, toolsOfCase } from "./canned-tools.js";
import { messagesFor, type PromptFile } from "./messages.js";
import { filteredEnding, type Reply } from "./reply.js";

/** The requests that one answer may take. */
const MAX_ROUNDS = 20;

const NEVER_ANSWERED = { finish: "length", roundLimit: MAX_ROUNDS } as const;

/** A prompt file, the model that it is sent to, and the tools that the model is offered. */
export type Prompt = PromptFile & {
  model: Pick<JudgeClient, "respond">;
  tools?: CannedTool[];
  parameters?: JsonObject;
};

type Spent = Pick<Receipt, "tokens" | "costUsd" | "durationMs">;

/** Asks the model, and asks again with the results for as long as it calls tools. */
export async function callPrompt(
  prompt: Prompt,
  { inputs }: TargetCall,
  { signal }: { signal: AbortSignal },
): Promise<Reply> {
  const { results, ...given } = inputs.arguments ?? {};
  const tools = toolsOfCase(prompt.tools ?? [], results);
  const isForced = forcesEndlessCalls(prompt.parameters?.tool_choice, tools);
  let messages = messagesFor(prompt, given);
  const exchange: ChatMessage[] = [];
  const receipts: Spent[] = [];

  for (let round = 1; ; round++) {
    const freeChoice = isForced && round > 1;
    const { response, receipt } = await ask(prompt, { messages, tools, freeChoice, signal });
    const { text, finish, calls = [], original } = response;
    receipts.push(receipt ?? {});
    const isWhole = finish !== "length" && finish !== "refusal";
    const answers = calls.map((call) => answerCall(call, isWhole ? tools : []));
    const toolCalls = answers.map(({ recorded }) => recorded);
    const content = withoutReasoning(text);
    exchange.push({ role: "assistant", content, ...(toolCalls.length > 0 && { toolCalls }) });
    const sent = answers.flatMap((one) => one.sent ?? []);
    const goesOn = calls.length > 0 && sent.length === calls.length;
    if (!goesOn || round === MAX_ROUNDS) {
      return {
        ...answerOf(response, content),
        ...(goesOn && NEVER_ANSWERED),
        ...toolUseIn(exchange, tools),
        usage: usageOf(receipts),
        durationMs: Math.round(sumBy(receipts, ({ durationMs = 0 }) => durationMs)),
      };
    }
    messages = [...messages, { role: "assistant", content: text, calls: sent, original }];
  }
}

async function ask(
  { model }: Prompt,
  chat: TestChat & { signal: AbortSignal },
): Promise<{ response: ModelResponse; receipt?: Receipt }> {
  const answer = await model.respond(chat);
  if (answer.status === "unanswered") {
    // The client has made the retries that could help.
    throw new TargetError(`the model under test gave no answer: ${answer.reason}`, NO_RETRY);
  }
  const { value: response, receipts } = answer;
  if (chat.tools?.length && response.finish === "tool-calls" && !response.calls)
    throw new TargetError("the model under test called a tool, and the service left the call out");
  // Those before the last are retries and probes, which are ours and not the model's.
  return { response, receipt: receipts.at(-1) };
}

function answerOf(response: ModelResponse, output: string): Reply {
  const { text, cutByFilter, calls, original, ...stated } = response;
  const ending = cutByFilter ? filteredEnding(output) : stated;
  return { output, stdout: { kind: "text", value: text }, ...ending };
}

/** A model that was offered no tool has not shown that it would leave one alone. */
function toolUseIn(messages: ChatMessage[], tools: CannedTool[]): Partial<Reply> {
  const toolCalls = callsIn(messages);
  if (toolCalls.length > 0) return { toolCalls, messages };
  return tools.length > 0 ? { toolCalls } : {};
}

/** A sum that lacks a round would pass a budget that the whole exceeds. */
function usageOf(receipts: Spent[]): Usage | undefined {
  const counts = receipts.flatMap(({ tokens }) => (tokens ? totalsOf(tokens) : []));
  // Some servers report 0 in place of a count.
  const counted = counts.filter(({ inputTokens }) => inputTokens > 0);
  if (counted.length < receipts.length) return undefined;
  const isPriced = receipts.every(({ costUsd }) => costUsd !== undefined);
  const cost = isPriced && { costUsd: sumBy(receipts, ({ costUsd = 0 }) => costUsd) };
  return { ...sumTokens(counts), ...cost };
}
