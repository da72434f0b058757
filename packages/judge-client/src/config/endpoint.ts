import { hash } from "node:crypto";
import querystring from "node:querystring";
import { JudgeConfigError } from "../errors.js";
import { type Header, headerProblem, resolveHeaders, SECRET_NAME } from "./headers.js";
import type { DialectName, JudgeSettings } from "./settings.js";

const JUDGE_KEY = "JUDGE_API_KEY";

const PUBLIC_APIS: Record<string, string> = {
  openai: "https://api.openai.com/v1",
  "openai-responses": "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com",
};

const PROVIDER_KEYS: Record<string, string> = {
  "https://api.openai.com": "OPENAI_API_KEY",
  "https://api.anthropic.com": "ANTHROPIC_API_KEY",
  "https://openrouter.ai": "OPENROUTER_API_KEY",
  "https://api.deepseek.com": "DEEPSEEK_API_KEY",
  "https://generativelanguage.googleapis.com": "GEMINI_API_KEY",
};

/** Shorter keys are the placeholders that local servers take, and turn up in any text. */
const MIN_EMBEDDED_KEY_LENGTH = 8;

export type Endpoint = {
  dialect: DialectName;
  url: URL;
  model: string;
  apiKey: string | undefined;
  /** The variable that the key came from. */
  keyVariable: string | undefined;
  headers: Header[];
};

/** Fills in the defaults of an HTTP judge, or lists everything that is missing. */
export function resolveEndpoint(settings: JudgeSettings, env: NodeJS.ProcessEnv): Endpoint {
  const url = baseUrlOf(settings, env);
  const model = (settings.model || env.JUDGE_MODEL)?.trim();
  const keyVariable =
    settings.apiKey === undefined ? keyVariableFor(url, settings, env) : undefined;
  const apiKey = (keyVariable ? env[keyVariable] : settings.apiKey)?.trim() || undefined;
  const headers = resolveHeaders(settings, env);

  const problems = [
    url ? undefined : urlProblem(settings, env),
    model ? undefined : "No model is named: set JUDGE_MODEL, or give one in the judge's settings.",
    keyProblem(apiKey, url, settings, headers),
    ...headers.map(headerProblem),
  ].filter((problem) => problem !== undefined);
  if (!url || !model || problems.length > 0) throw new JudgeConfigError(problems);

  return { dialect: dialectOf(settings, env), url, model, apiKey, keyVariable, headers };
}

/** The URL as it may be shown or stored. A query value might be a key under any name. */
export function publicUrl(url: URL): string {
  const query = [...url.searchParams]
    .filter(([name]) => !SECRET_NAME.test(name))
    .map(([name, value]) => `${name}=${name === "api-version" ? value : fingerprint(value)}`);
  const path = url.pathname.replace(/\/+$/, "");
  return `${url.origin}${path}${query.length > 0 ? `?${query.join("&")}` : ""}`;
}

/** Every credential that is sent, and so might be echoed. */
export function secretsOf({ apiKey, url, headers }: Endpoint): string[] {
  const named = [...url.searchParams]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value);
  const inHeaders = headers.flatMap(({ secret }) => secret ?? []);
  return [apiKey ?? "", querystring.unescape(url.password), ...named, ...inHeaders];
}

/** Whether a variable holds the judge's key, by its name or by its value, and so must be withheld. */
export function holdsJudgeKey(
  name: string,
  env: NodeJS.ProcessEnv,
  settings: JudgeSettings = {},
): boolean {
  const headers = resolveHeaders(settings, env).filter(({ isKey }) => isKey);
  const names = [
    JUDGE_KEY,
    keyVariableFor(baseUrlOf(settings, env), settings, env),
    ...headers.map(({ variable }) => variable),
  ];
  if (names.includes(name)) return true;
  const value = env[name]?.trim() ?? "";
  return [settings.apiKey, ...names.map((variable) => variable && env[variable])]
    .map((key) => key?.trim() ?? "")
    .some((key) =>
      key.length < MIN_EMBEDDED_KEY_LENGTH ? key !== "" && value === key : value.includes(key),
    );
}

/** The API that an HTTP judge speaks, which is known without its model or key. */
export function dialectOf(settings: JudgeSettings, env: NodeJS.ProcessEnv): DialectName {
  const { agent } = settings;
  const url = baseUrlOf(settings, env);
  if (agent === "anthropic" || agent === "openai-responses") return agent;
  if (!agent && url?.origin === PUBLIC_APIS.anthropic) return "anthropic";
  return /\/responses\/*$/.test(url?.pathname ?? "") ? "openai-responses" : "openai";
}

function fingerprint(value: string): string {
  return `sha256:${hash("sha256", value).slice(0, 12)}`;
}

function baseUrlOf(settings: JudgeSettings, env: NodeJS.ProcessEnv): URL | undefined {
  return httpUrl(settings.baseUrl || env.JUDGE_BASE_URL || PUBLIC_APIS[settings.agent ?? ""]);
}

function httpUrl(text: string | undefined): URL | undefined {
  const url = text && URL.canParse(text) ? new URL(text) : undefined;
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
}

/** Unless the user names a variable, a key goes only to the server that it was set for. */
function keyVariableFor(
  url: URL | undefined,
  { apiKeyEnv, role }: JudgeSettings,
  env: NodeJS.ProcessEnv,
): string | undefined {
  if (apiKeyEnv && (apiKeyEnv !== JUDGE_KEY || env[JUDGE_KEY])) return apiKeyEnv;
  const isJudgeServer = env.JUDGE_BASE_URL
    ? httpUrl(env.JUDGE_BASE_URL)?.origin === url?.origin
    : role !== "target";
  return isJudgeServer && env[JUDGE_KEY] ? JUDGE_KEY : PROVIDER_KEYS[url?.origin ?? ""];
}

function urlProblem({ baseUrl }: JudgeSettings, env: NodeJS.ProcessEnv): string {
  const example = "such as http://localhost:8080/v1";
  if (!baseUrl && !env.JUDGE_BASE_URL) {
    return `No server is named: set JUDGE_BASE_URL, or give a base URL in the judge's settings, ${example}.`;
  }
  // The text is not repeated, since it may hold a password.
  return `${baseUrl ? "The base URL" : "JUDGE_BASE_URL"} must start with http:// or https://, ${example}.`;
}

function keyProblem(
  apiKey: string | undefined,
  url: URL | undefined,
  { apiKeyEnv }: JudgeSettings,
  headers: Header[],
): string | undefined {
  if (apiKey !== undefined) {
    return /^[\x20-\x7e]+$/.test(apiKey)
      ? undefined
      : "The API key holds a line break or a character outside ASCII; copy it again.";
  }
  if (apiKeyEnv && apiKeyEnv !== JUDGE_KEY) {
    // Users paste the key itself where its variable's name belongs.
    return /^[A-Z_][A-Z\d_]*$/.test(apiKeyEnv)
      ? `${apiKeyEnv} should hold the API key, but is not set.`
      : "The variable named for the API key is not set. Give its name, not the key itself.";
  }
  const providerKey = PROVIDER_KEYS[url?.origin ?? ""];
  const isInHeader = headers.some(({ isKey }) => isKey);
  return providerKey && !isInHeader ? `${url?.host} needs a key: set ${providerKey}.` : undefined;
}
