import { InputError, scanTable } from "@plumbline/io";
import { cellText, meansNothing } from "./cells.js";
import { looksLikeDate } from "./dates.js";
import { headerKind } from "./headers.js";
import { fieldName, fieldOrigins, roleColumns } from "./names.js";
import type { Source } from "./rows.js";

const SAMPLE_ROWS = 500;
const TEXT_NAMES = [
  "narrative",
  "description",
  "descr",
  "comment",
  "review",
  "body",
  "message",
  "feedback",
  "content",
  "summary",
  "text",
];
/** Of several dates, the one on which a document was written is wanted. */
const WRITTEN_ON = /receiv|creat|submit|filed|open|post|report/;
const OTHER_DAY = /fail|incident|birth|purchas|clos|resol|updat|modif|due/;
const ID_NAME = /(?:id|no|nr|num|number|key|ref|reference)$|^#$/;

/** For each role that no column has, the flag that would give it a likely one. */
export type Suggestions = { text?: string; id?: string; date?: string };

type Sample = { column: string; name: string; texts: string[] };

/** Guesses from the headers and the first rows. Nothing is taken without the user's word. */
export async function suggestColumns(source: Source, hasText: boolean): Promise<Suggestions> {
  const { samples, rows } = await firstRows(source, hasText);
  const origins = fieldOrigins(
    samples.map(({ column }) => column),
    source,
  );
  const dates = samples.filter(isDate);
  const ids = samples.filter(
    ({ name, texts }) =>
      ID_NAME.test(name) && new Set(texts).size === rows && !texts.some((text) => /\s/.test(text)),
  );
  const prose = samples.filter((sample) => !dates.includes(sample) && textScore(sample) > 0);
  const suggest = (role: string, flag: string, best?: Sample): string | undefined =>
    best && !origins.has(role) ? withValue(flag, best.column) : undefined;
  return {
    text: suggest("text", "--text-column", prose.sort((a, b) => textScore(b) - textScore(a))[0]),
    id: suggest("doc_id", "--id-column", ids.find(({ name }) => name.endsWith("id")) ?? ids[0]),
    date: suggest(
      "timestamp",
      "--date-column",
      dates.sort((a, b) => dateScore(b) - dateScore(a))[0],
    ),
  };
}

function isDate({ column, name, texts }: Sample): boolean {
  const isNamed = headerKind(column) === "date" || /date|time/.test(name);
  const isDay = (text: string): boolean =>
    looksLikeDate(text) || (isNamed && /^\d{5,13}$|^\d\d?[-./]\w+[-./]\d\d\b/.test(text));
  return texts.filter(isDay).length > texts.length / 2;
}

function dateScore({ name }: Sample): number {
  return Number(WRITTEN_ON.test(name)) - Number(OTHER_DAY.test(name));
}

/** Long cells count, and more so under a header such as "Comments". */
function textScore({ name, texts }: Sample): number {
  const isNamed = TEXT_NAMES.some((word) => name.includes(word)) && !ID_NAME.test(name);
  const sentences = [...new Set(texts)].filter((text) => isNamed || /\s|[^\0-\u2e7f]/.test(text));
  return (sentences.join("").length + Number(isNamed)) * (isNamed ? 10 : 1);
}

/** A header goes into a command only if no shell would expand any of it. */
function withValue(flag: string, column: string): string {
  if (/^\w+$/.test(column)) return `${flag} ${column}`;
  return /["$`!\\\p{C}]/u.test(column) ? flag : `${flag} "${column}"`;
}

async function firstRows(
  source: Source,
  hasText: boolean,
): Promise<{ samples: Sample[]; rows: number }> {
  const { required, optional } = roleColumns(source);
  const columns = hasText
    ? { required, optional }
    : { required: [], optional: [...optional, ...TEXT_NAMES] };
  const samples = new Map<string, Sample>();
  let rows = 0;
  const enough = new InputError([]);
  await scanTable(
    source.file,
    { ...columns, sheet: source.sheet, signal: source.signal },
    ({ cells }) => {
      for (const [column, cell] of cells) {
        const sample = samples.get(column) ?? { column, name: fieldName(column), texts: [] };
        const text = cellText(cell);
        if (text !== "" && !meansNothing(text)) sample.texts.push(text);
        samples.set(column, sample);
      }
      if (++rows === SAMPLE_ROWS) throw enough;
    },
  ).catch((error: unknown) => {
    // The file's faults are reported by the pass that reads it.
    if (!(error instanceof InputError)) throw error;
  });
  return { samples: [...samples.values()], rows };
}
