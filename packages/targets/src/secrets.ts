import { homedir } from "node:os";
import type { AuthHeader, Evaluation, ModelSettings, Program, Target } from "@plumbline/contracts";
import { holdsJudgeKey } from "@plumbline/judge-client";
import { CLAUDE_TOKEN_KEY } from "./claude-login.js";

/** A target that lists one of these calls that provider itself, as the judge may too. */
export const PROVIDER_KEY: RegExp =
  /^(?:OPENAI|CODEX|AZURE_OPENAI|ANTHROPIC|GEMINI|GOOGLE|GROQ|MISTRAL|OPENROUTER|TOGETHER|DEEPSEEK|XAI)_API_KEY$/;

export function programOf(target: Target): Program | undefined {
  if (target.kind === "api") return target.server?.program;
  return "program" in target ? target.program : undefined;
}

export function authHeadersOf({ targets }: Evaluation): AuthHeader[] {
  return targets.flatMap((target) => ("auth" in target ? target.auth : []));
}

/** The host's variables that a process is given. */
export function passedKeys({ environmentKeys, login }: Program): string[] {
  return login ? [...environmentKeys, CLAUDE_TOKEN_KEY] : environmentKeys;
}

/** The variables whose values go into requests, and so must be set. */
export function credentialKeys(evaluation: Evaluation): string[] {
  const headers = authHeadersOf(evaluation);
  return [...headers.map(({ environmentKey }) => environmentKey), ...principalKeys(evaluation)];
}

export function principalKeys({ contract }: Evaluation): string[] {
  return Object.values(contract?.principals ?? {}).map(({ environmentKey }) => environmentKey);
}

/** The variables that would hand the judge's key to a target. */
export function exposedJudgeKeys(evaluation: Evaluation, env: NodeJS.ProcessEnv): string[] {
  return injectedKeys(evaluation).filter(
    (key) => holdsJudgeKey(key, env, judgeOf(evaluation)) && !PROVIDER_KEY.test(key),
  );
}

export function judgeOf({ evaluator }: Evaluation): ModelSettings | undefined {
  if ("judge" in evaluator) return evaluator.judge;
  return "agent" in evaluator ? evaluator.agent : undefined;
}

export function homeOf(env: NodeJS.ProcessEnv): string {
  return env.HOME || homedir();
}

/** The variables that a target is given, or that go into its requests. */
export function injectedKeys(evaluation: Evaluation): string[] {
  const programs = evaluation.targets.flatMap((target) => programOf(target) ?? []);
  return [...new Set([...programs.flatMap(passedKeys), ...credentialKeys(evaluation)])];
}
