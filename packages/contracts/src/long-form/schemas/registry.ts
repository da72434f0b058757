import { isIP } from "node:net";
import * as z from "zod";
import { breaks } from "../../schemas/parse.js";
import {
  Count,
  EnvName,
  isSafePath,
  Milliseconds,
  SafePath,
  Slug,
  setOf,
  UNSAFE_PATH,
} from "../../schemas/vocabulary.js";

export const HttpMethod = z.enum(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);

const ByteLimit = z
  .int()
  .min(1)
  .default(8 * 2 ** 20);
const Port = z.int().min(1).max(65_535);

const Host = z
  .string()
  .toLowerCase()
  .refine(isNormalHost, breaks("registry", "must be a host name or a bare IP address"));

const Addresses = z
  .array(z.string().refine((text) => isIP(text) > 0, breaks("registry", "must be an IP address")))
  .min(1);

const TargetArgument = z
  .string()
  .refine(
    (text) => !/(?:^|=)(?:[/\\]|[A-Za-z]:[/\\])|file:|(?:^|[=/\\])\.\.(?:[/\\]|$)/i.test(text),
    breaks("registry", "must stay in the workspace: no absolute path, file: URL or .. segment"),
  );

const PassedVariable = EnvName.refine(
  (name) => name.toUpperCase() !== "PATH",
  breaks("registry", "must not be PATH, which is always passed"),
);

const SystemPath = z
  .string()
  .refine((path) => /^(?:\/|[A-Za-z]:[/\\])/.test(path), breaks("registry", "must be absolute"));

/** A bare name is looked up on `PATH`, so a file at the top of the project needs its `./`. */
const Command = z.string().refine((text) => isSafePath(text.replace(/^\.\//, "")), UNSAFE_PATH);

const program = { target: Command, environmentKeys: setOf(PassedVariable).default([]) };
const targetArgs = z.array(TargetArgument).default([]);
const origin = { scheme: z.enum(["http", "https"]), host: Host, addresses: Addresses };

const common = {
  interfaceId: Slug,
  systemPaths: z.array(SystemPath).default([]),
  egress: z
    .array(z.strictObject({ host: Host, port: Port, addresses: Addresses.optional() }))
    .default([]),
};

const CommandEntry = z.strictObject({
  kind: z.literal("cli").optional(),
  ...common,
  ...program,
  executable: Slug,
  subcommandPaths: z.array(z.array(Slug)).min(1).optional(),
  artifacts: z.record(Slug, SafePath).default({}),
  maxElapsedMs: Milliseconds,
  maxOutputBytes: ByteLimit,
  infrastructureExitCodes: setOf(z.int().min(1).max(255)).default([]),
  login: z.literal("claude").optional(),
});

const McpEntry = z.strictObject({
  kind: z.literal("mcp"),
  ...common,
  ...program,
  targetArgs,
  tools: z.array(z.string().min(1)).min(1).optional(),
  maxElapsedMs: Milliseconds,
  maxOutputBytes: ByteLimit,
});

const HttpEntry = z.strictObject({
  kind: z.literal("api"),
  ...common,
  ...origin,
  port: Port.optional(),
  server: z
    .strictObject({
      ...program,
      targetArgs,
      portEnvironmentKey: PassedVariable,
      portFileEnvironmentKey: PassedVariable.optional(),
      readyTimeoutMs: Milliseconds,
      // Limits nothing here, since only the end of a server's log is kept.
      maxOutputBytes: z.int().min(1).optional(),
    })
    .optional(),
  auth: z
    .strictObject({
      header: z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "must be a header name"),
      environmentKey: EnvName,
      prefix: z.string().default(""),
    })
    .optional(),
  deployments: z.array(z.strictObject({ ...origin, port: Port })).default([]),
  methods: z.array(HttpMethod).min(1).optional(),
  safeMethods: z.array(HttpMethod).optional(),
  maxRedirects: Count.default(0),
  maxElapsedMs: Milliseconds.default(30_000),
  maxRequestBytes: ByteLimit,
  maxResponseBytes: ByteLimit,
});

export const RegistryEntry = z.discriminatedUnion("kind", [CommandEntry, McpEntry, HttpEntry]);
export type RegistryEntry = z.infer<typeof RegistryEntry>;
export type CommandEntry = z.infer<typeof CommandEntry>;
export type HttpEntry = z.infer<typeof HttpEntry>;

export function isCommand(entry: RegistryEntry): entry is CommandEntry {
  return (entry.kind ?? "cli") === "cli";
}

export function isSkillRunner({ target }: CommandEntry): boolean {
  return /(?:^|\/)(?:tea-skill-runner|skill-runner\.js)$/.test(target);
}

function isNormalHost(host: string): boolean {
  const written = isIP(host) === 6 ? `[${host}]` : host;
  const url = `http://${written}`;
  return !/[*[]/.test(host) && URL.canParse(url) && new URL(url).hostname === written;
}
