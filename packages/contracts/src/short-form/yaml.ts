import {
  errorMessage,
  InputError,
  MAX_NESTING,
  nestsTooDeeply,
  type Problem,
  readText,
} from "@plumbline/io";
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
} from "yaml";
import type { Folder } from "../folder.js";
import { Entry, type Path } from "./entry.js";

/** Parsing YAML takes a hundred times its size in memory. More cases belong in CSV or JSONL. */
const MAX_BYTES = 4 * 2 ** 20;
const MAX_ALIASES = 100_000;
/** What YAML reads as a number though it is a code or a phone number. */
const ONLY_LOOKS_NUMERIC = /^(?:-?0[\dxo]|\+\d)/;

const TOO_DEEP = `nests deeper than the limit of ${MAX_NESTING} levels`;

type Fault = { offset: number; message: string };

/** Reads a YAML file whose findings go to `folder`. Throws where its syntax is at fault. */
export async function readYaml(folder: Folder, file: string): Promise<Entry> {
  const text = await readText(folder.resolve(file), { name: file, maxBytes: MAX_BYTES });
  return parseYaml(text, file, folder.problems);
}

/** Throws where the syntax is at fault. Later findings go to `findings`. */
export function parseYaml(text: string, file: string, findings: Problem[]): Entry {
  const lineCounter = new LineCounter();
  // With keys as text, `1.10` stays a key of its own, and `1` and `"1"` are the same one.
  const options = { lineCounter, merge: true, prettyErrors: false, stringKeys: true };
  const document = parseDocument(text, options);
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;

  const errors = [...document.errors, ...document.warnings].map(syntaxFault);
  const { faults, respelled } =
    errors.length > 0 ? { faults: errors, respelled: [] } : inspect(document);
  // One slip often trips the parser several times on its line.
  const byLine = new Map(
    faults.toReversed().map(({ offset, message }) => [lineAt(offset), message]),
  );
  const problems = [...byLine].map(
    ([line, message]): Problem => ({ file, line, rule: "yaml", message }),
  );
  if (problems.length > 0) throw new InputError(problems.toReversed());

  const raw = toData(document, file);
  for (const scalar of respelled) scalar.value = scalar.source;
  const spelled = respelled.length > 0 ? toData(document, file) : raw;
  const lineOf = (path: Path): number => lineAt(offsetOf(document.contents, path) ?? 0);
  return new Entry({ file, lineOf, problems: findings }, raw, spelled);
}

function syntaxFault({ code, pos, message }: YAMLError): Fault {
  const advice: Partial<Record<YAMLError["code"], string>> = {
    BLOCK_AS_IMPLICIT_KEY: 'put text that holds ": " in quotes, and check the indentation',
    BAD_DQ_ESCAPE: "put a pattern, a Windows path or \\{{ in single quotes",
    TAG_RESOLVE_FAILED: "put text that starts with ! in quotes",
    UNEXPECTED_TOKEN: "put the whole value in quotes",
  };
  if (code === "RESOURCE_EXHAUSTION") return { offset: pos[0], message: TOO_DEEP };
  if (code === "NON_STRING_KEY") {
    return { offset: pos[0], message: 'put a value that starts with {{ in quotes: "{{name}}"' };
  }
  if (code === "MULTIPLE_DOCS") return { offset: pos[0], message: "starts a second document" };
  return { offset: pos[0], message: [message, advice[code]].filter(Boolean).join("; ") };
}

/** Finds what is valid YAML, yet not what its author meant. */
function inspect(document: Document): { faults: Fault[]; respelled: Scalar[] } {
  const faults: Fault[] = [];
  const respelled: Scalar[] = [];
  const anchors = new Set<string | undefined>();
  visit(document, {
    Collection: (_, { anchor }) => void anchors.add(anchor),
    Alias(_, { source, range }): void {
      if (anchors.has(source)) return;
      const message = `*${source} names no anchor above it; put text that starts with * in quotes`;
      faults.push({ offset: range?.[0] ?? 0, message });
    },
    Scalar(_, scalar): void {
      anchors.add(scalar.anchor);
      const { value, source = "", comment, type, range } = scalar;
      if (type === "PLAIN" && typeof value === "string" && /^\d/.test(comment ?? "")) {
        const message = `YAML drops "#${comment}" as a comment; put the text in quotes, or a space after the #`;
        faults.push({ offset: range?.[0] ?? 0, message });
      }
      if (isCode(value, source)) scalar.value = source;
      else if (isRespelled(value, source)) respelled.push(scalar);
    },
  });
  return { faults, respelled };
}

function isCode(value: unknown, source: string): boolean {
  return typeof value === "number" && (ONLY_LOOKS_NUMERIC.test(source) || !Number.isFinite(value));
}

function isRespelled(value: unknown, source: string): boolean {
  if (value === null) return source === "NULL" || source === "Null";
  return (typeof value === "number" || typeof value === "boolean") && String(value) !== source;
}

function toData(document: Document, file: string): unknown {
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (cause) {
    throw new InputError({ file, rule: "yaml", message: errorMessage(cause) }, { cause });
  }
  if (!nestsTooDeeply(data)) return data;
  throw new InputError({ file, rule: "yaml", message: TOO_DEEP });
}

/** Where the deepest part of `path` that is written down starts. */
function offsetOf(node: unknown, [key, ...rest]: Path): number | undefined {
  if (isSeq(node) && typeof key === "number") {
    const item = node.items[key];
    return offsetOf(item, rest) ?? (isNode(item) ? item.range?.[0] : undefined);
  }
  if (!isMap(node)) return undefined;
  const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  return offsetOf(pair?.value, rest) ?? (isNode(pair?.key) ? pair.key.range?.[0] : undefined);
}
