import { unescape as decode } from "node:querystring";
import { createCallInputs, type DeclaredEndpoint, type JsonObject } from "@plumbline/contracts";
import { escapeRegExp } from "@plumbline/io";
import * as z from "zod";
import type { ToolKind } from "./tool.js";

const Input = z.object({
  method: z.string().describe("Such as GET or POST"),
  path: z.string().startsWith("/").describe("The path, with any query"),
  body: z.record(z.string(), z.json()).optional().describe("Sent as JSON"),
});

export const httpTool: ToolKind<z.infer<typeof Input>> = {
  input: Input,

  describe: (operations) =>
    `Sends an HTTP request. Endpoints: ${operations.map((one) => endpointOf(one).join(" ")).join("; ")}.`,

  read(input, operations) {
    const method = input.method.toUpperCase();
    const [, location = "", search = ""] = /^([^?#]*)\??([^#]*)/s.exec(input.path) ?? [];
    const [match] = operations.flatMap((operation) => {
      const [itsMethod, template] = endpointOf(operation);
      const values = itsMethod === method ? pathValues(template, location) : undefined;
      return values ? { operation, template, values } : [];
    });
    const pathTemplate = match?.template ?? location.replace(/[{}]/g, encodeURIComponent);
    const [path, query] = [orNull(match?.values ?? {}), orNull(queryValues(search))];
    const body = input.body ?? null;
    return {
      call: {
        address: { kind: "api", method, pathTemplate },
        inputs: createCallInputs({ path, query, body }),
      },
      operation: match?.operation,
      sent: { method, pathTemplate, path, query, body },
    };
  },

  show: ({ responseStatus, responseHeaders, responseBody }) => ({
    status: responseStatus,
    headers: responseHeaders,
    body: responseBody,
  }),
};

function endpointOf({ address }: DeclaredEndpoint): [method: string, template: string] {
  return address.kind === "api" ? [address.method, address.pathTemplate] : ["", ""];
}

function pathValues(template: string, location: string): JsonObject | undefined {
  // Literal text and the names of parameters alternate.
  const parts = template.split(/\{([^}]*)\}/);
  const pattern = parts.map((part, at) => (at % 2 ? "([^/]+)" : escapeRegExp(part)));
  const values = new RegExp(`^${pattern.join("")}$`).exec(location)?.slice(1);
  const names = parts.filter((_, at) => at % 2);
  return values && Object.fromEntries(values.map((value, at) => [names[at], decode(value)]));
}

function queryValues(search: string): JsonObject {
  const query = new URLSearchParams(search);
  return Object.fromEntries(
    [...query].map(([name, value]) => {
      const all = query.getAll(name);
      return [name, all.length > 1 ? all : value];
    }),
  );
}

function orNull(values: JsonObject): JsonObject | null {
  return Object.keys(values).length > 0 ? values : null;
}
