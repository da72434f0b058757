import querystring from "node:querystring";
import { type Endpoint, publicUrl, resolveEndpoint, secretsOf } from "../config/endpoint.js";
import { type Redactors, redactorsFor } from "../config/secrets.js";
import { DEFAULTS, deadlineMs, type JudgeSettings } from "../config/settings.js";
import type { FatalKind } from "../errors.js";
import type { JudgeEvent, Message } from "../types.js";
import { anthropic } from "./anthropic.js";
import { classifyReply } from "./classify-reply.js";
import type { ChatRequest, Dialect } from "./dialect.js";
import { excerpt } from "./excerpt.js";
import { openai } from "./openai.js";
import type { Post } from "./post.js";
import { RequestShape } from "./request-shape.js";
import type { ServiceError } from "./service-error.js";
import type { Attempt, ModelRequest, Report, Transport, Verdict } from "./transport.js";

const DIALECTS = { openai, anthropic };

export function httpTransport(
  settings: JudgeSettings,
  env: NodeJS.ProcessEnv,
  emit: (event: JudgeEvent) => void,
): Transport {
  const endpoint = resolveEndpoint(settings, env);
  const { model, url } = endpoint;
  const { temperature, maxOutputTokens } = settings;
  const { responseFormat = "json_schema", tokenLimitParameter = "max_tokens" } = settings;
  const dialect = DIALECTS[endpoint.dialect];
  const redactors = redactorsFor(secretsOf(endpoint, settings));
  const initial = { format: responseFormat, tokenLimit: tokenLimitParameter };
  const shape = new RequestShape(initial, dialect, emit);
  let connecting: Promise<Post> | undefined;

  function chatRequest({ messages, output, underTest, probeLimit }: ModelRequest): ChatRequest {
    const schema = typeof output === "string" ? undefined : shape.fitSchema(output);
    const format = output === "text" ? "none" : shape.current.format;
    const fitted = dialect.fit({ ...shape.current, format }, schema);
    const unenforced = schema && fitted.format !== "json_schema";
    return {
      ...fitted,
      model,
      messages: unenforced ? withSchemaInWords(messages, schema.text) : messages,
      schema,
      maxOutputTokens:
        probeLimit ?? maxOutputTokens ?? (underTest ? shape.testLimit : DEFAULTS.maxOutputTokens),
      temperature,
    };
  }

  /** Whether the next try would differ. What a probe's own limit draws says nothing of the rest. */
  function adapt(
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
    connecting ??= connect(endpoint, dialect, settings, env);
    const post = await connecting;
    const chat = chatRequest(request);
    const parameters = parametersOf(chat);
    const reply = await post(JSON.stringify(dialect.body(chat)), signal);
    if (reply.type !== "http")
      return { verdict: withoutSecrets(reply, redactors), report: { parameters } };

    const text = redactors.answer.text(reply.text);
    const { underTest } = request;
    const classified = classifyReply({ ...reply, text }, chat, dialect, underTest);
    const { verdict, report, error } = classified;
    if (classified.isMisfiled) shape.dropFormat(chat);
    const attempt = (next: Verdict): Attempt => ({
      verdict: next,
      report: { parameters, ...report },
    });
    // Checks must see a key that the model under test gives away.
    if (underTest && verdict.type === "reply" && text !== reply.text) {
      return attempt(classifyReply(reply, chat, dialect, underTest).verdict);
    }
    const next: Verdict =
      error && adapt(request, chat, error, verdict)
        ? { type: "resend", reason: excerpt(error.message) }
        : explain(verdict, endpoint);
    return attempt(withoutSecrets(next, redactors));
  }

  const identity = { transport: endpoint.dialect, endpoint: publicUrl(url), model };
  return {
    channel: "http",
    identity: temperature === undefined ? identity : { ...identity, temperature },
    send,
  };
}

async function connect(
  { url: base, apiKey }: Endpoint,
  dialect: Dialect,
  settings: JudgeSettings,
  env: NodeJS.ProcessEnv,
): Promise<Post> {
  // Loading undici takes longer than a run that finds all its answers stored.
  const { createPost } = await import("./post.js");
  const { headers = {} } = settings;
  const url = new URL(base);
  url.pathname = dialect.path(base.pathname.replace(/\/+$/, ""));
  const login = Buffer.from(querystring.unescape(`${url.username}:${url.password}`)).toString(
    "base64",
  );
  const all = {
    "content-type": "application/json",
    "user-agent": "plumbline",
    ...(url.username && { authorization: `Basic ${login}` }),
    ...dialect.headers(apiKey, url),
    ...Object.fromEntries(Object.entries(headers).map(([k, value]) => [k.toLowerCase(), value])),
  };
  return createPost({ url, headers: all, timeoutMs: deadlineMs(settings), env });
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
  };
}

/** Whether no other parameter could help, whichever the message happens to mention. */
function isFinal(verdict: Verdict): boolean {
  return verdict.type === "fatal" || (verdict.type === "fail" && verdict.kind !== "unavailable");
}

function explain(verdict: Verdict, { url, model, apiKey, keyVariable }: Endpoint): Verdict {
  if (verdict.type !== "fatal") return verdict;
  const keyFault = apiKey
    ? `refused the API key${keyVariable ? ` in ${keyVariable}` : ""}`
    : "wants an API key: set JUDGE_API_KEY with JUDGE_BASE_URL, or name the variable that holds it";
  const faults: Partial<Record<FatalKind, string>> = {
    "bad-key": keyFault,
    "no-credit": "says that the account is out of credit or quota",
    "bad-setting": `refused a setting of ${model}`,
  };
  return { ...verdict, reason: `${url.host} ${faults[verdict.kind]}. ${verdict.reason}` };
}
