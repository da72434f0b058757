import { type Columns, columnOf, fillValue } from "../../columns/template.js";
import { objectValue, structureIn, type Value } from "../../columns/value.js";
import { isJsonObject, type Program, type RemoteMcpTarget } from "../../model/index.js";
import { joinUses, namesIn, readUses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import type { Project } from "../project.js";
import { bindHeaders, readHeaders, readUrl } from "./http.js";
import { programOf, wordsOf } from "./programs.js";
import type { LiveTarget } from "./schema.js";
import {
  bindObject,
  DEFAULT_TIMEOUT_MS,
  INTERFACE_ID,
  MAX_BYTES,
  namedOrInput,
  type Subject,
} from "./subject.js";

const MCP_FORM =
  "must hold either command, which starts a server, or url, which reaches a running one";

export function mcpSubject(
  entry: Entry,
  mcp: NonNullable<LiveTarget["mcp"]>,
  settings: LiveTarget,
  project: Project,
): Subject | undefined {
  const isRemote = mcp.url !== undefined;
  if (isRemote === (mcp.command !== undefined)) return entry.report(MCP_FORM);
  if (mcp.headers && !isRemote) entry.at("headers").report("only applies beside url");
  const { auth, headers } = readHeaders(entry.at("headers"), Object.keys(mcp.headers ?? {}));
  const server = isRemote
    ? readEndpoint(entry.at("url"), auth)
    : readProgram(entry.at("command"), settings, project);
  const written = entry.at("arguments");
  const inArguments = readUses(written);
  const uses = joinUses([inArguments, readUses(entry.at("headers"), [...headers.values()])]);
  if (server === undefined || inArguments === undefined || uses === undefined) return undefined;
  const template = mcp.arguments && written.value;
  const isConstant = template !== undefined && uses.placeholders.length === 0;
  if (isConstant) written.report('sends every case the same; write "{{input}}" in it', "column");
  return {
    kind: "mcp",
    ...(isRemote && { isRemote }),
    target: {
      kind: "mcp",
      interfaceId: INTERFACE_ID,
      ...server,
      tools: [mcp.tool],
      timeoutMs: settings.timeout ?? DEFAULT_TIMEOUT_MS,
      maxOutputBytes: MAX_BYTES,
    },
    address: { kind: "mcp", toolName: mcp.tool },
    needs: template ? namedOrInput(uses) : [...new Set(["input", ...namesIn(uses)])],
    uses,
    inputGoes: { entry: written, advice: 'write "{{input}}" in it' },
    bind(columns, row) {
      const sent = bindObject("arguments", argumentsOf(template, columns));
      return { ...sent, bindings: { ...sent.bindings, ...bindHeaders(headers, columns, row) } };
    },
  };
}

function readProgram(
  entry: Entry,
  settings: LiveTarget,
  project: Project,
): { program: Program } | undefined {
  const words = wordsOf(entry, project);
  return words && { program: programOf(words, settings) };
}

function readEndpoint(
  entry: Entry,
  auth: RemoteMcpTarget["auth"],
): Pick<RemoteMcpTarget, "origin" | "path" | "auth"> | undefined {
  const origin = readUrl(entry)?.origin;
  if (origin === undefined) return undefined;
  const { pathname, search } = new URL(entry.value.text);
  return { origin, path: pathname + search, auth };
}

function argumentsOf(template: Value | undefined, columns: Columns): Value {
  if (template) return fillValue(template, columns);
  const input = columnOf(columns, "input");
  const structure = structureIn(input);
  return structure && isJsonObject(structure.json) ? structure : objectValue([["input", input]]);
}
