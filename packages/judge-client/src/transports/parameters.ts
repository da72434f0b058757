import type { ServiceError } from "./service-error.js";

type Fields = Record<string, unknown>;

/** Lays the user's fields over a request's own. Objects, such as `reasoning`, are joined. */
export function withParameters(body: object, parameters: Fields = {}): object {
  const joined = Object.entries(parameters).map(([name, value]) => {
    const own: unknown = Reflect.get(body, name);
    return [name, isFields(own) && isFields(value) ? { ...own, ...value } : value];
  });
  return { ...body, ...Object.fromEntries(joined) };
}

/** The user's field that an error is about. A bare word such as `stop` may be part of any sentence. */
export function refusedParameter(
  { status, param = "", message }: ServiceError,
  parameters: Fields = {},
): string | undefined {
  if (status !== 400 && status !== 422) return undefined;
  const marked = /^\w+(?=[:.])|(?<=['"`]|: )\w+(?=['"`.]|$)|\w+_\w+/g;
  const named: string[] = param ? [param.replace(/\W.*/s, "")] : (message.match(marked) ?? []);
  return Object.keys(parameters).find((name) => named.includes(name));
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
