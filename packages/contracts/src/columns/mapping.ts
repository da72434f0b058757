import { columnKey } from "@plumbline/io";
import { DetailError, isCallsLeftOut, textOfBlocks } from "../details/index.js";
import { listed } from "../faults.js";
import { isJsonObject, type Json, pointerTokens } from "../model/index.js";
import { toPointer } from "./json-path.js";
import { type Columns, findColumn, partAt, readingsOfName } from "./template.js";
import { structureIn, typedValue, type Value, ValueError } from "./value.js";

/** An entry of `columns`: a name of ours, and the column or the path that gives it. */
export type Mapping = {
  name: string;
  path: string;
  /** The `columnKey`s of those two. */
  key: string;
  pathKey: string;
  /** The columns that the path may start with. The first is the path as one name. */
  sources: string[];
  /** The path from the row, with its column first. */
  tokens: string[];
  find(columns: Columns): Value | undefined;
};

const MAX_PATHS_SHOWN = 30;
const MAX_DEPTH_SHOWN = 5;

export function mappingOf(name: string, path: string): Mapping {
  const plain = plainMapping(name, path);
  const { key, tokens } = plain;
  const find = (columns: Columns): Value | undefined => {
    const value = plain.find(columns);
    const at = ([column = "", ...rest]: string[]): Json | undefined =>
      partAt(columns.get(columnKey(column)), rest)?.json;
    if (key === "toolcalls" && !value && isCallsLeftOut(tokens, at)) return typedValue([]);
    const text = key === "output" && value ? answerOf(value, tokens) : undefined;
    return text === undefined ? value : typedValue(text);
  };
  return { ...plain, find };
}

function answerOf({ json }: Value, tokens: string[]): string | undefined {
  try {
    return textOfBlocks(json, tokens);
  } catch (error) {
    throw error instanceof DetailError ? new ValueError(error.message) : error;
  }
}

function plainMapping(name: string, path: string): Mapping {
  const tokens = pointerTokens(toPointer(path) ?? "");
  const named = { name, path, tokens, key: columnKey(name), pathKey: columnKey(path) };
  // `$["a.b"]` and `/a/b` say where a column's name ends. `a.b` may be one name, or two.
  const [column, ...rest] = /^[$/[]/.test(path) ? tokens : [];
  if (column === undefined) {
    const sources = readingsOfName(path).map((reading) => reading.column);
    return { ...named, sources, find: (columns) => findColumn(columns, path) };
  }
  const find = (columns: Columns): Value | undefined =>
    columns.get(named.pathKey) ?? partAt(columns.get(columnKey(column)), rest);
  return { ...named, sources: [path, column], find };
}

/**
 * A row under our names. Each path reads the row as it was written, and a column of our name never
 * stands in for a path that the row lacks. A column that is taken whole is renamed, so that it is
 * stored once, but placeholders still find it.
 */
export function mapRow(
  { names, columns }: { names: string[]; columns: Columns },
  mappings: Mapping[],
): { names: string[]; columns: Columns } {
  const mapped = new Map(columns);
  for (const { key, find } of mappings) {
    const value = find(columns);
    if (value) mapped.set(key, value);
    else mapped.delete(key);
  }
  const kept = names.filter((name) => {
    const own = columnKey(name);
    return !mappings.some(({ key, pathKey }) => own === key || own === pathKey);
  });
  return { names: [...mappings.map(({ name }) => name), ...kept], columns: mapped };
}

/** The paths that some rows have, for a message. Those that start as `wanted` does come first. */
export function pathsIn(rows: { names: string[]; columns: Columns }[], wanted: string): string {
  const paths = rows.flatMap(({ names, columns }) =>
    names.flatMap((name) => leavesOf(dataIn(columns.get(columnKey(name))), name, 1)),
  );
  const shared = (path: string): number =>
    [...path].findIndex((one, at) => one !== wanted[at]) >>> 0;
  const all = [...new Set(paths)].sort((a, b) => shared(b) - shared(a));
  return listed(all.slice(0, MAX_PATHS_SHOWN)) + (all.length > MAX_PATHS_SHOWN ? ", …" : "");
}

function dataIn(cell: Value | undefined): Json | undefined {
  try {
    return cell && (structureIn(cell) ?? cell).json;
  } catch (error) {
    if (error instanceof ValueError) return cell?.json;
    throw error;
  }
}

function leavesOf(json: Json | undefined, path: string, depth: number): string[] {
  if (json === undefined || json === null) return [];
  if (typeof json !== "object" || depth === MAX_DEPTH_SHOWN) return [path];
  const leaves = Object.entries(json).flatMap(([key, part]) =>
    leavesOf(part, isJsonObject(json) ? `${path}${stepTo(key)}` : `${path}[*]`, depth + 1),
  );
  return leaves.length > 0 ? leaves : [path];
}

function stepTo(key: string): string {
  return /^[^.[\]*]+$/.test(key) ? `.${key}` : `["${key}"]`;
}
