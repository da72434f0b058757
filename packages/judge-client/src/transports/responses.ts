import type OpenAI from "openai";
import * as z from "zod";
import type { Tokens } from "../tokens.js";
import type { Message } from "../types.js";
import { fillsAContext } from "./cut-prompt.js";
import type { ChatRequest, Completion, Dialect } from "./dialect.js";
import { endingOf } from "./finish-reasons.js";
import { openai, withoutOperation } from "./openai.js";
import type { ServiceError } from "./service-error.js";
import { parametersOf, requestedCall, sentCalls } from "./tool-calls.js";
import { reportedCost, responsesTokens } from "./usage-reports.js";

const optionalText = z.string().optional().catch(undefined);
const Part = z.object({ type: z.string(), text: optionalText, refusal: optionalText });
const OutputMessage = z.object({
  type: z.literal("message"),
  role: z.string().default("assistant"),
  status: z.string().nullish(),
  phase: z.string().nullish(),
  content: z.array(Part),
});
type OutputMessage = z.infer<typeof OutputMessage>;
/** A message that cannot be read must not pass for an item without an answer. */
const OtherItem = z.object({ type: z.string().refine((type) => type !== "message") });
const Envelope = z.object({
  id: optionalText,
  model: optionalText,
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: optionalText }).nullish(),
  output: z.array(z.union([OutputMessage, OtherItem])),
  usage: z.record(z.string(), z.unknown()).nullish().catch(undefined),
});
type Envelope = z.infer<typeof Envelope>;
const WithItems = z.object({ output: z.array(z.record(z.string(), z.unknown())) });

/** Calls that wait for the client. The service runs its own tools, such as web search, itself. */
const CLIENT_CALL = /^(function|custom_tool|computer|local_shell|shell|apply_patch)_call$/;
/** Azure has one path for this API, and takes the deployment's name as the model. */
const AZURE_DEPLOYMENT = /(?<=\/openai)\/deployments\/([^/]+)$/;
/** The words of OpenAI, then of Azure and GitHub, for a model that chat completions do not serve. */
const DEMAND =
  /v1\/responses|use (the )?responses API|not a chat model|chatCompletion operation does not work|The requested operation is unsupported|unsupported_api_for_model/i;

/** OpenAI's Responses API. A `failed` response has an `error`, which is read like any other. */
export const responses: Dialect = {
  formats: openai.formats,
  tokenLimits: ["max_output_tokens"],
  testLimits: [undefined],
  leastTokenLimit: 16,

  path: (basePath) => `${withoutOperation(basePath).replace(AZURE_DEPLOYMENT, "")}/responses`,
  modelIn: (basePath) => AZURE_DEPLOYMENT.exec(withoutOperation(basePath))?.[1],
  headers: openai.headers,

  fit: (shape, schema) => ({ ...openai.fit(shape, schema), tokenLimit: "max_output_tokens" }),

  body(request): OpenAI.Responses.ResponseCreateParamsNonStreaming {
    const {
      model,
      messages,
      tools,
      maxOutputTokens,
      temperature,
      reasoningEffort: effort,
    } = request;
    const instructions = instructionsOf(request);
    const input = instructions === undefined ? messages : messages.slice(1);
    return {
      model,
      instructions,
      input: input.flatMap(itemsOf),
      // This API alone is strict by default, and would then make every argument required.
      tools: tools?.map((tool) => ({
        type: "function",
        name: tool.name,
        description: tool.description,
        parameters: parametersOf(tool),
        strict: false,
      })),
      text: textOptions(request),
      max_output_tokens: maxOutputTokens,
      temperature,
      reasoning: effort && { effort },
      // The service would otherwise keep the prompt and the reply.
      store: false,
    };
  },

  read(body, request) {
    const envelope = Envelope.safeParse(body).data;
    if (!envelope) return undefined;
    const { id, model, output, usage } = envelope;
    const messages = output.filter((item) => "content" in item);
    const answers = answersAmong(messages);
    const refusals = messages.flatMap(({ content }) => content).filter(isRefusal);
    const texts = [...answers.map(textOf), ...refusals.map(({ refusal }) => refusal)];
    const tokens = responsesTokens(usage);
    const callsTools = output.some(isCall);
    const ending = refusals.length > 0 ? "refusal" : callsTools ? "tool-calls" : "stop";
    return {
      text: texts.filter(Boolean).join("\n"),
      hasReasoning: output.length > answers.length,
      finish: interruptionOf(envelope, answers) ?? limitMet(envelope, tokens, request) ?? ending,
      finishDetails: envelope.incomplete_details?.reason,
      report: {
        model,
        responseId: id,
        tokens,
        usage: usage ?? undefined,
        costUsd: reportedCost(usage),
      },
    };
  },

  readCalls(body) {
    const { output } = WithItems.parse(body);
    const calls = output
      .filter(isCall)
      .map((item) =>
        requestedCall(item.call_id, item.name ?? item.type, item.arguments ?? item.input),
      );
    return { calls, original: { "openai-responses": output } };
  },
};

