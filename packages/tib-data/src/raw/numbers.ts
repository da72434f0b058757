import {
  type Cell,
  type Faults,
  faultsOf,
  MAX_VALUE_LENGTH,
  settles,
  tidy,
  unsettled,
} from "./cells.js";

export type DecimalMark = "point" | "comma";

/** How a column writes its numbers. */
export type Notation = { mark: DecimalMark; unit?: string };

// A leading zero marks a code, such as a postcode. So does a bare exponent, as in 12E4: programs
// write 1.2E5 or 1e+05.
const FORMS = {
  point:
    /^[+-]?(?:(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d+)?|\.\d+)(?:e[+-]\d+|(?<=\.\d+)e\d+)?$/i,
  comma:
    /^[+-]?(?:(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?|,\d+)(?:e[+-]\d+|(?<=,\d+)e\d+)?$/i,
};
const UNIT = /(?<=^[-+−]?)\p{Sc}\s?|\s?[\p{Sc}%]$/u;
const ACCOUNTANTS_MINUS = /^\((.+)\)$|^(.+)-$/;
const MARKS = ["point", "comma"] as const;
/** One in ten numbers of three decimals ends in a zero, which programs leave out. */
const SURE_SHARE = 0.05;

export function parseNumber(written: string, mark: DecimalMark): number | undefined {
  if (written.length > MAX_VALUE_LENGTH) return undefined;
  const text = tidy(written).replace("−", "-").replaceAll("’", "'");
  if (!FORMS[mark].test(text)) return undefined;
  const digits = text.replace(mark === "point" ? /[, ']/g : /[. ']/g, "").replace(",", ".");
  // A longer run of digits is an id, which a double would round.
  return Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER ? Number(digits) + 0 : undefined;
}

export function isNumber({ text }: Cell): boolean {
  return MARKS.some((mark) => parseNumber(text, mark) !== undefined);
}

export function withoutUnit(text: string, unit: string | undefined): string {
  return text.replace(UNIT, (found) => (found.trim() === unit ? "" : found));
}

/** Takes off the column's one unit, and moves an accountant's minus, as in (5.00), to the front. */
export function bareAmounts(
  cells: readonly Cell[],
  isQuantity: boolean,
): { amounts: readonly Cell[]; unit?: string } {
  // Elsewhere "2-" is a grade, and "(1)" an item of a list.
  const isMoney = isQuantity || cells.some(({ text }) => /\p{Sc}|[.,]\d\d/u.test(text));
  const signed = isMoney
    ? respelled(cells, (text) => text.replace(ACCOUNTANTS_MINUS, "-$1$2"))
    : cells;
  const [unit, other] = new Set(signed.flatMap(({ text }) => UNIT.exec(text)?.[0].trim() ?? []));
  // Beside 50%, a bare 0.5 may be either a half or half a percent.
  const isMixed = unit === "%" && signed.some(({ text }) => /[1-9]/.test(text) && !UNIT.test(text));
  if (unit === undefined || other !== undefined || isMixed) return { amounts: signed };
  return { amounts: respelled(signed, (text) => withoutUnit(text, unit)), unit };
}

function respelled(cells: readonly Cell[], respell: (text: string) => string): Cell[] {
  return cells.map((cell) => {
    const text = respell(cell.text);
    return text === cell.text ? cell : { ...cell, text };
  });
}

/** Reads a column of numbers, whose decimal mark is the one that enough of its cells demand. */
export function readNumbers(
  cells: readonly Cell[],
  given?: DecimalMark,
): { values: number[]; mark: DecimalMark } | Faults {
  const marks = given ? [given] : MARKS;
  const readings = marks.map((mark) => cells.map(({ text }) => parseNumber(text, mark)));
  const values = readings.find((one): one is number[] => !one.includes(undefined));
  const mark = values && marks[readings.indexOf(values)];
  if (values === undefined || mark === undefined) {
    const examples = readings.flatMap((one) => cells[one.indexOf(undefined)] ?? []);
    return faultsOf(
      examples,
      () => "has another decimal mark than the rest; write all like 1234.5",
    );
  }
  const other = readings.find((one) => one !== values) ?? values;
  const sure = cells.filter((_, at) => other[at] === undefined);
  const doubtful = cells.filter((_, at) => other[at] !== undefined && other[at] !== values[at]);
  const [first] = doubtful;
  if (first === undefined || settles(sure, doubtful, SURE_SHARE)) return { values, mark };
  const choices = MARKS.map((one) => `--decimal-mark ${one} for ${parseNumber(first.text, one)}`);
  return faultsOf(
    [{ ...first, rows: 1 }],
    () => `${unsettled(sure)}; give ${choices.join(", or ")}`,
  );
}
