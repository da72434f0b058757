import * as z from "zod";
import { Json } from "../../model/index.js";
import { HeaderName, HeaderText, ModelSettingsSchema } from "../../schemas/model-settings.js";
import { EnvName, Prose, setOf } from "../../schemas/vocabulary.js";
import { Tools } from "./tools.js";

const UNIT_MS = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)$/;
const DURATION_FORM = "must be a time with its unit, up to a day: 500ms, 60s or 2m";

export const Duration = z
  .string({ error: DURATION_FORM })
  .regex(DURATION, DURATION_FORM)
  .transform((text) => {
    const unit = DURATION.exec(text)?.[2] as keyof typeof UNIT_MS;
    return Math.ceil(Number.parseFloat(text) * UNIT_MS[unit]);
  })
  .refine((milliseconds) => milliseconds > 0 && milliseconds <= 24 * UNIT_MS.h, DURATION_FORM);

const Command = z.union([Prose, z.array(z.union([z.string(), z.number(), z.boolean()])).min(1)], {
  error: "must be a command line, or a list of its words",
});

const Host = z
  .string()
  .regex(
    /^\w[\w.-]*(?::[1-9]\d{0,4})?$/,
    "must be a host's name, with a port unless it is 443: api.example.com",
  );

const EXIT_CODE_FORM = "must be an exit code from 1 to 255; 0 means success";
const ExitCode = z.int(EXIT_CODE_FORM).min(1, EXIT_CODE_FORM).max(255, EXIT_CODE_FORM);

const Http = z.strictObject(
  {
    url: Prose,
    method: z
      .string()
      .regex(/^[A-Za-z]+$/, "must be an HTTP method, such as POST")
      .optional(),
    headers: z.record(HeaderName, HeaderText).default({}),
    body: Json.optional().describe("JSON or text, with {{input}} where the case's input goes."),
    answer: Prose.optional().describe(
      "Where a JSON response, or each event of a stream, holds the answer: choices[0].text.",
    ),
  },
  {
    error: ({ code }) =>
      code === "invalid_type" ? "must hold its keys: { url: http://…, body: … }" : undefined,
  },
);

const Mcp = z.strictObject({
  command: Command.optional().describe("Starts a server that speaks on stdio."),
  url: Prose.optional().describe("A running server's Streamable HTTP endpoint."),
  headers: z.record(HeaderName, HeaderText).optional(),
  tool: Prose,
  arguments: z.record(z.string(), Json).optional().describe("Default: the case's input."),
});

const Skill = z.strictObject({
  path: Prose.describe("The folder that holds SKILL.md."),
  agent: z.enum(["claude", "codex", "custom"]),
  ...ModelSettingsSchema.pick({ model: true, agentCommand: true, agentArgs: true }).shape,
  login: z.literal("claude").optional().describe("Lends a confined agent this host's login."),
});

export const Read = z
  .strictObject({ output: Prose, toolCalls: Prose, context: Prose, messages: Prose, usage: Prose })
  .partial()
  .describe("Paths into a JSON answer: { output: reply, context: documents[*].text }.");

const LiveTarget = z.strictObject({
  command: Command.optional().describe("Gets the input on stdin, and answers on stdout."),
  http: Http.optional(),
  mcp: Mcp.optional(),
  skill: Skill.optional(),
  prompt: z
    .union([Prose, ModelSettingsSchema.extend({ file: Prose })], { error: "must name a file" })
    .optional(),
  model: z
    .union([Prose, ModelSettingsSchema], { error: "must name a model" })
    .optional()
    .describe("The model that answers a prompt. Default: JUDGE_BASE_URL and JUDGE_MODEL."),
  tools: Tools.optional(),
  read: Read.optional(),
  env: z.array(EnvName).default([]).describe("The variables of yours that are passed on."),
  envFile: Prose.optional().describe("A file of NAME=value lines, which are passed on too."),
  infrastructureExitCodes: setOf(ExitCode)
    .optional()
    .describe("The exit codes by which a command says that it could not run."),
  network: z.array(Host).default([]).describe("The only hosts reachable when confined."),
  systemPaths: z
    .array(z.string().regex(/^\//, "must be an absolute path"))
    .default([])
    .describe("Further folders that a confined target may read."),
  timeout: Duration.optional().describe("For one call. Default: 60s, and 20m for a skill."),
});
export type LiveTarget = z.infer<typeof LiveTarget>;

type Changes<Shape extends z.ZodRawShape> = {
  [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>>;
};

/** Each key may be left as it is, or removed with `null`. */
function changesTo<Shape extends z.ZodRawShape>({
  shape,
}: z.ZodObject<Shape>): z.ZodObject<Changes<Shape>, z.core.$strict> {
  const keys = Object.entries(shape).map(([key, schema]) => [key, z.nullish(schema)]);
  return z.strictObject<Changes<Shape>>(Object.fromEntries(keys));
}

/** A variant's keys, of which a block may give only those that differ. */
export const TargetChanges = changesTo(
  LiveTarget.extend({
    http: changesTo(Http),
    mcp: changesTo(Mcp),
    skill: changesTo(Skill),
    read: changesTo(Read),
    model: z.union([Prose, changesTo(ModelSettingsSchema)]),
    prompt: z.union([Prose, changesTo(ModelSettingsSchema.extend({ file: Prose }))]),
  }),
);

export const TARGET_FORM: string =
  'must hold one of command, http, mcp, skill and prompt, as in { command: node agent.js }, or be the word "recorded"';

export const TargetSchema = z.union([z.literal("recorded"), LiveTarget], { error: TARGET_FORM });
