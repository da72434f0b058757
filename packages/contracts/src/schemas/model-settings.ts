import {
  HEADER_NAME,
  type HeaderValue,
  readHeaderValue,
  writtenHeaderProblem,
} from "@plumbline/io";
import * as z from "zod";
import { type Faults, fault } from "../faults.js";
import { Json, type ModelSettings, placeholdersIn } from "../model/index.js";
import { parameterFaults } from "./request-parameters.js";
import { EnvName, Milliseconds, Prose, Share, setOf } from "./vocabulary.js";

export const HeaderName = z.string().regex(HEADER_NAME, "must be a header's name");
export const HeaderText = z.union([z.string(), z.number(), z.boolean()], { error: "must be text" });

const Price = z.number().min(0);
const Prices = z.strictObject({
  input: Price,
  output: Price,
  cachedInput: Price.optional().describe("For input read from the cache. Default: input."),
  cacheWrite: Price.optional().describe("For input written to it. Default: 1.25 times input."),
});

/** A `judge` block, and any other place that names a model. `modelFaults` checks it further. */
export const ModelSettingsSchema = z.strictObject({
  agent: z
    .enum(["openai", "openai-responses", "anthropic", "claude", "codex", "custom"])
    .optional(),
  model: Prose.optional(),
  baseUrl: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
  apiKeyEnv: EnvName.optional(),
  headers: z
    .record(
      HeaderName,
      HeaderText.transform((text) => readHeaderValue(String(text))),
    )
    .optional()
    .describe("For a gateway. A value may end in a variable: Bearer $GATEWAY_TOKEN."),
  agentCommand: Prose.optional(),
  agentArgs: z.array(z.string()).optional(),
  environmentKeys: setOf(EnvName).optional(),
  timeoutMs: Milliseconds.optional(),
  temperature: z.number().min(0).optional(),
  reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  parameters: z
    .record(z.string(), Json)
    .optional()
    .describe("For a prompt's model only: further fields of each request, such as top_p."),
  prices: Prices.optional().describe("US dollars per million tokens."),
}) satisfies z.ZodType<ModelSettings>;

export const CalibrationGateSchema = z.strictObject({
  minimumAgreement: Share,
  everyLevel: z.boolean().default(true),
  minimumLowerBound: Share.optional(),
  minimumKappa: z.number().min(-1).max(1).optional(),
});

export function isProgram({ agent, agentCommand }: ModelSettings): boolean {
  return agent ? ["claude", "codex", "custom"].includes(agent) : Boolean(agentCommand);
}

/** As `modelFaults`, for the model that answers a prompt. */
export function* promptModelFaults(settings: ModelSettings, place: string): Faults {
  const { parameters, ...others } = settings;
  yield* modelFaults(others, place);
  if (!parameters) return;
  const own = `${place}.parameters`;
  if (isProgram(settings))
    yield fault("judge", own, "only applies when agent is openai or anthropic");
  else yield* parameterFaults(parameters, own, "judge");
}

/** Settings that contradict one another, or that the chosen agent would ignore. */
export function* modelFaults(settings: ModelSettings, place: string, rule = "judge"): Faults {
  const { model, headers = {}, agent = settings.agentCommand ? "custom" : undefined } = settings;
  if (settings.parameters)
    yield fault(rule, `${place}.parameters`, "only applies to the model that answers a prompt");
  const ignored = isProgram(settings)
    ? (["baseUrl", "apiKeyEnv", "headers", "reasoningEffort"] as const)
    : (["agentCommand", "agentArgs"] as const);
  for (const key of ignored.filter((name) => settings[name] !== undefined)) {
    const agents = isProgram(settings) ? "openai or anthropic" : "claude, codex or custom";
    yield fault(rule, `${place}.${key}`, `only applies when agent is ${agents}`);
  }
  if (agent === "custom" && !settings.agentCommand) {
    yield fault(rule, `${place}.agentCommand`, "is required: it names the custom agent's program");
  }
  if (/^[\w.-]+\s/.test(settings.agentCommand ?? "")) {
    yield fault(
      rule,
      `${place}.agentCommand`,
      "names the program alone; put the rest in agentArgs",
    );
  }
  const problem =
    isProgram(settings) && model !== undefined && modelFlagProblem(model, { ...settings, agent });
  if (problem) yield fault(rule, `${place}.model`, problem);
  for (const name of Object.keys(headers)) {
    const message = headerProblem(name, headers);
    if (message) yield fault(rule, `${place}.headers.${name}`, message);
  }
}

function headerProblem(name: string, headers: Record<string, HeaderValue>): string | undefined {
  if (Object.keys(headers).find((other) => other.toLowerCase() === name.toLowerCase()) !== name) {
    return "is the same header as an earlier one; keep one";
  }
  const value = headers[name] ?? "";
  const text = typeof value === "string" ? value : (value.prefix ?? "");
  return placeholdersIn(text).length > 0
    ? "is the same for every case, and takes no {{column}}"
    : writtenHeaderProblem(name, value);
}

function modelFlagProblem(model: string, { agent, agentArgs = [] }: ModelSettings): string | false {
  if (agent === "custom") return "is not passed to a custom agent; put it in agentArgs";
  if (agentArgs.some((argument) => /^(?:--model|-m)(?:=|$)/.test(argument))) {
    return "is also set in agentArgs; keep one of the two";
  }
  return (
    !/^(?!-)[\w.:[\]/-]+$/.test(model) &&
    "may hold letters, digits and _ . : [ ] / -, and must not start with -"
  );
}
