import { HEADER_NAME, isCredential } from "@plumbline/io";
import type { JudgeSettings } from "./settings.js";

export const SECRET_NAME = /key|token|auth|secret|password/i;

/** One of the user's own headers. */
export type Header = {
  /** In lower case. */
  name: string;
  value: string;
  /** The variable that the value's end came from. */
  variable?: string;
  /** What of the value no message or file may repeat. */
  secret?: string;
  /** Whether it stands in for an API key, or beside one. */
  isKey: boolean;
};

export function resolveHeaders({ headers = {} }: JudgeSettings, env: NodeJS.ProcessEnv): Header[] {
  return Object.entries(headers).map(([written, source]) => {
    const name = written.toLowerCase();
    const { environmentKey: variable, prefix = "" } =
      typeof source === "string" ? { environmentKey: undefined } : source;
    const text = typeof source === "string" ? source : (env[source.environmentKey]?.trim() ?? "");
    const isKey = SECRET_NAME.test(name) || isCredential(name, prefix + text);
    const secret = variable || isKey ? withoutScheme(text) : undefined;
    return { name, value: prefix + text, variable, secret, isKey };
  });
}

/** No value is repeated, and nor is a name that is none, since it may be a pasted key. */
export function headerProblem({ name, value, variable, secret }: Header): string | undefined {
  if (!HEADER_NAME.test(name)) return "A header's name may hold only letters, digits and hyphens.";
  if (variable && !secret) return `${variable} should hold the header ${name}, but is not set.`;
  return /[^\t\x20-\x7e]/.test(value)
    ? `${variable ?? `The header ${name}`} holds a line break or a character outside ASCII; copy it again.`
    : undefined;
}

function withoutScheme(value: string): string {
  return value.replace(/^(?:Bearer|Basic) +/i, "");
}
