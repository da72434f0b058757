import { parseArgs } from "node:util";
import { AGENT_NAMES, CAPABILITIES } from "@plumbline/judge-client";
import * as z from "zod";
import { SkillError } from "./failure.js";

export const HELP: string = `Usage: tea-skill-runner --skill-root <dir> --agent <name> [options] < request

Has an agent follow a skill for one request, and prints its reply.

  --skill-root <dir>    the folder that holds SKILL.md, under the working directory
  --agent <name>        ${AGENT_NAMES.join(", ")}
  --agent-cmd <command> the agent's executable; custom needs it
  --model <id>          the agent's model
  --timeout-ms <n>      default 1200000
  --agent-arg <arg>     passed on to the agent (repeatable)
  --env-pass <name>     a variable that the agent may see (repeatable)
  --capability <name>   ${CAPABILITIES.join(", ")} (repeatable)
`;

const value = z.string("needs a value").min(1, "needs a value");
const Flags = z.strictObject({
  "skill-root": value,
  agent: value,
  "agent-cmd": value.optional(),
  model: value.regex(/^[\w.:[\]/][\w.:[\]/-]*$/, "is not a model's ID").optional(),
  "timeout-ms": value
    .regex(/^[1-9]\d{0,9}$/, "must be a whole number of milliseconds")
    .transform((digits) => Math.min(Number(digits), 2 ** 31 - 1))
    .default(1_200_000),
  "agent-arg": z.array(z.string("needs a value")).default([]),
  "env-pass": z.array(value.regex(/^[\w.-]+$/, "must name a variable")).default([]),
  capability: z.array(z.enum(CAPABILITIES)).default(["scoped-artifact-writes"]),
});
export type Flags = z.infer<typeof Flags>;

const REPEATABLE = ["agent-arg", "env-pass", "capability"];

export function readFlags(args: string[]): Flags | "help" {
  const options = Object.fromEntries(
    Object.keys(Flags.shape).map((name) => [
      name,
      { type: "string" as const, multiple: REPEATABLE.includes(name) },
    ]),
  );
  // Strict parsing would refuse `--agent-arg --verbose`.
  const { values, positionals } = parseArgs({ args, options, strict: false });
  if (values.help || values.h) return "help";
  const { data, error } = Flags.safeParse({ ...values });
  const problems = [
    ...(error?.issues ?? []).map(({ path: [flag], message }) =>
      flag ? `--${String(flag)}: ${message}` : message,
    ),
    ...positionals.map((word) => `unexpected argument ${word}; the request goes on stdin`),
  ];
  if (data?.agent === "custom" && !data["agent-cmd"])
    problems.push("--agent custom needs --agent-cmd");
  if (!data || problems.length > 0)
    throw new SkillError("usage", `${problems.join("; ")} (see --help)`);
  return data;
}
