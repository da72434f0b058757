import type { AuthHeader, CallInputs, HttpTarget, JsonObject } from "@plumbline/contracts";
import { textOf, textsOf } from "../plan/text.js";

export type HttpRequest = {
  method: string;
  /** With its query. */
  path: string;
  /** Names are in lower case. */
  headers: Map<string, string>;
  body?: Buffer;
};

export function buildRequest(
  { target, method, pathTemplate }: { target: HttpTarget; method: string; pathTemplate: string },
  inputs: CallInputs,
  env: NodeJS.ProcessEnv,
  jsonText?: string,
): HttpRequest {
  const body = bodyFrom(inputs, jsonText);
  const typed = new Map(body && [["content-type", body.contentType]]);
  const headers = new Map([...typed, ...headersOf(target.auth, inputs, env)]);
  return { method, path: pathFrom(pathTemplate, inputs), headers, body: body?.bytes };
}

/** The headers that the evaluation gives. */
export function headersOf(
  auth: AuthHeader[],
  inputs: CallInputs,
  env: NodeJS.ProcessEnv,
): Map<string, string> {
  const headers = new Map<string, string>();
  for (const { header, prefix, environmentKey } of auth)
    headers.set(header.toLowerCase(), prefix + env[environmentKey]?.trim());
  // A step's own header wins, so that a step can act as another principal.
  for (const [name, value] of Object.entries(inputs.header ?? {}))
    headers.set(name.toLowerCase(), textOf(value));
  return headers;
}

function pathFrom(template: string, inputs: CallInputs): string {
  const values = new Map(Object.entries(inputs.path ?? {}));
  const path = template.replace(/[^!-~]+/g, encode).replace(/\{([^{}]+)\}/g, (whole, name) => {
    const value = values.get(name);
    return value === undefined ? whole : encode(textOf(value));
  });
  const query = Object.entries(inputs.query ?? {}).flatMap(([key, value]) =>
    textsOf(value).map((text) => `${encode(key)}=${encode(text)}`),
  );
  return query.length === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${query.join("&")}`;
}

function bodyFrom(
  { body, bodyEncoding }: CallInputs,
  jsonText: string | undefined,
): { bytes: Buffer; contentType: string } | undefined {
  if (!body) return undefined;
  if (bodyEncoding === "raw") return rawBody(body);
  return { bytes: Buffer.from(jsonText ?? JSON.stringify(body)), contentType: "application/json" };
}

function rawBody({ base64, contentType }: JsonObject): { bytes: Buffer; contentType: string } {
  return { bytes: Buffer.from(String(base64), "base64"), contentType: String(contentType) };
}

function encode(text: string): string {
  // The round trip replaces a lone surrogate, which cannot be encoded.
  return encodeURIComponent(Buffer.from(text).toString());
}
