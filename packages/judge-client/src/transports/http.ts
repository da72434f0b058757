import { type Endpoint, publicUrl, resolveEndpoint, secretsOf } from "../config/endpoint.js";
import { type Redactors, redactorsFor } from "../config/secrets.js";
import {
  DEFAULTS,
  type DialectName,
  type JudgeSettings,
  type ReasoningEffort,
} from "../config/settings.js";
import { type FatalKind, JudgeConfigError } from "../errors.js";
import { oneLine } from "../one-line.js";
import type { JudgeEvent, Message } from "../types.js";
import { anthropic } from "./anthropic.js";
import { classifyReply } from "./classify-reply.js";
import type { ChatRequest, Dialect } from "./dialect.js";
import { stringifyKeepingDigits } from "./long-numbers.js";
import { openai } from "./openai.js";
import { refusedParameter, withParameters } from "./parameters.js";
import { demandsResponses, responses } from "./responses.js";
import { openRoute, type Route } from "./route.js";
import type { ServiceError } from "./service-error.js";
import type { Attempt, ModelRequest, Report, Transport, Verdict } from "./transport.js";

const DIALECTS: Record<DialectName, Dialect> = { openai, "openai-responses": responses, anthropic };

export function isDialectName(name: string): name is DialectName {
  return name in DIALECTS;
}

export function httpTransport(
  settings: JudgeSettings,
  env: NodeJS.ProcessEnv,
  emit: (event: JudgeEvent) => void,
): Transport {
  const endpoint = resolveEndpoint(settings, env);
  const { temperature, reasoningEffort, maxOutputTokens, parameters: further = {} } = settings;
  const redactors = redactorsFor(secretsOf(endpoint));
  const routeOptions = { endpoint, settings, env, emit };
  let current = openRoute(DIALECTS[endpoint.dialect], routeOptions);
  assertEffort(current.dialect, reasoningEffort);

  function chatRequest({ dialect, model, shape }: Route, request: ModelRequest): ChatRequest {
    const { messages, tools, output, underTest, probeLimit } = request;
    const schema = typeof output === "string" ? undefined : shape.fitSchema(output);
    const format = output === "text" ? "none" : shape.current.format;
    const fitted = dialect.fit({ ...shape.current, format }, schema);
    const unenforced = schema && fitted.format !== "json_schema";
    const ownLimit = maxOutputTokens ?? (underTest ? shape.testLimit : DEFAULTS.maxOutputTokens);
    return {
      ...fitted,
      model,
      messages: unenforced ? withSchemaInWords(messages, schema.text) : messages,
      tools: tools?.length ? tools : undefined,
      schema,
      maxOutputTokens: probeLimit ? Math.max(probeLimit, dialect.leastTokenLimit ?? 1) : ownLimit,
      temperature,
      reasoningEffort,
    };
  }

  /** Whether the request goes to the Responses API next. Those in flight are all refused alike. */
  function switchApi(route: Route, error: ServiceError): boolean {
    if (route.dialect !== openai || !demandsResponses(error)) return false;
    if (current === route) {
      current = openRoute(responses, routeOptions);
      emit({ type: "parameter-switched", from: "chat completions", to: "the Responses API" });
    }
    return true;
  }

  /** Whether the next try would differ. What a probe's own limit draws says nothing of the rest. */
  function adapt(
    { shape }: Route,
    request: ModelRequest,
    chat: ChatRequest,
    error: ServiceError,
    verdict: Verdict,
  ): boolean {
    if (request.probeLimit !== undefined) return false;
    const isOurLimit = request.underTest && maxOutputTokens === undefined;
    if (isOurLimit && shape.lowerTestLimit(chat.maxOutputTokens, error)) return true;
    return !isFinal(verdict) && shape.adapt(chat, error);
  }

  async function send(request: ModelRequest, signal: AbortSignal | undefined): Promise<Attempt> {
    const route = current;
    const { dialect, shape } = route;
    const post = await route.connect();
    const chat = chatRequest(route, request);
    const parameters = parametersOf(chat);
    const fields = request.freeChoice ? { ...further, tool_choice: undefined } : further;
    const body = stringifyKeepingDigits(withParameters(dialect.body(chat), fields));
    const start = performance.now();
    const reply = await post(body, signal);
    const durationMs = performance.now() - start;
    if (reply.type !== "http")
      return { verdict: withoutSecrets(reply, redactors), report: { parameters } };

    const text = redactors.answer.text(reply.text);
    const { underTest } = request;
    const classified = classifyReply({ ...reply, text }, chat, dialect, underTest);
    const { verdict, report, error } = classified;
    const requestId = report.requestId && redactors.answer.text(report.requestId);
    if (classified.isMisfiled) shape.dropFormat(chat);
    const attempt = (next: Verdict): Attempt => ({
      verdict: next,
      report: { parameters, ...report, requestId, ...(underTest && { durationMs }) },
    });
    // Checks must see a key that the model under test gives away.
    if (underTest && verdict.type === "reply" && text !== reply.text) {
      return attempt(classifyReply(reply, chat, dialect, underTest).verdict);
    }
    const next: Verdict =
      error && (switchApi(route, error) || adapt(route, request, chat, error, verdict))
        ? { type: "resend", reason: oneLine(error.message) }
        : explain(blame(verdict, error && refusedParameter(error, further)), endpoint);
    return attempt(withoutSecrets(next, redactors));
  }

  // It follows the settings alone, so a switch of API invalidates no stored answer.
  const identity = {
    transport: endpoint.dialect,
    endpoint: publicUrl(endpoint.url),
    model: endpoint.model,
    ...(temperature !== undefined && { temperature }),
    ...(reasoningEffort && { reasoningEffort }),
    ...(Object.keys(further).length > 0 && { parameters: further }),
  };
  return { channel: "http", identity, send };
}

