import { resolve } from "node:path";
import { parseEnv } from "node:util";
import {
  canBeSecret,
  createRedactor,
  credentialsIn,
  isCredential,
  isEnvFile,
  REDACTED,
  readHead,
  secretsIn,
} from "@plumbline/io";
import { isCodeFile } from "./file-kinds.js";

const VALUE = String.raw`(?:"(?<double>[^"]*)"|'(?<single>[^']*)'|(?<bare>[^\s"';&|]+))`;
const SCHEME = "(?:(?:Bearer|Basic|Token|Api-?Key) +)?";
/** `NAME=value`, `--name=value`, `--name value`, `Name: value` and `Bearer value`, wherever in a word. */
const NAMED_VALUES = [
  String.raw`(?<![\w-])(?=(?<name>[\w-]+)=${SCHEME}${VALUE})`,
  String.raw`(?<![\w-])(?=(?<name>--?[a-z][\w-]*)\s+${SCHEME}${VALUE})`,
  String.raw`(?<![\w-])(?=(?<name>[\w-]+)["']?:\s*${SCHEME}${VALUE})`,
  String.raw`\b(?<name>Bearer) +${VALUE}`,
].map((source) => new RegExp(source, "dgi"));
/** In a URL, or after curl's `-u`. */
const PASSWORD =
  /(?::\/\/|(?<!\S)(?:-u|--user)[\s=]["']?(?!\d+:\d+\b))[^\s/:@]*:(?<bare>[^\s/"']+(?=@)|(?<!\/\/\S*)[^\s"']+)/dg;
const URL_IN_TEXT = /(?<![a-z])[a-z]+:\/\/[^\s"']+/gi;
/** Under one of these names even a short value is a key. */
const PLAINLY_SECRET = /(?:api.?key|secret|password|passwd|(?<!max\w*.)token)$/i;
/** These name a column, a tokenizer's mark or a step, unless the value looks generated. */
const OTHER_SENSE =
  /(?:^|[-_])(?:(?:text|label|id|field|column|group|date|time|content|input|output|answer|prompt|target|json|meta(?:data)?)[-_]keys?|(?:stop|eos|bos|pad|sep|unk|mask|end|start|special)[-_]tokens?|(?:first|second)[-_]pass)$/i;
const GENERATED = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const FLAG = /^--?[a-z][\w-]*$/i;

type Found = { start: number; end: number };

/**
 * The command with `[redacted]` for each key, so that it can be stored, shown, and compared with
 * one whose key was rotated. `known` are further secrets, whatever they look like.
 *
 * @example
 * withoutKeys(["agent", "--api-key", "s3cret"]); // ["agent", "--api-key", "[redacted]"]
 */
export function withoutKeys(command: readonly string[], known: readonly string[] = []): string[] {
  // A password that is a plain word may also be part of a path.
  const redactor = createRedactor([...keysInCommand(command), ...known].filter(isDistinctive));
  return command.map((word, at) => {
    let shown = "";
    let read = 0;
    for (const { start, end } of keysInWord(word, command[at - 1])) {
      if (start >= read) shown += word.slice(read, start) + REDACTED;
      read = Math.max(read, end);
    }
    return redactor.text(shown + word.slice(read));
  });
}

/** The keys that an agent may come to print: those of its command, its variables and its `.env`. */
export function agentKeys(
  command: readonly string[],
  env: NodeJS.ProcessEnv,
  cwd: string,
): string[] {
  const files = [".env", ...command.flatMap((word) => word.split(/[\s=]/)).filter(isEnvFile)];
  const variables = [env, ...files.map((file) => parseEnv(readHead(resolve(cwd, file))))];
  const held = variables
    .flatMap(Object.entries)
    .flatMap(([name, value]) => credentialsIn(name, value ?? ""));
  return [...keysInCommand(command), ...held];
}

/** Those of a command's keys that are long enough to be looked for in other text. */
export function keysInCommand(command: readonly string[]): string[] {
  return command
    .flatMap((word, at) =>
      keysInWord(word, command[at - 1]).map(({ start, end }) => word.slice(start, end)),
    )
    .filter(canBeSecret);
}

/** Whether a text could hold the value only by copying it. */
export function isDistinctive(value: string): boolean {
  return canBeSecret(value) && (value.length >= 16 || (/\d/.test(value) && /[a-z]/i.test(value)));
}

/** In the order of their places. A flag in the word before says what this one is. */
function keysInWord(word: string, before = ""): Found[] {
  const lead = FLAG.test(before) ? `${before} ` : "";
  const text = lead + word;
  const named = NAMED_VALUES.flatMap((pattern) => [...text.matchAll(pattern)]).map((match) => ({
    name: match.groups?.name ?? "",
    ...placeOfValue(match),
  }));
  const valueAt = ({ start, end }: Found): string => text.slice(start, end);
  const unnamed = [...text.matchAll(/(?<![^\s"'=])[\w-]{16,}(?![^\s"';&|])/g)]
    .map(({ index, 0: value }) => ({ name: "", start: index, end: index + value.length }))
    .filter(({ start }) => !named.some((one) => one.start === start));
  const inUrls = [...text.matchAll(URL_IN_TEXT)].flatMap(({ index, 0: url }) =>
    credentialsIn("", url)
      .filter((key) => url.includes(key))
      .map((key) => ({
        start: index + url.indexOf(key),
        end: index + url.indexOf(key) + key.length,
      })),
  );
  // A value that is the rest of its word has lost the quotes that kept spaces and `;` in it.
  const [, name = "", rest = ""] = /^([\w-]+)[= ](.+)$/s.exec(text) ?? [];
  const isOneValue = FLAG.test(name) || !/\s/.test(text) || /^env$|^\w+=/.test(before);
  const isWhole = isOneValue && isKey(name, rest);
  return [
    ...[...named, ...unnamed].filter((one) => isKey(one.name, valueAt(one))),
    ...[...text.matchAll(PASSWORD)].map(placeOfValue).filter((one) => !isReference(valueAt(one))),
    ...inUrls,
    ...(isWhole ? [{ start: name.length + 1, end: text.length }] : []),
  ]
    .map(({ start, end }) => ({ start: start - lead.length, end: end - lead.length }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
}

function placeOfValue({ indices }: RegExpMatchArray): Found {
  const { double, single, bare } = indices?.groups ?? {};
  const [start, end] = double ?? single ?? bare ?? [0, 0];
  return { start, end };
}

function isKey(name: string, value: string): boolean {
  if (value === "" || isReference(value) || value.includes("://")) return false;
  if (OTHER_SENSE.test(name)) return isKey("", value);
  if (PLAINLY_SECRET.test(name) && value.length < 8) return true;
  // `hf_pipeline` and `sk_baseline` only begin as keys do, and JSON has keys of its own.
  const isMixed = /[\dA-Z]/.test(value) && /^[\w+/=.-]+$/.test(value);
  if (isCredential(name, value) && (isMixed || isCredential(name, "a-value-1"))) return true;
  return GENERATED.test(value) && /^[\w+=-]{20,}$/.test(value) && secretsIn(name, value).length > 0;
}

/** A variable for a shell to expand, the next flag, a script, or a key that is hidden already. */
function isReference(value: string): boolean {
  return /^(?:\$[{(A-Z_]|--[a-z])/.test(value) || isCodeFile(value) || value.startsWith(REDACTED);
}
