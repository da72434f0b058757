import { isDeepStrictEqual } from "node:util";
import { columnKey } from "@plumbline/io";
import { type Mapping, mappingOf } from "../columns/mapping.js";
import { typedValue } from "../columns/value.js";
import { type Case, DETAILS, isJsonObject } from "../model/index.js";
import type { Entry } from "./entry.js";
import { suggest } from "./nearest.js";
import { MOST_VARIANTS, Name, RecordedVariant } from "./schema.js";
import { overlay } from "./targets/overlay.js";

const RECORDED_PARTS = [...DETAILS, "finish"];

/** A column of the cases that gives one part of a recorded variant's answer. */
export type Source = Mapping & { entry: Entry };

/** A variant as written. An evaluation without any has one, with no ID. */
export type WrittenVariant = {
  id?: string;
  /** With all that it takes from `target`. */
  target: Entry;
  /** Set for recorded answers in columns of their own. */
  sources?: Source[];
};

export function readVariants(top: Entry): WrittenVariant[] {
  const [entry, target] = [top.at("variants"), top.at("target")];
  if (entry.raw === undefined || entry.raw === null) {
    if (top.at("preferences").items().length > 0)
      top.at("preferences").report("compare the answers of variants; add at least two variants");
    return [{ target }];
  }
  const ids = isJsonObject(entry.raw) ? Object.keys(entry.raw) : [];
  if (ids.length < 2 || ids.length > MOST_VARIANTS) {
    entry.report(
      `must give 2 to ${MOST_VARIANTS} variants, each under its name: { current: {}, terse: { prompt: terse.md } }`,
    );
    return [{ target }];
  }
  const variants = ids.map((id) => ({ id, ...readVariant(entry.at(id), id, target) }));
  reportSameAnswers(variants, entry);
  return variants;
}

function readVariant(entry: Entry, id: string, target: Entry): WrittenVariant {
  const badName = Name.safeParse(id).error?.issues[0];
  if (badName) entry.report(`this name ${badName.message}`);
  // An object lists such keys first, in whatever order they were written.
  if (/^\d+$/.test(id))
    entry.report(`a number cannot keep its place among the variants; write v${id}`);
  const { raw } = entry;
  if (raw === "recorded") return { target: entry };
  if (raw !== null && !isJsonObject(raw) && typeof raw !== "function")
    entry.report(
      "must hold the keys of target that differ, such as { model: large }, or { column: answer_b }",
    );
  if (!isJsonObject(raw) || !("column" in raw || "columns" in raw))
    return { target: overlay(target, entry) };

  const { column, columns = {} } = entry.parse(RecordedVariant) ?? {};
  const sourceOf = (name: string, at: Entry): Source => ({
    ...mappingOf(name, at.value.text),
    entry: at,
  });
  const details = Object.keys(columns).flatMap((name) => {
    const at = entry.at("columns").at(name);
    if (RECORDED_PARTS.map(columnKey).includes(columnKey(name))) return sourceOf(name, at);
    return at.report(`is no part of an answer; ${suggest(name, RECORDED_PARTS, "parts")}`) ?? [];
  });
  return {
    target: entry.holding("column", typedValue("recorded")),
    sources: column === undefined ? details : [sourceOf("output", entry.at("column")), ...details],
  };
}

/** A live target may be held against itself, to see its noise. A column cannot differ from itself. */
function reportSameAnswers(variants: (WrittenVariant & { id: string })[], entry: Entry): void {
  const readers = new Map<string, string>();
  for (const { id, target, sources = [] } of variants) {
    if (target.raw !== "recorded") continue;
    const column = sources.find(({ key }) => key === "output")?.pathKey ?? "output";
    const twin = readers.get(column);
    if (twin)
      entry.at(id).report(`has the same answers as ${twin}; give it { column: … } of its own`);
    else readers.set(column, id);
  }
}

/**
 * A further variant's case, holding once what it shares with the first's. A judge and a person are
 * shown the same input whichever variant answered, so that it cannot tell them which that was.
 */
export function besideFirst(own: Case, first: Case): Case {
  const shared = <Key extends keyof Case>(key: Key): Case[Key] =>
    (isDeepStrictEqual(own[key], first[key]) ? first : own)[key];
  return {
    ...own,
    columns: shared("columns"),
    steps: shared("steps"),
    expectations: shared("expectations"),
    input: first.input,
  };
}
