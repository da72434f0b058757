import { canBeSecret, credentialsIn, isCredential } from "@plumbline/io";

/** The audit seed would tell an agent which of its labels are going to be checked. */
const SECRETS = ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "JUDGE_API_KEY", "JUDGE_AUDIT_SEED"];
/** A shorter value, such as a local server's dummy key, can be part of a path by chance. */
const DISTINCTIVE_LENGTH = 16;
const OF_THE_JUDGE = /^JUDGE_|AUDIT_SEED/;
const OF_A_MODEL =
  /^(?:AGENT|LLM|MODEL|OPENAI|AZURE_OPENAI|CODEX|ANTHROPIC|CLAUDE|GEMINI|GROQ|MISTRAL|OPENROUTER|TOGETHER|DEEPSEEK|XAI|COHERE|FIREWORKS|OLLAMA|LITELLM)_|^(?:GOOGLE_)?API_KEY$/;

type AgentEnvironment = { env: NodeJS.ProcessEnv; withheld: string[] };

/** The environment less the organizer's secrets, under their own names or any other. */
export function agentEnvironment(
  env: NodeJS.ProcessEnv,
  otherSecrets: readonly string[] = [],
): AgentEnvironment {
  const names = [...SECRETS, ...otherSecrets];
  const secrets = names.flatMap((name) => env[name]?.trim() || []);
  return without(env, (name) => names.includes(name) || holdsSecret(env[name] ?? "", secrets));
}

/**
 * What a confined agent keeps of `agentEnvironment`: settings, the keys of model services, and the
 * variables named in `passed`. It loses all other credentials, and the judge's settings.
 */
export function confinedEnvironment(
  env: NodeJS.ProcessEnv,
  passed: readonly string[] = [],
): AgentEnvironment {
  const isPrivate = (name: string): boolean =>
    OF_THE_JUDGE.test(name) || (isCredential(name, env[name] ?? "") && !OF_A_MODEL.test(name));
  const { withheld } = agentEnvironment(env);
  return without(
    env,
    (name) => withheld.includes(name) || (isPrivate(name) && !passed.includes(name)),
  );
}

/** The values of withheld variables, less the judge's mere settings and stand-ins for a key. */
export function secretsAmong(withheld: NodeJS.ProcessEnv): string[] {
  return Object.entries(withheld)
    .flatMap(([name, value = ""]) =>
      name.startsWith("JUDGE_") && !SECRETS.includes(name)
        ? credentialsIn(name, value)
        : value.trim() || [],
    )
    .filter((secret) => secret.length < DISTINCTIVE_LENGTH || canBeSecret(secret));
}

/** Whether a variable's value, or a file's text, gives one of the secrets away. */
export function holdsSecret(text: string, secrets: readonly string[]): boolean {
  return secrets.some((secret) =>
    secret.length < DISTINCTIVE_LENGTH ? text.trim() === secret : text.includes(secret),
  );
}

function without(env: NodeJS.ProcessEnv, isWithheld: (name: string) => boolean): AgentEnvironment {
  const withheld = Object.keys(env).filter(isWithheld);
  const kept = Object.entries(env).filter(([name]) => !withheld.includes(name));
  return { env: Object.fromEntries(kept), withheld };
}
