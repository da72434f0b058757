import { isCredential } from "./credentials.js";

const VARIABLE = /\$\{?[A-Z_][A-Z\d_]*\b|\$\{/;
const ENDS_IN_VARIABLE = /^([^$]*)\$(?:\{([A-Za-z_]\w*)\}|([A-Z_][A-Z\d_]*))$/;

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VARIABLE_FORM = "may hold one variable, at its end, as in: Bearer $API_TOKEN";

/** A header's text, or the variable that holds its end. */
export type HeaderValue = string | { environmentKey: string; prefix?: string };

/**
 * @example
 * readHeaderValue("Bearer $TOKEN"); // { environmentKey: "TOKEN", prefix: "Bearer " }
 * readHeaderValue("evals"); // "evals"
 */
export function readHeaderValue(text: string): string | { environmentKey: string; prefix: string } {
  const [, prefix = "", braced, environmentKey = braced] = ENDS_IN_VARIABLE.exec(text) ?? [];
  return environmentKey === undefined ? text : { environmentKey, prefix };
}

/** Whether a text holds `$NAME` or `${name}` anywhere. */
export function namesVariable(text: string): boolean {
  return VARIABLE.test(text);
}

/** What is wrong with a header that is written in a file or a flag, which are stored and shown. */
export function writtenHeaderProblem(name: string, value: HeaderValue): string | undefined {
  if (typeof value !== "string") return undefined;
  if (namesVariable(value)) return HEADER_VARIABLE_FORM;
  return isCredential(name, value)
    ? "holds a credential; name its variable instead, as in: Bearer $API_TOKEN"
    : undefined;
}
