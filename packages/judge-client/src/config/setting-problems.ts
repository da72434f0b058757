import * as z from "zod";
import { countProblems, deadlineMs, type JudgeSettings } from "./settings.js";

function oneOf<const Names extends readonly string[]>(names: Names): z.ZodType<Names[number]> {
  return z.enum(names, `must be one of ${names.join(", ")}`);
}

const Amount = z.number("must be a number").min(0, "must not be negative");
const Text = z.string("must be text");
const Texts = z.array(Text, "must be a list of texts");
const HeaderValue = z.union(
  [Text, z.object({ environmentKey: Text, prefix: Text.optional() })],
  "must be text, or { environmentKey, prefix }",
);
const Prices = z.object(
  { input: Amount, output: Amount, cachedInput: Amount.optional(), cacheWrite: Amount.optional() },
  "must be { input, output }",
);

/** A caller in JavaScript has no compiler to check these. */
const Settings = z
  .object({
    agent: oneOf(["openai", "openai-responses", "anthropic", "claude", "codex", "custom"]),
    headers: z.record(z.string(), HeaderValue, "must be an object"),
    agentCommand: Text,
    agentArgs: Texts,
    environmentKeys: Texts,
    temperature: Amount.nullable(),
    reasoningEffort: oneOf(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).nullable(),
    parameters: z.record(z.string(), z.unknown(), "must be an object"),
    responseFormat: oneOf(["json_schema", "json_object", "none"]),
    tokenLimitParameter: oneOf(["max_tokens", "max_completion_tokens"]),
    prices: Prices.nullable(),
  })
  .partial();

/** Every setting of the wrong type, or outside its range. */
export function settingProblems(settings: JudgeSettings): string[] {
  const { maxOutputTokens, maxInputChars, maxRetries } = settings;
  const issues = Settings.safeParse(settings).error?.issues ?? [];
  return [
    ...issues.map(({ path, message }) => `${path.join(".")} ${message}`),
    ...countProblems({ timeoutMs: deadlineMs(settings), maxOutputTokens, maxInputChars }),
    ...countProblems({ maxRetries }, 0),
  ];
}
