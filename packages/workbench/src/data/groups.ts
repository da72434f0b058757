import { hash } from "node:crypto";
import { type Case, type Evaluation, type Json, speller } from "@plumbline/contracts";
import { countBy } from "@plumbline/helpers";
import { caseRates, type GroupResult, type Run } from "@plumbline/runs";

export type Grouping = {
  column: string;
  /** The lowest rate first. `key` names a group in an address, however long its value is. */
  groups: (GroupResult & { key: string })[];
  /** The IDs of a group's cases. */
  casesIn(key: string): Set<string>;
  /** How many of these cases each value has. */
  count(ids: readonly string[]): Map<string | null, number>;
};

/** The evaluation's own `groupBy` first, then each column that holds single values. */
export function columnsOf({ cases, groupBy, contract }: Evaluation): string[] {
  if (contract) return [];
  const names = new Set(groupBy === undefined ? [] : [groupBy]);
  for (const { columns } of cases)
    for (const [name, value] of Object.entries(columns))
      if (typeof value !== "object" && name.toLowerCase() !== "id") names.add(name);
  return [...names];
}

/** The rates that the run would have reported with this column as its `groupBy`. */
export function groupingOf(run: Run, column: string): Grouping {
  const { evaluation } = run;
  const cases =
    column === evaluation.groupBy ? evaluation.cases : regrouped(evaluation.cases, column);
  const rates = caseRates({ ...run, evaluation: { ...evaluation, cases, groupBy: column } });
  const keyOf = (value: string | null): string => hash("sha1", value ?? "").slice(0, 12);
  const groups = (rates?.groups ?? []).map((group) => ({ ...group, key: keyOf(group.value) }));
  return {
    column,
    groups,
    casesIn(key) {
      const { value } = groups.find((group) => group.key === key) ?? {};
      return new Set(cases.filter(({ group = null }) => group === value).map(({ id }) => id));
    },
    count(ids) {
      const wanted = new Set(ids);
      return countBy(
        cases.filter(({ id }) => wanted.has(id)),
        ({ group }) => group ?? null,
      );
    },
  };
}

/** As under `groupBy`, values that differ only in letter case or spacing are one. */
function regrouped(cases: readonly Case[], column: string): Case[] {
  const spell = speller();
  return cases.map((one) => {
    const text = textOf(Object.hasOwn(one.columns, column) ? one.columns[column] : null);
    return { ...one, group: spell(text) };
  });
}

function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}
