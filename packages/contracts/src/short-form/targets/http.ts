import { HEADER_VARIABLE_FORM, namesVariable, readHeaderValue } from "@plumbline/io";
import { PATH_FORM, toPointer } from "../../columns/json-path.js";
import { type Columns, fillColumns } from "../../columns/template.js";
import { typedValue } from "../../columns/value.js";
import {
  type AuthHeader,
  type Bindings,
  fillText,
  type HttpTarget,
  type Json,
  placeholdersIn,
} from "../../model/index.js";
import { joinUses, namesIn, readUses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { bindBody, readBody } from "./http-body.js";
import { MARK, markPlaceholders } from "./marks.js";
import type { LiveTarget } from "./schema.js";
import { DEFAULT_TIMEOUT_MS, INTERFACE_ID, literals, MAX_BYTES, type Subject } from "./subject.js";

type Url = {
  origin: HttpTarget["origin"];
  pathTemplate: string;
  path: [name: string, template: string][];
  query: [name: string, template: string][];
};

export function httpSubject(
  entry: Entry,
  http: NonNullable<LiveTarget["http"]>,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Subject | undefined {
  const url = readUrl(entry.at("url"));
  const { auth, headers } = readHeaders(entry.at("headers"), Object.keys(http.headers));
  const inRequest = [
    readUses(entry.at("url")),
    readUses(entry.at("headers"), [...headers.values()]),
  ];
  const byDefault = inRequest.some((one) => one?.placeholders.length)
    ? undefined
    : typedValue("{{input}}");
  const written = (http.body ?? undefined) === undefined ? byDefault : entry.at("body").value;
  const method = http.method?.toUpperCase() ?? (written === undefined ? "GET" : "POST");
  if (written !== undefined && ["GET", "HEAD"].includes(method)) {
    entry.at("method").report(`${method} sends no body; write {{input}} in the url instead`);
  }
  const type = headers.get("content-type");
  const body = written && readBody(entry.at("body"), written, type);
  const uses = joinUses([...inRequest, readUses(entry.at("body"), (body ?? written)?.json)]);
  if (uses?.placeholders.length === 0) {
    entry.at("body").report('sends every case the same; write "{{input}}" in it', "column");
  }
  const answerPointer =
    http.answer && (toPointer(http.answer) ?? entry.at("answer").report(PATH_FORM));
  if (url === undefined || !uses?.placeholders.length) return undefined;
  return {
    kind: "http",
    isRemote: true,
    target: {
      kind: "api",
      interfaceId: INTERFACE_ID,
      origin: url.origin,
      auth,
      deployments: [],
      // A redirect may turn the request into a GET.
      methods: [...new Set([method, "GET"])],
      maxRedirects: 5,
      timeoutMs,
      maxRequestBytes: MAX_BYTES,
      maxOutputBytes: MAX_BYTES,
      answerPointer,
    },
    address: { kind: "api", method, pathTemplate: url.pathTemplate },
    needs: namesIn(uses),
    uses,
    inputGoes: {
      entry,
      advice: written
        ? 'write "{{input}}" in the body'
        : 'add body: "{{input}}", write {{input}} in the url',
    },
    bind(columns, row) {
      const sent = body && bindBody(body, type, columns);
      const bindings = { ...bindUrl(url, columns, row), ...bindHeaders(headers, columns, row) };
      return { ...sent, bindings: { ...bindings, ...sent?.bindings } };
    },
  };
}

export function readUrl(entry: Entry): Url | undefined {
  const { marked, restore } = markPlaceholders(entry.value.text);
  const url = URL.parse(marked);
  if (namesVariable(marked.replace(MARK, " "))) {
    return entry.report("cannot hold a variable; only a header can, and a column is {{name}}");
  }
  if (url === null || !/^https?:$/.test(url.protocol) || url.host.search(MARK) >= 0) {
    return entry.report("must be an http or https URL, with {{columns}} only after its host");
  }
  if (url.username || url.password) {
    return entry.report("must hold no credentials; send them in a header, from a variable");
  }
  if (url.hash.search(MARK) >= 0) {
    return entry.report("has a placeholder after its #, which is never sent; write # as %23");
  }
  return {
    origin: {
      scheme: url.protocol === "https:" ? "https" : "http",
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port) || (url.protocol === "https:" ? 443 : 80),
    },
    pathTemplate: url.pathname.replace(MARK, "{part$1}"),
    path: [...url.pathname.matchAll(MARK)].map(([mark, index]) => [`part${index}`, restore(mark)]),
    query: [...url.searchParams].map(([name, value]) => [restore(name), restore(value)]),
  };
}

export function readHeaders(
  entry: Entry,
  names: string[],
): { auth: AuthHeader[]; headers: Map<string, string> } {
  const auth: AuthHeader[] = [];
  const headers = new Map<string, string>();
  for (const name of names) {
    const header = name.toLowerCase();
    if (names.find((one) => one.toLowerCase() === header) !== name) {
      entry.at(name).report("is the same header as an earlier one; keep one");
    }
    const { text } = entry.at(name).value;
    const value = readHeaderValue(text);
    if (typeof value !== "string" && placeholdersIn(value.prefix).length === 0) {
      auth.push({ header, ...value, prefix: fillText(value.prefix, {}) });
    } else if (namesVariable(fillText(text, () => " "))) {
      entry.at(name).report(HEADER_VARIABLE_FORM);
    } else headers.set(header, text);
  }
  return { auth, headers };
}

function bindUrl(url: Url, columns: Columns, row: Entry): Bindings {
  const path = url.path.map(([name, template]) => [name, fillColumns(template, columns)] as const);
  for (const [, text] of path.filter(([, part]) => /^\.{0,2}$/.test(part))) {
    row.report(`"${text}" cannot be part of the url's path, since it would change it`, "column");
  }
  const query = new Map<string, Json>();
  for (const pair of url.query) {
    const [name = "", text = ""] = pair.map((template) => fillColumns(template, columns));
    const earlier = query.get(name);
    query.set(name, earlier === undefined ? text : [earlier, text].flat());
  }
  return {
    ...(path.length > 0 && { path: literals(path) }),
    ...(query.size > 0 && { query: literals(query) }),
  };
}

export function bindHeaders(headers: Map<string, string>, columns: Columns, row: Entry): Bindings {
  const filled = [...headers].map(([name, text]) => [name, fillColumns(text, columns)] as const);
  for (const [name] of filled.filter(([, text]) => /[^\t -~]/.test(text))) {
    row.report(
      `the header ${name} cannot carry a line break or a character beyond ASCII`,
      "column",
    );
  }
  return filled.length > 0 ? { header: literals(filled) } : {};
}
