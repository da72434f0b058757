import { type Field, type RawCorpus, type RawCorpusOptions, regroup } from "@plumbline/tib-data";

/** The period that a day, `YYYY-MM-DD`, lies in. */
const PERIODS = new Map<string, (day: string) => string>([
  ["month", (day) => day.slice(0, 7)],
  ["quarter", (day) => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`],
  ["year", (day) => day.slice(0, 4)],
]);

/** Asks for the periods although a column has their name. */
const OF_DATE = /^date:/i;

function periodNamed(name: string): ((day: string) => string) | undefined {
  return PERIODS.get(name.replace(OF_DATE, "").toLowerCase());
}

/** What to read so that `fieldOrPeriods` can give each of these names. */
export function columnsFor(
  names: readonly (string | undefined)[],
): Pick<RawCorpusOptions, "fields" | "optionalFields"> {
  const given = names.filter((name) => name !== undefined);
  return {
    fields: given.filter((name) => !periodNamed(name)),
    optionalFields: given.filter(periodNamed).flatMap((name) => [name, "timestamp"]),
  };
}

/** The column of that name or, where there is none, the periods of the documents' dates. */
export function fieldOrPeriods(corpus: RawCorpus, name: string): Field {
  const periodOf = periodNamed(name);
  if (!periodOf || (!OF_DATE.test(name) && corpus.has(name))) return corpus.field(name);
  const periods = regroup(corpus.field("timestamp"), (day) => periodOf(String(day)));
  return { ...periods, column: name.replace(OF_DATE, "") };
}
