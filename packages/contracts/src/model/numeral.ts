const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const SAFE_DIGITS = 15;
const MIN_EXPONENT = -300;

/** The value `sign` × 0.`digits` × 10^`exponent`, with no zero at either end of `digits`. */
type Decimal = { sign: number; digits: string; exponent: number };

/** A number kept as it was written, where JavaScript's own would lose something of it. */
export class Numeral {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

export function isNumber(value: unknown): value is number | Numeral {
  return typeof value === "number" || value instanceof Numeral;
}

/**
 * The number that the whole of a text spells, as people write one: `.75`, `+5`, `−3`, `1e-3`.
 *
 * @example
 * readNumber(".75"); // 0.75
 * readNumber("9007199254740993"); // a Numeral, since the nearest `number` ends in 2
 */
export function readNumber(text: string): number | Numeral | undefined {
  const written = text.replace(/^\u2212/, "-");
  if (!DECIMAL.test(written)) return undefined;
  const exact = new Numeral(written);
  return isLong(exact) ? exact : Number(written);
}

/** Whether a `number` cannot be trusted to tell this one from its neighbours. */
export function isLong(number: number | Numeral): boolean {
  const { digits, exponent } = decimalOf(number);
  return digits.length > SAFE_DIGITS || exponent > SAFE_DIGITS || exponent < MIN_EXPONENT;
}

/** Whether its `number` has the same digits, as a computed fraction's has, and is no long ID. */
export function isFaithful(numeral: Numeral): boolean {
  const rounded = Number(numeral.text);
  return Math.abs(rounded) <= Number.MAX_SAFE_INTEGER && compareNumbers(rounded, numeral) === 0;
}

/** Negative where `a` is the smaller, and zero only where every digit agrees. */
export function compareNumbers(a: number | Numeral, b: number | Numeral): number {
  if (typeof a === "number" && typeof b === "number") return Number(a > b) - Number(a < b);
  const [x, y] = [decimalOf(a), decimalOf(b)];
  if (x.sign !== y.sign) return x.sign - y.sign;
  const byDigits = Number(x.digits > y.digits) - Number(x.digits < y.digits);
  return x.sign * (x.exponent - y.exponent || byDigits);
}

/** One spelling for all that are the same number. */
export function canonicalNumber(number: Numeral): string {
  const { sign, digits, exponent } = decimalOf(number);
  return `${sign < 0 ? "-" : ""}0.${digits}e${exponent}`;
}

function decimalOf(number: number | Numeral): Decimal {
  const parts = DECIMAL.exec(String(number));
  if (!parts) return { sign: Math.sign(Number(number)), digits: "1", exponent: Infinity };
  const [, minus, whole = "", fraction = "", power = "0"] = parts;
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: 0, digits: "", exponent: 0 };
  return {
    sign: minus === "-" ? -1 : 1,
    digits: all.slice(first, all.search(/[1-9]0*$/) + 1),
    exponent: whole.length - first + Number(power),
  };
}
