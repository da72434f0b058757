import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, parseDocument, stringify, type YAMLMap } from "yaml";

const OPTIONS = { merge: true, stringKeys: true };

/**
 * Sets one key of the map at `path` to a text, and leaves every other character as it is. Gives
 * nothing where that cannot be done without changing more, as in a map that an alias shares.
 */
export function withKey(
  yaml: string,
  path: readonly string[],
  key: string,
  value: string,
): string | undefined {
  const map = parseDocument(yaml, OPTIONS).getIn(path, true);
  if (!isMap(map)) return undefined;
  const [start, end, text] = editOf(yaml, map, key, value);
  const lineEnd = yaml.includes("\r\n") ? "\r\n" : "\n";
  const edited = yaml.slice(0, start) + text.replaceAll("\n", lineEnd) + yaml.slice(end);

  const wanted = dataOf(yaml);
  Object.assign(
    path.reduce((data, name) => Object(data)[name], wanted),
    { [key]: value },
  );
  return isDeepStrictEqual(dataOf(edited), wanted) ? edited : undefined;
}

/** As plain JSON, in which an alias is a copy. Empty where the syntax is at fault. */
export function dataOf(yaml: string): object {
  const document = parseDocument(yaml, OPTIONS);
  if (document.errors.length > 0) return {};
  return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
}

type Edit = [start: number, end: number, text: string];

function editOf(yaml: string, map: YAMLMap, key: string, value: string): Edit {
  const quoted = JSON.stringify(value);
  const [start = 0, end = 0] = map.range ?? [];
  const old = map.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.value;
  const indent = " ".repeat(start - yaml.lastIndexOf("\n", start) - 1);
  if (isNode(old) && old.range) {
    const [from, to] = old.range;
    const header = /^[|>][-+\d]*(.*)/.exec(yaml.slice(from, to));
    // After a block's last line, a comment would become part of the text.
    if (!header) return [from, to, quoted];
    const lines = value.split("\n").map((line) => line && `${indent}  ${line}`);
    return [from, to, `|-${header[1]}\n${lines.join("\n")}\n`];
  }
  if (map.flow) return [start + 1, start + 1, ` "${key}": ${quoted},`];

  const lineEnd = yaml.indexOf("\n", end - 1);
  const lines = stringify({ [key]: value }, { blockQuote: "literal" }).replace(/^(?=.)/gm, indent);
  return lineEnd < 0 ? [yaml.length, yaml.length, `\n${lines}`] : [lineEnd + 1, lineEnd + 1, lines];
}
