import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseJsonOrNothing, readHead } from "@plumbline/io";
import * as z from "zod";
import { CERTIFICATE_KEYS, PROXY_KEYS } from "../environment.js";

const helper = z.string().optional().catch(undefined);
const LoginSettings = z.object({
  apiKeyHelper: helper,
  awsAuthRefresh: helper,
  awsCredentialExport: helper,
  gcpAuthRefresh: helper,
  env: z.record(z.string(), z.unknown()).catch({}),
});
type LoginSettings = z.infer<typeof LoginSettings>;

/** The variables that say which provider to reach, and as whom. */
const CONNECTION_KEY =
  /^(ANTHROPIC|AWS|AZURE|GOOGLE|GCLOUD|CLOUD_ML|VERTEX)_|^CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_)|SKIP_\w+_AUTH|OAUTH_|CLIENT_(CERT|KEY)|CERT_STORE|DISABLE_(EXPERIMENTAL_BETAS|NONESSENTIAL_TRAFFIC))|^(API_TIMEOUT_MS|DISABLE_(TELEMETRY|ERROR_REPORTING))$/;

/** Those that say which model answers to a name such as `sonnet`. */
const ROUTE_KEY = /^ANTHROPIC_(\w*(BASE_URL|MODEL)|FOUNDRY_RESOURCE)$|^CLAUDE_CODE_USE_/;
const USUAL_SERVICE = /^https:\/\/api\.anthropic\.com\/?$/;

/** Where the `claude` CLI keeps a user's login, settings and personal skills. */
export function claudeFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"));
}

/** The part of the user's settings without which the CLI would reach another account, or none. */
export function loginSettings(env: NodeJS.ProcessEnv): LoginSettings | undefined {
  const written = readHead(join(claudeFolder(env), "settings.json"));
  const settings = LoginSettings.safeParse(parseJsonOrNothing(written)).data;
  if (!settings) return undefined;
  const { env: variables, ...helpers } = settings;
  const kept = Object.entries(variables).filter(
    ([name]) => CONNECTION_KEY.test(name) || [...PROXY_KEYS, ...CERTIFICATE_KEYS].includes(name),
  );
  const isEmpty = kept.length === 0 && !Object.values(helpers).some(Boolean);
  return isEmpty ? undefined : { ...helpers, env: Object.fromEntries(kept) };
}

/** Each `NAME=value` that leads the CLI to another provider or model. Its settings outrank `env`. */
export function routeOf(env: NodeJS.ProcessEnv): string[] {
  return Object.entries({ ANTHROPIC_BASE_URL: env.ANTHROPIC_BASE_URL, ...loginSettings(env)?.env })
    .filter(([name, value]) => ROUTE_KEY.test(name) && value && !USUAL_SERVICE.test(String(value)))
    .map(([name, value]) => `${name}=${value}`)
    .sort();
}
