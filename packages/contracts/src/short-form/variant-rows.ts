import { columnKey } from "@plumbline/io";
import { type Mapping, mapRow } from "../columns/mapping.js";
import type { Columns } from "../columns/template.js";
import { FINISH_COLUMNS, withRecording } from "./recorded.js";

type Row = Parameters<typeof withRecording>[0];

/** These tell of one answer. Lent to another, its tool calls or its speed would pass for it. */
const OF_ONE_ANSWER = ["toolcalls", "messages", "usage", "durationms", ...FINISH_COLUMNS];

/** A row in which a recorded variant's own columns stand for the answer. Context is shared. */
export function withOwnAnswer<Case extends Row>(row: Case, sources: Mapping[]): Case {
  const mapped = mapRow(row, sources);
  if (isOrdinary(sources)) return { ...row, ...mapped };
  const foreign = OF_ONE_ANSWER.filter((key) => !sources.some((one) => one.key === key));
  const columns: Columns = new Map([...mapped.columns].filter(([key]) => !foreign.includes(key)));
  const names = mapped.names.filter((name) => !foreign.includes(columnKey(name)));
  // A chat that is not its own may still be all that says what was asked.
  const asked = columns.has("input") ? undefined : withRecording(row, {}).columns.get("input");
  if (!asked) return { ...row, names, columns };
  return { ...row, names: [...names, "input"], columns: new Map(columns).set("input", asked) };
}

/** Whether a recorded variant's answer is the case's `output`, with all that the row says of it. */
export function isOrdinary(sources: Mapping[]): boolean {
  return sources.every(({ key, pathKey }) => key !== "output" || pathKey === "output");
}

/** The `columnKey`s that hold some variant's answer, and so are no part of the case. */
export function answerColumns(variants: { isRecorded: boolean; sources?: Mapping[] }[]): string[] {
  const recorded = variants.length > 1 ? variants.filter(({ isRecorded }) => isRecorded) : [];
  return recorded.flatMap(({ sources = [] }) => [
    ...(isOrdinary(sources) ? ["output"] : []),
    ...sources.map(({ pathKey }) => pathKey),
  ]);
}