function assertEffort({ efforts }: Dialect, effort: ReasoningEffort | undefined): void {
  if (!effort || !efforts || efforts.includes(effort)) return;
  throw new JudgeConfigError([
    `This API has no reasoning effort "${effort}"; give one of ${efforts.join(", ")}.`,
  ]);
}

function withoutSecrets(verdict: Verdict, { error }: Redactors): Verdict {
  return "reason" in verdict ? { ...verdict, reason: error.text(verdict.reason) } : verdict;
}

function withSchemaInWords(messages: readonly Message[], schema: string): Message[] {
  const rule = `Reply with JSON alone, which must fit this JSON Schema: ${schema}`;
  const [first, ...rest] = messages;
  return first?.role === "system"
    ? [{ role: "system", content: `${first.content}\n\n${rule}` }, ...rest]
    : [{ role: "system", content: rule }, ...messages];
}

function parametersOf(chat: ChatRequest): Report["parameters"] {
  return {
    ...(chat.maxOutputTokens !== undefined && { [chat.tokenLimit]: chat.maxOutputTokens }),
    ...(chat.format !== "none" && { response_format: chat.format }),
    ...(chat.temperature !== undefined && { temperature: chat.temperature }),
    ...(chat.reasoningEffort && { reasoning_effort: chat.reasoningEffort }),
  };
}

/** Whether no other parameter could help, whichever the message happens to mention. */
function isFinal(verdict: Verdict): boolean {
  return verdict.type === "fatal" || (verdict.type === "fail" && verdict.kind !== "unavailable");
}

/** Every request has the parameter, and so would be refused alike. */
function blame(verdict: Verdict, parameter: string | undefined): Verdict {
  if (!parameter || verdict.type !== "fail" || isFinal(verdict)) return verdict;
  const reason = `${verdict.reason} (change or remove ${parameter} under parameters)`;
  return { type: "fatal", kind: "bad-setting", reason };
}

function explain(verdict: Verdict, endpoint: Endpoint): Verdict {
  if (verdict.type !== "fatal") return verdict;
  const { url, model } = endpoint;
  const faults: Partial<Record<FatalKind, string>> = {
    "bad-key": keyFault(endpoint),
    "no-credit": "says that the account is out of credit or quota",
    "bad-setting": `refused a setting of ${model}`,
  };
  return { ...verdict, reason: `${url.host} ${faults[verdict.kind]}. ${verdict.reason}` };
}

function keyFault({ apiKey, keyVariable, headers }: Endpoint): string {
  const sent = [
    ...(apiKey ? [`the API key${keyVariable ? ` in ${keyVariable}` : ""}`] : []),
    ...headers
      .filter(({ isKey }) => isKey)
      .map(({ name, variable }) => `the header ${name}${variable ? ` from ${variable}` : ""}`),
  ];
  return sent.length > 0
    ? `refused ${sent.join(" or ")}`
    : "wants an API key: set JUDGE_API_KEY with JUDGE_BASE_URL, or name the variable that holds it";
}
