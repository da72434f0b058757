import { count, sum } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import {
  type ColumnOptions,
  EMPTY,
  type Field,
  listValues,
  openRawCorpus,
  type RawCorpus,
  regroup,
  type Value,
} from "@plumbline/tib-data";
import { columnsFor, fieldOrPeriods } from "./periods.js";

/** Which documents of a raw export are compared, and in which groups. */
export type GroupingOptions = ColumnOptions & {
  corpus: string;
  where?: readonly string[];
  /** A column, or `month`, `quarter` or `year`; then the values to compare. Default: every value. */
  by?: readonly string[];
  /** A date, in place of `by`: the documents before it, and those from it on. */
  before?: string;
  /** A column or period within whose values the groups are also compared. */
  within?: string;
  signal?: AbortSignal;
};

export type Group = { value: Value; positions: number[] };

export type Population = {
  corpus: RawCorpus;
  /** What the groups are values of, as the user calls it. Null without groups. */
  by: string | null;
  groups: Group[];
  /** The group that each of the others is compared with. */
  reference: number;
  /** Documents that pass the filters, but have no value or date to be grouped by. */
  ungrouped: number;
  strata?: Field;
};

/** Each group costs a sample, and widens every other's interval. */
const MAX_GROUPS = 60;

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** Reads a raw export without its texts, and divides it into groups. */
export async function openGroups(options: GroupingOptions): Promise<Population> {
  const { by: [name, ...named] = [], before, within } = options;
  if (name !== undefined && before !== undefined) {
    const message = "makes the groups, so it cannot go with --by; use --where or --within";
    throw new InputError({ file: "--before", message });
  }
  const names = [name, within, before === undefined ? undefined : "timestamp"];
  const corpus = await openRawCorpus(options.corpus, { ...options, ...columnsFor(names) });
  const field =
    before === undefined ? name && fieldOrPeriods(corpus, name) : splitAt(corpus, before);
  const population = field ? divide(corpus, field, named) : undivided(corpus);
  if (within === undefined) return population;

  const strata = fieldOrPeriods(corpus, within);
  if (population.groups.length < 2 || strata.column === population.by) {
    const message = "needs groups to compare, made by --before or by --by with another column";
    throw new InputError({ file: "--within", message });
  }
  return { ...population, strata };
}

/** Numbers by size and names by the alphabet, so that the order of the rows plays no part. */
export function compareValues(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return NATURAL_ORDER.compare(String(a), String(b)) || Number(a > b) - Number(a < b);
}

function undivided(corpus: RawCorpus): Population {
  const groups = [
    { value: "All documents", positions: Array.from({ length: corpus.size }, (_, at) => at) },
  ];
  return { corpus, by: null, groups, reference: 0, ungrouped: 0 };
}

function splitAt(corpus: RawCorpus, typed: string): Field {
  const day = corpus.readDay(typed, "--before");
  const dates = corpus.field("timestamp");
  const field = regroup(dates, (value) => `${value < day ? "before" : "from"} ${day}`);
  if (field.values.length !== 1) return field;
  const days = dates.values.toSorted();
  const message = `leaves one side empty; the dates run from ${days[0]} to ${days.at(-1)}`;
  throw new InputError({ file: "--before", message });
}

function divide(corpus: RawCorpus, field: Field, named: readonly string[]): Population {
  const chosen = named.length > 0 ? findValues(corpus, field, named) : everyValue(corpus, field);
  const groups = chosen.map((code): Group => ({ value: field.values[code] ?? "", positions: [] }));
  const groupOf = new Map(chosen.map((code, at) => [code, groups[at]]));
  const rest: Group | undefined =
    named.length === 1 && field.values.length > 1
      ? { value: `not ${groups[0]?.value}`, positions: [] }
      : undefined;
  field.codes.forEach((code, position) => {
    if (code !== EMPTY) (groupOf.get(code) ?? rest)?.positions.push(position);
  });
  return {
    corpus,
    by: field.column,
    groups: rest ? [rest, ...groups] : groups,
    reference: named.length > 0 || groups.length <= 2 ? 0 : defaultReference(groups, field),
    ungrouped: corpus.size - sum(field.counts),
  };
}

function findValues(corpus: RawCorpus, field: Field, named: readonly string[]): number[] {
  if (named.length > MAX_GROUPS) {
    const message = `names ${named.length} groups, and the limit is ${MAX_GROUPS}`;
    throw new InputError({ file: "--by", message });
  }
  const codes = named.map((typed) => corpus.findValue(field, typed));
  const twice = codes.find((code, at) => codes.indexOf(code) < at);
  if (twice === undefined) return codes;
  throw new InputError({ file: "--by", message: `names the group ${field.values[twice]} twice` });
}

function everyValue({ file }: RawCorpus, field: Field): number[] {
  const { column, type, values } = field;
  const refuse = (message: string): InputError => new InputError({ file, place: column, message });
  if (values.length === 0) throw refuse("is empty in every row, so it makes no groups");
  const codes = [...values.keys()];
  if (values.length <= MAX_GROUPS) {
    return codes.sort((a, b) => compareValues(values[a] ?? "", values[b] ?? ""));
  }
  const advice =
    type === "date"
      ? "use --by month, quarter or year, or --before"
      : `name the ones to compare after it. It holds ${listValues(field)}`;
  throw refuse(`makes ${values.length} groups, and the limit is ${MAX_GROUPS}; ${advice}`);
}

/** The largest group, or the first period that is not a stub: an export often starts within one. */
function defaultReference(groups: readonly Group[], { type }: Field): number {
  const sizes = groups.map(({ positions }) => positions.length);
  if (type !== "date") return sizes.indexOf(Math.max(...sizes));
  return sizes.findIndex((size) => 2 * count(sizes, (other) => other > 2 * size) < sizes.length);
}