function isCall({ type }: { type?: unknown }): boolean {
  return CLIENT_CALL.test(String(type));
}

function itemsOf(message: Message, position: number): OpenAI.Responses.ResponseInputItem[] {
  const { role, content, original } = message;
  // llama.cpp refuses an assistant's message without its type.
  const said = { type: "message", role, content } as const;
  const calls = sentCalls(message, position);
  if (calls.length === 0) return [said];
  const callItems = calls.map(({ id, name, arguments: given }) => ({
    type: "function_call" as const,
    call_id: id,
    name,
    arguments: given,
  }));
  const reply = original?.["openai-responses"]?.map((item) =>
    isCall(item) ? { ...item, ...callItems.shift() } : item,
  ) as OpenAI.Responses.ResponseInputItem[] | undefined;
  return [
    ...(reply ?? [...(content ? [said] : []), ...callItems]),
    ...calls.map(({ id, result }) => ({
      type: "function_call_output" as const,
      call_id: id,
      output: result,
    })),
  ];
}

/** Whether chat completions turned a model away that the Responses API may serve. */
export function demandsResponses({ status, message, codes }: ServiceError): boolean {
  return (status === 400 || status === 404) && DEMAND.test([message, ...codes].join(" "));
}

/** The opening system message, unless the input cannot do without it. */
function instructionsOf({ messages: [first, ...rest], format }: ChatRequest): string | undefined {
  // JSON mode wants the word in the input, and does not look in the instructions.
  const lacksWord = format === "json_object" && !rest.some(({ content }) => /json/i.test(content));
  return first?.role === "system" && rest.length > 0 && !lacksWord ? first.content : undefined;
}

function textOptions(request: ChatRequest): OpenAI.Responses.ResponseTextConfig | undefined {
  const { format, schema } = request;
  if (format === "none") return undefined;
  if (format === "json_object" || !schema) return { format: { type: "json_object" } };
  return { format: { type: format, name: "answer", strict: schema.strict, schema: schema.json } };
}

/** Commentary is never the answer, and nor is any other message beside a final one. */
function answersAmong(messages: OutputMessage[]): OutputMessage[] {
  const own = messages.filter(({ role }) => role === "assistant");
  const final = own.filter(({ phase }) => phase === "final_answer");
  return final.length > 0 ? final : own.filter(({ phase }) => !phase);
}

function textOf({ content }: OutputMessage): string {
  return content.map(({ type, text }) => (/^(output_)?text$/.test(type) ? text : "")).join("");
}

function isRefusal({ type }: z.infer<typeof Part>): boolean {
  return type === "refusal";
}

/** Why the answer is not whole. We start no background work, so what is queued never arrives. */
function interruptionOf(
  { status, incomplete_details }: Envelope,
  answers: OutputMessage[],
): Completion["finish"] {
  const statuses = [status, ...answers.map((answer) => answer.status)];
  const reason = incomplete_details?.reason;
  if (!reason && statuses.every((one) => !one || one === "completed")) return undefined;
  const ending = endingOf(reason);
  const known = ["length", "context-full", "refusal", "filter"] as const;
  return known.find((one) => one === ending) ?? "server-fault";
}

/** Ollama and llama.cpp call every response `completed`, so only its counts show that it was cut. */
function limitMet(
  { incomplete_details }: Envelope,
  tokens: Tokens | undefined,
  { maxOutputTokens }: ChatRequest,
): Completion["finish"] {
  if (!tokens?.output) return undefined;
  if (tokens.output === maxOutputTokens) return "length";
  // OpenAI always has this field, and its counts may add up to anything.
  const isSilent = incomplete_details === undefined;
  return isSilent && fillsAContext(tokens.input + tokens.output) ? "context-full" : undefined;
}
