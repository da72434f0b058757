import { isJsonObject, type Json, valueAt } from "@plumbline/contracts";
import * as z from "zod";
import { type Connection, type Params, parseResult } from "./mcp-connection.js";

/** A server that pages without end must not keep a run waiting. */
const MAX_PAGES = 100;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** Printable ASCII with no space at either end, which cannot be taken for an encoded value. */
const PLAIN_VALUE = /^(?!=\?base64\?.*\?=$)[!-~](?:[ -~]*[!-~])?$/;

const ToolList = z.object({
  tools: z.array(z.object({ name: z.string(), inputSchema: z.json().optional() })),
  nextCursor: z.string().nullish(),
});

/** An argument that a tool's schema wants repeated in a header, with `x-mcp-header`. */
export type Mirrored = { header: string; path: string[] };

/** Rejects unless the server lists the tool. `meta` is what the revision adds to a request. */
export async function findMirrored(
  connection: Connection,
  tool: string,
  meta: Params,
): Promise<Mirrored[]> {
  for (let page = 0, params = meta; page < MAX_PAGES; page += 1) {
    const response = await connection.request("tools/list", params);
    if (response.status !== "result") break;
    const { tools, nextCursor } = parseResult(connection, ToolList, response.result);
    const listed = tools.find(({ name }) => name === tool);
    if (listed) return mirroredIn(listed.inputSchema, []);
    if (!nextCursor) break;
    params = { ...meta, cursor: nextCursor };
  }
  throw connection.failure(`does not list ${tool}`);
}

/** What revision 2026-07-28 repeats of a `tools/call` in its headers, for gateways to route by. */
export function toolHeaders(tool: string, given: Json, mirrored: Mirrored[]): [string, string][] {
  const values = mirrored.flatMap(({ header, path }): [string, string][] => {
    const value = valueAt(given, path);
    // Nor has an integer beyond the safe range a form in a header.
    const isSent =
      typeof value === "number"
        ? Math.abs(value) <= Number.MAX_SAFE_INTEGER
        : typeof value === "string" || typeof value === "boolean";
    return isSent ? [[header, encode(String(value))]] : [];
  });
  return [["mcp-name", encode(tool)], ...values];
}

function mirroredIn(schema: Json | undefined, path: string[]): Mirrored[] {
  if (!isJsonObject(schema)) return [];
  const { "x-mcp-header": name, properties } = schema;
  if (typeof name === "string" && HEADER_NAME.test(name))
    return [{ header: `mcp-param-${name.toLowerCase()}`, path }];
  return Object.entries(isJsonObject(properties) ? properties : {}).flatMap(([key, inner]) =>
    mirroredIn(inner, [...path, key]),
  );
}

function encode(value: string): string {
  return PLAIN_VALUE.test(value) ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
