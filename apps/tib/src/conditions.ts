import type { CheckOptions } from "@plumbline/tib-judge";
import { UsageError } from "./handler.js";

/** A `--condition` or an `--exclude`. They share a list, since their order says which go together. */
export type ConditionWord = { flag: "condition" | "exclude"; text: string };

/** Gives each `--exclude` to the `--condition` before it, or to the only one. */
export function pairConditions(words: readonly ConditionWord[] = []): CheckOptions["conditions"] {
  const inclusions = words.filter(({ flag }) => flag === "condition");
  if (inclusions.length === 0) {
    throw new UsageError('give a --condition, such as "The author reports a late fee."');
  }
  const ordered = inclusions.length === 1 ? new Set([...inclusions, ...words]) : words;
  const conditions: CheckOptions["conditions"][number][] = [];
  for (const { flag, text } of ordered) {
    const last = conditions.at(-1);
    if (flag === "condition") conditions.push({ inclusion: text });
    else if (last && last.exclusion === undefined) last.exclusion = text;
    else throw new UsageError("give at most one --exclude for each --condition, right after it");
  }
  return conditions;
}
